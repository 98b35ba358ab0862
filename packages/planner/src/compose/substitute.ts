import { changed, type Expression, mapExpressions, mapInputs, mapOperands, type Plan } from '@colonnade/sql';
import { freeColumns } from '../analysis/columns.ts';
import { type Item, passesOn } from './operators.ts';

/** What to put in place of a column, by its id. */
export type Definitions = ReadonlyMap<number, Expression>;

export function definitionsOf(items: readonly Item[]): Definitions {
  return new Map(items.filter((item) => !passesOn(item)).map((item) => [item.column.id, item.expression]));
}

export function substitute(expression: Expression, definitions: Definitions): Expression {
  if (definitions.size === 0) return expression;
  if (expression.kind === 'column') return definitions.get(expression.id) ?? expression;
  const mapped = mapOperands(expression, (operand) => substitute(operand, definitions));
  return mapped.kind === 'subquery' ? changed(mapped, { plan: substituteOuter(mapped.plan, definitions) }) : mapped;
}

/** Replaces the columns that a plan takes from outside. */
export function substituteOuter(plan: Plan, definitions: Definitions): Plan {
  if (!freeColumns(plan).some((column) => definitions.has(column.id))) return plan;
  return mapExpressions(
    mapInputs(plan, (input) => substituteOuter(input, definitions)),
    (expression) => substitute(expression, definitions),
  );
}
