import type { Column, Plan } from '@colonnade/sql';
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

/** Whether there are many rows and almost as many groups, so that a first stage would only cost time and memory. */
export function isNearlyUnique(plan: Plan, groups: readonly Column[], { estimator }: Placement): boolean {
  const rows = estimator.rows(plan);
  return (
    rows > COORDINATOR_ROWS &&
    groups.some((group) => {
      const estimate = estimator.column(plan, group);
      const unique = estimate && estimate.domain >= UNIQUE_SHARE * Math.max(rows, estimator.rows(estimate.scan));
      return unique && estimate.nullShare < 1 - UNIQUE_SHARE;
    })
  );
}
