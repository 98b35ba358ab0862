// A subquery in a branch of a CASE is evaluated only for the rows that take the branch, but as a join it is evaluated
// for all. So one that can fail is given NULLs for the other rows.
import {
  type Call,
  type ColumnMaker,
  type Expression,
  expressionsOf,
  isNull,
  literal,
  mapOperands,
  type Subquery,
} from '@colonnade/sql';
import { hasSubquery, operatorsIn } from '../analysis/children.ts';
import { type ColumnSet, freeColumns } from '../analysis/columns.ts';
import { isMovable, mayFail } from '../analysis/effects.ts';
import { conditional } from '../compose/expressions.ts';
import { type Item, renaming } from '../compose/operators.ts';
import { definitionsOf, substitute } from '../compose/substitute.ts';

/** Gives the value for the rows that reach some operand, and NULL for the others. */
export type Guard = (value: Expression) => Expression;

/** Maps the operands of an expression in order, each with its guard. */
export function mapGuarded(
  expression: Expression,
  outer: Guard | undefined,
  map: (operand: Expression, guard: Guard | undefined) => Expression,
): Expression {
  if (expression.kind !== 'call' || (expression.name !== 'case' && expression.name !== 'coalesce')) {
    return mapOperands(expression, (operand) => map(operand, outer));
  }
  const args: Expression[] = [];
  for (const arg of expression.args) {
    const own = hasSubquery(arg) ? guardAfter(expression, [...args]) : undefined;
    args.push(map(arg, own && outer ? (value) => outer(own(value)) : (own ?? outer)));
  }
  return { ...expression, args };
}

function guardAfter(call: Call, earlier: readonly Expression[]): Guard | undefined {
  const tests = call.name === 'case' ? earlier.filter((_, at) => at % 2 === 0) : earlier;
  if (tests.length === 0 || !tests.every(isMovable)) return undefined;
  if (call.name === 'coalesce') return (value) => conditional(isNull({ ...call, args: earlier }), value);
  return (value) => {
    const none = literal(value.type, null);
    const isResult = earlier.length % 2 === 1;
    const args = [...earlier.map((arg, at) => (at % 2 === 0 ? arg : none)), value, ...(isResult ? [none] : [])];
    return { ...call, args, type: value.type };
  };
}

/** The subquery over guarded outer columns, and the items that compute those. */
export function guarded(
  subquery: Subquery,
  outer: ColumnSet,
  guard: Guard | undefined,
  newColumn: ColumnMaker,
): { expression: Subquery; items: Item[] } {
  if (!guard || !operatorsIn(subquery.plan).flatMap(expressionsOf).some(mayFail))
    return { expression: subquery, items: [] };
  const read = freeColumns(subquery.plan).filter((column) => outer.has(column.id));
  const items = read.map((column) => ({ column: newColumn(column.name, column.type), expression: guard(column) }));
  const standIns = definitionsOf(
    renaming(
      items.map((item) => item.column),
      read,
    ),
  );
  return { expression: substitute(subquery, standIns) as Subquery, items };
}
