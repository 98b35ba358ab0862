import { present } from '@colonnade/protocol';
import { type Branch, type ColumnMaker, type Plan, printPlan } from '@colonnade/sql';
import { mapUpwards } from '../analysis/children.ts';
import { positionsInLeaves } from '../analysis/picks.ts';
import type { PrintedFragment } from '../fragments.ts';
import { aggregateSummaries } from './aggregate-summaries.ts';
import { dropRepeatsInScan } from './drop-repeats-in-scan.ts';
import { findTotals } from './find-totals.ts';
import { groupByWholeFields } from './group-by-whole-fields.ts';
import { hideSplitScans } from './hide-split-scans.ts';
import { leaveTestsToScan } from './leave-tests-to-scan.ts';
import { mergeRowsInScan } from './merge-rows-in-scan.ts';
import { readPathsInScans } from './read-paths-in-scan.ts';
import { renameInScan } from './rename-in-scan.ts';
import { siftByJoinKeys } from './sift-by-join-keys.ts';
import { skipTrailingRows } from './skip-trailing-rows.ts';

const RULES: readonly ((operator: Plan, newColumn: ColumnMaker) => Plan)[] = [
  leaveTestsToScan,
  renameInScan,
  aggregateSummaries,
  dropRepeatsInScan,
  mergeRowsInScan,
  groupByWholeFields,
];

/** The SQL that a kernel runs for a fragment. It relies on its scans to enforce their bounds. */
export function printFragment({ plan: whole, columns }: Branch): PrintedFragment {
  const { plan, scans } = hideSplitScans(whole);
  const printed = printLowered({ plan, columns });
  if (scans.size === 0) return printed;
  const inputs = printed.inputs.map((leaf) => {
    if (leaf.kind !== 'provided') return leaf;
    return { ...present(scans.get(leaf.name)), columns: leaf.columns, sources: leaf.sources };
  });
  return { ...printed, inputs, picks: [], totals: undefined };
}

function printLowered({ plan, columns }: Branch): PrintedFragment {
  let made = 0;
  // The statement's own columns count upwards.
  const newColumn: ColumnMaker = (name, type) => ({ kind: 'column', id: --made, name, type });
  const withPaths = readPathsInScans({ plan, columns }, newColumn);
  const lowered = mapUpwards(withPaths, (operator) => RULES.reduce((done, rule) => rule(done, newColumn), operator));
  const printed = printPlan({ plan: siftByJoinKeys(skipTrailingRows(lowered, newColumn)), columns }, 'kernel');
  const branch = { plan: lowered, columns };
  return { ...printed, picks: positionsInLeaves(branch) ?? [], totals: findTotals(branch) };
}
