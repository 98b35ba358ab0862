import { and, type Expression, not, type Plan, TRUE } from '@colonnade/sql';
import { uncast } from '../analysis/casts.ts';
import { dependsOn, outputsOf } from '../analysis/columns.ts';
import { conjunctsOf, equalityOf, isCall } from '../analysis/conditions.ts';
import { isMovable } from '../analysis/effects.ts';
import { isNeverNull } from '../analysis/nulls.ts';
import { isNotTrue } from '../compose/expressions.ts';
import type { Planning } from '../planning.ts';
import { lift } from './lift.ts';
import { unnest } from './unnest.ts';

/** The rows of `outer` that pass an EXISTS or an IN, or its negation, as a semi or an anti join. */
export function joinForTest(outer: Plan, conjunct: Expression, planning: Planning): Plan | undefined {
  const negated = isCall(conjunct, 'not');
  const subquery = negated ? conjunct.args[0] : conjunct;
  if (subquery?.kind !== 'subquery' || (subquery.mode !== 'exists' && subquery.mode !== 'any')) return undefined;
  const test = subquery.mode === 'any' ? subquery.test : TRUE;
  if (!isMovable(test)) return undefined;
  const condition = negated ? notFalse(test, outer, subquery.plan) : test;
  // With neither correlation nor a key a join would compare all pairs, where the subquery is evaluated once.
  if (!dependsOn(subquery.plan, outputsOf(outer)) && !conjunctsOf(condition).some(equalityOf)) return undefined;
  const right = subquery.mode === 'exists' ? withoutIdleLimit(subquery.plan) : subquery.plan;
  return unnest(lift, { type: negated ? 'anti' : 'semi', left: outer, right, condition }, planning)?.plan;
}

/** NOT IN drops a row when a comparison is NULL too, so only one that cannot be NULL is a join's key. */
function notFalse(test: Expression, outer: Plan, inner: Plan): Expression {
  const neverNull = (operand: Expression): boolean => {
    const column = uncast(operand);
    return column.kind === 'column' && isNeverNull(outputsOf(inner).has(column.id) ? inner : outer, column);
  };
  return and(
    conjunctsOf(test).map((conjunct) =>
      isCall(conjunct, '=') && conjunct.args.every(neverNull) ? conjunct : isNotTrue(not(conjunct)),
    ),
  );
}

function withoutIdleLimit(plan: Plan): Plan {
  if (plan.kind === 'project') return withoutIdleLimit(plan.input);
  return plan.kind === 'sort' && plan.limit !== 0n && !plan.offset ? plan.input : plan;
}
