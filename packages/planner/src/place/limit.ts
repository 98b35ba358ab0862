import type { Sort } from '@colonnade/sql';
import { COORDINATOR_ROWS, gather, workSite } from './exchanges.ts';
import { toMergers } from './merge-tree.ts';
import { onlySite, type Placed, type Placement, sitesOf } from './placed.ts';
import { runOn } from './run-on.ts';

/** Sorts and limits on one site, to which each site sends only the rows that could be among the first. */
export function placeLimit(sort: Sort, placement: Placement): Placed {
  const input = placement.place(sort.input);
  // A sort with no limit is met here only above rows for a table, which gain from any order that they have.
  if (onlySite(input) || (sort.limit === undefined && sort.offset === undefined)) return runOn(input, sort, placement);
  const candidates = sort.limit === undefined ? input : leadingRows(input, sort, placement);
  const site = workSite(candidates.parts, candidates.rows, placement);
  return runOn(gather(candidates, site, 'a limit counts the rows of all sites', placement), sort, placement);
}

/** Each site's rows in order, up to the last that can be wanted. An offset is never pushed: it adds to the limit. */
export function leadingRows(input: Placed, sort: Sort, placement: Placement): Placed {
  const last = sort.limit === undefined ? undefined : sort.limit + (sort.offset ?? 0n);
  const limit = last !== undefined && BigInt.asIntN(64, last) === last ? last : undefined;
  if (limit === undefined && sort.keys.length === 0) return input;
  const first = (rows: Placed): Placed => {
    const leading = runOn(rows, { ...sort, limit, offset: undefined }, placement);
    return { ...leading, rows: Math.min(rows.rows, leading.rows * sitesOf(rows.parts).length) };
  };
  const leading = first(input);
  // Without an order, the first rows to come will do, and a tree would wait for all.
  const keys = limit === undefined || leading.rows > COORDINATOR_ROWS ? [] : sort.keys.map(({ column }) => column);
  const merging = toMergers(leading, keys, placement);
  return merging ? first(merging) : leading;
}
