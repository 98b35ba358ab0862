import type { Column, Plan } from '@colonnade/sql';
import { readsRemoteTable } from '../analysis/remote.ts';
import type { ColumnEstimate } from '../estimate/selectivity.ts';
import { bringTogether, COORDINATOR_ROWS, gather, relocate } from './exchanges.ts';
import { toMergers } from './merge-tree.ts';
import { isRemote, type Placed, type Placement, sitesOf } from './placed.ts';

/** Up to this many groups, the coordinator merges them sooner than another stage could start. */
export const FEW_GROUPS = 20_000;

function isFew(partialRows: Placed): boolean {
  return partialRows.rows <= Math.min(COORDINATOR_ROWS, FEW_GROUPS * sitesOf(partialRows.parts).length);
}

/** The rows of a first stage, with those that agree on `keys` on one site. Few rows are gathered, many shuffled. */
export function regroup(partial: Plan, keys: readonly Column[], reason: string, placement: Placement): Plan {
  const placed = placement.place(partial);
  const moved = isFew(placed)
    ? (toMergers(placed, keys, placement) ?? gather(placed, placement.topology.coordinator, reason, placement))
    : relocate(bringTogether(placed, keys, reason, placement), (part) => !isRemote(part), reason, placement);
  return placement.adopt(partial, moved);
}

const UNIQUE_SHARE = 0.8;
/** To hash rows costs several times as much as to move them, so a first stage must leave less than this share of them. */
const MOST_LEFT = 0.7;
/** Even if the other columns add no groups, each site has no more than so many rows for a value of the most varied. */
const MOST_REPEATS = 5;
/** Rows that share a common value all go to one site. They may be this much of a site's share. */
const MOST_COMMON = 0.5;

/** Whether there are many rows and, on each site, almost as many groups, so that a first stage would only cost time and memory. */
export function isNearlyUnique(plan: Plan, groups: readonly Column[], placement: Placement): boolean {
  const { estimator } = placement;
  const rows = estimator.rows(plan);
  if (rows <= COORDINATOR_ROWS) return false;
  const estimates = groups
    .flatMap((group) => estimator.column(plan, group) ?? [])
    .sort((a, b) => b.distinct - a.distinct);
  const isUnique = ({ domain, scan, nullShare }: ColumnEstimate): boolean =>
    domain >= UNIQUE_SHARE * Math.max(rows, estimator.rows(scan)) && nullShare < 1 - UNIQUE_SHARE;
  if (estimates.some(isUnique)) return true;

  const [first] = estimates;
  if (!first?.common || readsRemoteTable(plan)) return false;
  const sites = placement.topology.nodes.length;
  const common = first.common.slots.reduce((sum, [, share]) => sum + share, first.common.nulls);
  if (
    common * sites > MOST_COMMON ||
    first.distinct * MOST_REPEATS < Math.max(rows, estimator.rows(first.scan)) / sites
  )
    return false;
  // Further columns often follow from the first, so each counts for less.
  const combined = estimates.reduce((product, { distinct }, at) => product * distinct ** (1 / 2 ** at), 1);
  const repeats = rows / sites / Math.min(combined, estimator.groups(plan, groups));
  return (1 - Math.exp(-repeats)) / repeats > MOST_LEFT;
}
