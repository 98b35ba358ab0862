import { changed, type Expression, type Filter, type Join, type Plan } from '@colonnade/sql';
import { outputsOf, readsAny } from '../analysis/columns.ts';
import { rejectsNulls } from '../analysis/nulls.ts';

/** An outer join need not make the rows of NULLs that a condition above it would drop. */
export function strengthenOuterJoins(plan: Filter | Join): Plan | undefined {
  const under = (input: Plan): Plan => strengthen(input, plan.condition);
  if (plan.kind === 'filter') return changed(plan, { input: under(plan.input) });
  if (plan.type === 'full') return undefined;
  const dropsLeft = plan.type === 'inner' || plan.type === 'semi';
  return changed(plan, { left: dropsLeft ? under(plan.left) : plan.left, right: under(plan.right) });
}

function strengthen(plan: Plan, condition: Expression): Plan {
  if (plan.kind !== 'join' || !readsAny(condition, outputsOf(plan))) return plan;
  const [left, right] = [strengthen(plan.left, condition), strengthen(plan.right, condition)];
  const needs = (side: Plan): boolean => rejectsNulls(condition, outputsOf(side));
  if (plan.type === 'left' && needs(right)) return { ...plan, type: 'inner', left, right };
  if (plan.type !== 'full') return changed(plan, { left, right: plan.type === 'inner' ? right : plan.right });
  if (needs(left)) return { ...plan, type: 'left' };
  return needs(right) ? { ...plan, type: 'left', left: plan.right, right: plan.left } : plan;
}
