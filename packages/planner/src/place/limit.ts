import type { Sort } from '@colonnade/sql';
import { gather, workSite } from './exchanges.ts';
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
  const leading = runOn(input, { ...sort, limit, offset: undefined }, placement);
  return { ...leading, rows: Math.min(input.rows, leading.rows * sitesOf(input.parts).length) };
}
