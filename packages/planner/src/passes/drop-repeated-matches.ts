import { hasSegments, isWhole } from '@colonnade/catalog';
import type { Plan } from '@colonnade/sql';
import { isVolatileExpression } from '../analysis/effects.ts';

/** EXISTS needs each value of a table's column once, so the scan may drop its repeats before they move. */
export function dropRepeatedMatches(plan: Plan): Plan {
  if (plan.kind !== 'join' || (plan.type !== 'semi' && plan.type !== 'anti')) return plan;
  const { right, condition } = plan;
  if (right.kind !== 'scan' || !hasSegments(right.table) || isVolatileExpression(condition)) return plan;
  const [column, other] = right.columns;
  return column && !other && isWhole(column.type) ? { ...plan, right: { ...right, distinctBy: 0 } } : plan;
}
