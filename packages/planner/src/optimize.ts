import type { Branch, Plan } from '@colonnade/sql';
import { mapUpwards } from './analysis/children.ts';
import { decorrelate } from './decorrelate/decorrelate.ts';
import { chooseHashedSide } from './joins/choose-hashed-side.ts';
import { orderJoins } from './joins/order-joins.ts';
import { testOnlyMatches } from './joins/test-only-matches.ts';
import { aggregateBelowJoin } from './passes/aggregate-below-join.ts';
import { carryPadding } from './passes/carry-padding.ts';
import { countValuesFirst } from './passes/count-values-first.ts';
import { dropIdleBarriers } from './passes/drop-idle-barriers.ts';
import { dropRepeatedMatches } from './passes/drop-repeated-matches.ts';
import { filterSharedRows } from './passes/filter-shared-rows.ts';
import { guardComparedValues } from './passes/guard-compared-values.ts';
import { guardFilteredArguments } from './passes/guard-filtered-arguments.ts';
import { inlineGrowingCtes } from './passes/inline-growing-ctes.ts';
import { projectAfterLimit } from './passes/project-after-limit.ts';
import { pruneColumns } from './passes/prune-columns.ts';
import { pruneScan } from './passes/prune-scans.ts';
import { readInSplits } from './passes/read-in-splits.ts';
import { restrictToJoinedKeys } from './passes/restrict-to-joined-keys.ts';
import { settleOrder } from './passes/settle-order.ts';
import { takePathsEarly } from './passes/take-paths-early.ts';
import type { Planning } from './planning.ts';
import { rewrite } from './rules/rewrite.ts';

type Step = (plan: Plan, planning: Planning) => Plan;

const everywhere =
  (step: Step): Step =>
  (plan, planning) =>
    mapUpwards(plan, (operator) => step(operator, planning));

/** A cheaper plan with the same rows, not yet placed on any site. */
export function optimize({ plan: bound, columns }: Branch, planning: Planning): Branch {
  const steps: Readonly<Record<string, Step>> = {
    carryPadding,
    settleOrder,
    pruneColumns: (plan) => pruneColumns({ plan, columns }, { narrow: false }),
    guardFilteredArguments: everywhere(guardFilteredArguments),
    guardComparedValues: everywhere(guardComparedValues),
    decorrelate: everywhere(decorrelate),
    rewrite,
    inlineGrowingCtes,
    filterSharedRows,
    pruneScans: everywhere(pruneScan),
    readInSplits: everywhere(readInSplits),
    restrictToJoinedKeys: everywhere(restrictToJoinedKeys),
    orderJoins,
    aggregateBelowJoins: everywhere(aggregateBelowJoin),
    countValuesFirst: everywhere(countValuesFirst),
    chooseHashedSides: everywhere(chooseHashedSide),
    testOnlyMatches: everywhere(testOnlyMatches),
    dropIdleBarriers,
    projectAfterLimits: everywhere(projectAfterLimit),
    takePathsEarly: everywhere(takePathsEarly),
    narrowColumns: (plan) => pruneColumns({ plan, columns }, { narrow: true }),
    dropRepeatedMatches: everywhere(dropRepeatedMatches),
  };
  let plan = bound;
  for (const [name, step] of Object.entries(steps)) {
    plan = step(plan, planning);
    planning.observe?.(name, { plan, columns }, []);
  }
  return { plan, columns };
}
