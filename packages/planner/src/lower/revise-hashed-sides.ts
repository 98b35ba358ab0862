import type { node } from '@colonnade/protocol';
import type { Plan } from '@colonnade/sql';
import { mapUpwards, operatorsIn } from '../analysis/children.ts';
import { joinKeys } from '../analysis/conditions.ts';
import type { EstimatedJoin, EstimatedReceive } from '../analysis/expected-rows.ts';

/** An estimate counts as wrong if it is off by this factor. */
const FAR_OFF = 4;
/** A smaller hash table costs less than printing the fragment again. */
const LEAST_ROWS = 10_000;
const CLEARLY_SMALLER = 2;

/** Has each join hash its other side, if the rows that earlier fragments have sent show that one to be smaller. */
export function reviseHashedSides(root: Plan, rowsOf: (fragment: number) => number): Plan {
  const error = (plan: Plan): number => {
    if (plan.kind === 'filter' || plan.kind === 'project') return error(plan.input);
    if (plan.kind === 'join') return error(plan.left) * (plan.type === 'inner' ? error(plan.right) : 1);
    if (plan.kind !== 'receive') return 1;
    const { expected, fragment }: EstimatedReceive = plan;
    const factor = expected === undefined ? 1 : Math.max(1, rowsOf(fragment)) / expected;
    return Math.max(factor, 1 / factor) < FAR_OFF ? 1 : factor;
  };
  return mapUpwards(root, (plan) => {
    if (plan.kind !== 'join' || plan.lateral) return plan;
    const { expected, hashesLeft }: EstimatedJoin = plan;
    const [leftError, rightError] = [error(plan.left), error(plan.right)];
    if (!expected || leftError === rightError || joinKeys(plan).length === 0) return plan;
    const [left, right] = [expected.left * leftError, expected.right * rightError];
    const [hashed, probing] = hashesLeft ? [left, right] : [right, left];
    return hashed > Math.max(LEAST_ROWS, probing * CLEARLY_SMALLER) ? { ...plan, hashesLeft: !hashesLeft } : plan;
  });
}

/** By fragment, how many rows it may send before that is worth a revision. A node asks for one only outside these. */
export function rowsPlannedFor(root: Plan): Map<number, node.RowRange> {
  const ranges = new Map<number, node.RowRange>();
  const visit = (plan: Plan, least: number, most: number): void => {
    if (plan.kind === 'filter' || plan.kind === 'project') visit(plan.input, least, most);
    if (plan.kind === 'join') visit(plan.left, least, most);
    if (plan.kind === 'join' && plan.type === 'inner') visit(plan.right, least, most);
    if (plan.kind !== 'receive') return;
    const { expected, fragment }: EstimatedReceive = plan;
    if (expected === undefined) return;
    const known = ranges.get(fragment) ?? { least: 0, most: Infinity };
    ranges.set(fragment, {
      least: Math.max(known.least, expected * least),
      most: Math.min(known.most, expected * most),
    });
  };
  for (const plan of operatorsIn(root)) {
    if (plan.kind !== 'join' || plan.lateral) continue;
    const { expected, hashesLeft }: EstimatedJoin = plan;
    if (!expected) continue;
    const [hashed, probing] = hashesLeft ? (['left', 'right'] as const) : (['right', 'left'] as const);
    visit(plan[hashed], 0, Math.max(FAR_OFF, LEAST_ROWS / Math.max(1, expected[hashed])));
    if (expected[hashed] > LEAST_ROWS) visit(plan[probing], 1 / FAR_OFF, Infinity);
  }
  return ranges;
}
