// A `char` is held without its padding, which its length gives back. Where lengths mix, as in `coalesce(code, '')`,
// the type has none. So when such a value is printed, it is computed as the text that its source would print.
import { TEXT } from '@colonnade/catalog';
import {
  type AggregateCall,
  type Column,
  type ColumnMaker,
  changed,
  type Expression,
  inputsOf,
  lacksLength,
  mapExpressions,
  mapInputs,
  mapList,
  mapOperands,
  type Plan,
  type Recursion,
  type Reference,
  type With,
} from '@colonnade/sql';
import { mapUpwards, operatorsIn } from '../analysis/children.ts';
import { freeColumns, outputsOf } from '../analysis/columns.ts';
import { withBareArguments, withBareElements } from '../compose/bare-arrays.ts';
import { PaddedSource, type Padding, trimmed } from '../compose/padded-text.ts';
import type { Planning } from '../planning.ts';

export function carryPadding(plan: Plan, { newColumn }: Planning): Plan {
  const ctes = new Set(operatorsIn(plan).flatMap((operator) => (operator.kind === 'with' ? operator.id : [])));
  const padding: Padding = { newColumn, owed: new Map() };
  let carried = mapUpwards(plan, (operator) => {
    if (operator.kind === 'with') return holdingText(operator, padding);
    if (operator.kind === 'recursion') return withBareRounds(operator, padding);
    if (operator.kind === 'reference') return ctes.has(operator.id) ? readingText(operator, newColumn) : operator;
    return printingPadding(operator, padding);
  });
  // Giving one column can ask for another, which is then met later in this loop.
  for (const [column, wanted] of padding.owed)
    carried = mapUpwards(carried, (operator) => givingText(operator, wanted, column, padding));
  return carried;
}

/** If the operator reads `column`, the input that has `wanted` gives it. */
function givingText(operator: Plan, wanted: Column, column: Column, padding: Padding): Plan {
  const giver = inputsOf(operator).find((input) => outputsOf(input).has(wanted.id));
  if (!giver || !freeColumns(operator).some(({ id }) => id === column.id)) return operator;
  const given = new PaddedSource(undefined, padding).withText(giver, wanted, column);
  return mapInputs(operator, (input) => (input === giver ? given : input));
}

function withBareRounds(recursion: Recursion, padding: Padding): Recursion {
  if (!recursion.columns.some(({ type }) => lacksLength(type))) return recursion;
  const source = new PaddedSource(undefined, padding);
  return { ...recursion, anchor: source.bareBranch(recursion.anchor), step: source.bareBranch(recursion.step) };
}

function printingPadding(operator: Plan, padding: Padding): Plan {
  const source = new PaddedSource('input' in operator ? operator.input : undefined, padding);
  const visit = (expression: Expression, onlyCompared = false): Expression => {
    const mapped = mapOperands(expression, (operand) => visit(operand, expression.type.kind === 'boolean'));
    const [printed] = mapped.kind === 'call' && ['output', 'padded'].includes(mapped.name) ? mapped.args : [];
    if (printed && lacksLength(printed.type)) return source.textOf(printed);
    return onlyCompared ? mapped : withBareElements(mapped, source);
  };
  const bare = <Item extends { readonly call: AggregateCall }>(item: Item): Item =>
    changed(item, { call: withBareArguments(item.call, source) } as Partial<Item>);
  let plan = mapExpressions(operator, (expression) => visit(expression));
  if (plan.kind === 'aggregate') plan = changed(plan, { aggregates: mapList(plan.aggregates, bare) });
  if (plan.kind === 'window') plan = changed(plan, { functions: mapList(plan.functions, bare) });
  return plan !== operator && 'input' in plan && source.plan ? { ...plan, input: source.plan } : plan;
}

/** A CTE holds such values as text, whether or not they will be printed. */
function holdingText(cte: With, padding: Padding): With {
  if (!cte.definition.columns.some(({ type }) => lacksLength(type))) return cte;
  const source = new PaddedSource(cte.definition.plan, padding);
  const columns = cte.definition.columns.map((column) => (lacksLength(column.type) ? source.columnOf(column) : column));
  return { ...cte, definition: { plan: source.plan ?? cte.definition.plan, columns } };
}

function readingText(reference: Reference, newColumn: ColumnMaker): Plan {
  if (!reference.columns.some(({ type }) => lacksLength(type))) return reference;
  const columns = reference.columns.map((column) => (lacksLength(column.type) ? newColumn(column.name, TEXT) : column));
  const items = reference.columns.map((column, at) => ({
    column,
    expression: lacksLength(column.type) ? trimmed(columns[at] ?? column) : column,
  }));
  return { kind: 'project', input: { ...reference, columns }, items };
}
