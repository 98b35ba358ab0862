import type { AggregateCall, Column, Plan } from '@colonnade/sql';
import type { Fragment, Site } from '../fragments.ts';
import type { Planning } from '../planning.ts';
import type { LocalSites } from './local-sites.ts';
import { uniqueSites } from './sites.ts';
import type { SlotMap, SlotMaps } from './slot-maps.ts';

/** Each row is on the site of its key's hash slot. The plan gives no row on any other site, so it may run there too. */
export interface Hashing {
  readonly map: SlotMap;
  /** For each part of the key, the columns that hold its value. */
  readonly keys: readonly (readonly Column[])[];
}

/** A plan that runs once on each of `sites`: several nodes, or one site of any kind. */
export interface Part {
  readonly plan: Plan;
  readonly sites: readonly Site[];
  readonly hashing?: Hashing | undefined;
}

/** A plan's rows, each on exactly one site of one part. An operator that runs on every part is pushed into members. */
export interface Placed {
  readonly parts: readonly Part[];
  readonly columns: readonly Column[];
  readonly rows: number;
  /** The plan before placement. A site that has all its tables can compute these rows instead of receiving them. */
  readonly source?: Plan | undefined;
}

/** The state of placing one statement. */
export interface Placement extends Planning {
  readonly localSites: LocalSites;
  readonly slotMaps: SlotMaps;
  /** By id. Some may end up unread. */
  readonly fragments: Fragment[];
  /** The rows of each CTE that has been computed, by its id. */
  readonly shared: Map<number, Placed>;
  /** The DISTINCT calls whose values have been shuffled, so that none of a group is on two sites. */
  readonly disjoint: Set<AggregateCall>;
  /** The keys of the aggregates and windows met so far, the outermost first. */
  readonly laterKeys: (readonly Column[])[];
  place(plan: Plan): Placed;
  /** A plan like this one, for building on, whose rows are already placed. */
  adopt(plan: Plan, placed: Placed): Plan;
}

export const sitesOf = (parts: readonly Pick<Part, 'sites'>[]): Site[] =>
  uniqueSites([...new Set(parts.map((part) => part.sites))].flat());

export const isRemote = (part: Pick<Part, 'sites'>): boolean => part.sites[0]?.kind === 'remote';

export function onlyPart({ parts }: Placed): Part | undefined {
  return parts.length === 1 ? parts[0] : undefined;
}

export function onlySite(placed: Placed): Site | undefined {
  const sites = onlyPart(placed)?.sites;
  return sites?.length === 1 ? sites[0] : undefined;
}

/** Whether rows that agree on `columns` are always on one site. */
export function keepsTogether(placed: Placed, columns: readonly Column[]): boolean {
  const isGiven = (key: readonly Column[]): boolean => key.some((alias) => columns.some(({ id }) => id === alias.id));
  return onlySite(placed) !== undefined || (onlyPart(placed)?.hashing?.keys.every(isGiven) ?? false);
}
