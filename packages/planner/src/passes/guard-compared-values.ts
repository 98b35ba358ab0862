import { type Expression, mapExpressions, mapOperands, type Plan } from '@colonnade/sql';
import { hasSubquery, subqueriesOf } from '../analysis/children.ts';
import { type ColumnSet, outputsOf, readsAny } from '../analysis/columns.ts';
import { mayFail } from '../analysis/effects.ts';
import { type Guard, mapGuarded } from '../decorrelate/guards.ts';

/** In `CASE WHEN x <> 0 THEN 10 / x IN (SELECT …) END` the test is a join, which computes `10 / x` for every row. */
export function guardComparedValues(plan: Plan): Plan {
  if (!subqueriesOf(plan).some(({ mode }) => mode === 'any')) return plan;
  return mapExpressions(plan, (expression) => visit(expression, undefined));
}

function visit(expression: Expression, guard: Guard | undefined): Expression {
  if (!hasSubquery(expression)) return expression;
  const mapped = mapGuarded(expression, guard, visit);
  if (!guard || mapped.kind !== 'subquery' || mapped.mode !== 'any') return mapped;
  return { ...mapped, test: guardedValues(mapped.test, outputsOf(mapped.plan), guard) };
}

function guardedValues(term: Expression, inner: ColumnSet, guard: Guard): Expression {
  if (readsAny(term, inner)) return mapOperands(term, (operand) => guardedValues(operand, inner, guard));
  return mayFail(term) && !hasSubquery(term) ? guard(term) : term;
}
