// A `char` is held without its padding, which its length gives back. Where lengths mix, as in `coalesce(code, '')`,
// the type has none. So when such a value is printed, it is computed as the text that its source would print.
import { TEXT } from '@colonnade/catalog';
import {
  type ColumnMaker,
  type Expression,
  lacksLength,
  mapExpressions,
  mapOperands,
  type Plan,
  type Reference,
  type With,
} from '@colonnade/sql';
import { mapUpwards, operatorsIn } from '../analysis/children.ts';
import { PaddedSource, trimmed } from '../compose/padded-text.ts';
import type { Planning } from '../planning.ts';

export function carryPadding(plan: Plan, { newColumn }: Planning): Plan {
  const ctes = new Set(operatorsIn(plan).flatMap((operator) => (operator.kind === 'with' ? operator.id : [])));
  return mapUpwards(plan, (operator) => {
    if (operator.kind === 'with') return holdingText(operator, newColumn);
    if (operator.kind === 'reference') return ctes.has(operator.id) ? readingText(operator, newColumn) : operator;
    return printingPadding(operator, newColumn);
  });
}

function printingPadding(operator: Plan, newColumn: ColumnMaker): Plan {
  const source = new PaddedSource('input' in operator ? operator.input : undefined, newColumn);
  const visit = (expression: Expression): Expression => {
    const mapped = mapOperands(expression, visit);
    const [printed] = mapped.kind === 'call' && ['output', 'padded'].includes(mapped.name) ? mapped.args : [];
    return printed && lacksLength(printed.type) ? source.textOf(printed) : mapped;
  };
  const plan = mapExpressions(operator, visit);
  return plan !== operator && 'input' in plan && source.plan ? { ...plan, input: source.plan } : plan;
}

/** A CTE holds such values as text, whether or not they will be printed. */
function holdingText(cte: With, newColumn: ColumnMaker): With {
  if (!cte.definition.columns.some(({ type }) => lacksLength(type))) return cte;
  const source = new PaddedSource(cte.definition.plan, newColumn);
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
