import type { Plan } from '@colonnade/sql';
import { readsOf } from '../analysis/columns.ts';
import { joinKeys } from '../analysis/conditions.ts';
import type { Planning } from '../planning.ts';

/** The rows of one key cannot be spilled apart, so a side whose keys repeat counts as up to this much larger. */
const REPEATS = 2;

/** Has the kernel hold the smaller side of a join in its hash table. It joins in the order that it is given. */
export function chooseHashedSide(plan: Plan, { estimator }: Planning): Plan {
  if (plan.kind !== 'join' || plan.lateral || joinKeys(plan).length === 0) return plan;
  const weight = (side: 'left' | 'right'): number => {
    const rows = estimator.rows(plan[side]);
    const values = estimator.groups(plan[side], readsOf(joinKeys(plan).map((key) => key[side])));
    return rows * Math.min(REPEATS, rows / values);
  };
  return weight('left') < weight('right') ? { ...plan, hashesLeft: true } : plan;
}
