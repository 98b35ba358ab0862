import { hashFamily, SLOT_COUNT } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Column, Expression, Plan } from '@colonnade/sql';
import { uncast } from '../analysis/casts.ts';
import { named } from '../compose/expressions.ts';
import { extended } from '../compose/operators.ts';
import { widthOf } from '../estimate/bytes.ts';
import type { Site } from '../fragments.ts';
import { COORDINATOR_ROWS, gather, isOnlyAt, shuffle, shuffleMap, workSite } from './exchanges.ts';
import { movingSlots, nearHashingOf, withMovingRows } from './moving-rows.ts';
import { onlyPart, onlySite, type Part, type Placed, type Placement, sitesOf } from './placed.ts';
import { uniqueSites } from './sites.ts';
import { type SlotMap, sameSlots } from './slot-maps.ts';
import { accepts } from './supply.ts';

/** Costs are in bytes moved. These are what an exchange costs before any row, and a row that is sent, probed or hashed. */
const STAGE_BYTES = 100_000;
const MOVED_ROW_BYTES = 32;
const PROBE_BYTES = 8;
const BUILD_BYTES = 48;

export type Side = 'left' | 'right';
type Key = Readonly<Record<Side, Expression>>;

/** Two inputs whose rows must meet wherever their keys are equal. */
export interface Meeting {
  readonly operator: Plan;
  readonly left: Placed;
  readonly right: Placed;
  readonly keys: readonly Key[];
  readonly reason: string;
  /** Another way to make them meet on the sites of a map, where some keys have too many rows for one. */
  readonly spread?: (meeting: HashedMeeting) => Pair | undefined;
}

/** They meet by the hash slots of `keys`. */
export interface HashedMeeting extends Meeting {
  readonly map: SlotMap;
  /** The inputs that are where the map puts them already. */
  readonly inPlace: Readonly<Record<Side, Part | undefined>>;
}

/** The two inputs as they are read on some sites. */
export interface Pair {
  readonly left: Omit<Part, 'sites'>;
  /** With its estimated rows, if this way of meeting leaves fewer. */
  readonly right: Omit<Part, 'sites'> & { readonly rows?: number };
  readonly sites: readonly Site[];
  /** Rows of the result that do not come of these two. */
  readonly decided?: Plan | undefined;
}

/** One way to make rows meet. Only the one that is chosen is built. */
export interface Alignment {
  readonly cost: number;
  build(): Pair[];
}

export function cheapest(options: readonly Alignment[]): Pair[] {
  return options.reduce((best, option) => (option.cost < best.cost ? option : best)).build();
}

export const moveCost = (placed: Placed, copies = 1): number =>
  STAGE_BYTES + placed.rows * (MOVED_ROW_BYTES + widthOf(placed.columns)) * copies;

/** A site that gets all the rows does all the work of receiving them, and if they are many may have to spill. */
export const copyCost = (placed: Placed, copies = 1): number =>
  moveCost(placed, placed.rows > COORDINATOR_ROWS ? 2 * copies : copies);

/** The work on one site of joining so many rows, the fewer of which are held in a hash table. */
export const joinCost = (a: number, b: number): number => Math.max(a, b) * PROBE_BYTES + Math.min(a, b) * BUILD_BYTES;

/** The ways that leave each row of both inputs on one site, and so suit every operator. */
export function alignments(meeting: Meeting, placement: Placement): Alignment[] {
  const { left, right } = meeting;
  const keys = meeting.keys
    .map((key) => ({ left: uncast(key.left), right: uncast(key.right) }))
    .filter((key) => hashFamily(key.left.type) && hashFamily(key.left.type) === hashFamily(key.right.type));
  const parts = [...left.parts, ...right.parts];
  const sites = [onlySite(left), onlySite(right), workSite(parts, left.rows + right.rows, placement)];
  const fresh = keys.length > 0 ? shuffleMap(parts, placement) : undefined;
  const own = [hashedOn(left, 'left', keys, placement), hashedOn(right, 'right', keys, placement)];
  const hashings = [...own, fresh && { map: fresh, keys }];
  return [
    ...hashings.flatMap((hashing) => (hashing ? (byHash(meeting, hashing, placement) ?? []) : [])),
    ...uniqueSites(sites.flatMap((site) => site ?? [])).flatMap((site) => onSite(meeting, site, placement) ?? []),
  ];
}

interface KeyedMap {
  readonly map: SlotMap;
  readonly keys: readonly Key[];
}

const holds = (aliases: readonly Column[] | undefined, value: Expression): boolean =>
  value.kind === 'column' && (aliases?.some(({ id }) => id === value.id) ?? false);

/** The keys by which an input is hashed already, in the order of its hashing. */
function hashedOn(input: Placed, side: Side, keys: readonly Key[], placement: Placement): KeyedMap | undefined {
  const near = onlyPart(input)?.hashing ? undefined : nearHashingOf(input, placement);
  const hashing = near
    ? { map: present(near.maps[0]), keys: near.key.map((part) => [part]) }
    : onlyPart(input)?.hashing;
  const found = hashing?.keys.flatMap((aliases) => keys.find((key) => holds(aliases, key[side])) ?? []);
  return hashing && found?.length === hashing.keys.length ? { map: hashing.map, keys: found } : undefined;
}

function byHash(meeting: Meeting, { map, keys }: KeyedMap, placement: Placement): Alignment | undefined {
  const inPlace = (side: Side): Part | undefined => {
    const part = onlyPart(meeting[side]);
    const hashing = part?.hashing;
    const matches = hashing?.keys.length === keys.length && keys.every((key, at) => holds(hashing.keys[at], key[side]));
    return matches && sameSlots(hashing.map, map) ? part : undefined;
  };
  const [left, right] = [inPlace('left'), inPlace('right')];
  if ((!left && !meeting.left.source) || (!right && !meeting.right.source)) return undefined;
  // A shuffle would reach the sites that pruning spared.
  const involved = new Set(sitesOf([...meeting.left.parts, ...meeting.right.parts]).map(({ name }) => name));
  const spared = (left ?? right) && map.sites.some((site) => !involved.has(site.name));
  if (spared && !(left && right)) return undefined;
  const hashed = { ...meeting, keys, map, inPlace: { left, right } };
  const [lefts, rights] = [arrivalOf(hashed, 'left', placement), arrivalOf(hashed, 'right', placement)];
  return {
    cost: joinCost(meeting.left.rows, meeting.right.rows) / map.sites.length + lefts.cost + rights.cost,
    build: () => {
      const spread = meeting.spread?.(hashed);
      if (spread) return [spread];
      const pair = { left: lefts.build(), right: rights.build() };
      return [{ ...pair, sites: sitesOf([pair.left, pair.right]) }];
    },
  };
}

/** How one input comes to be where the map puts it. */
function arrivalOf(meeting: HashedMeeting, side: Side, placement: Placement): { cost: number; build(): Part } {
  const { [side]: input, keys, map, inPlace } = meeting;
  const there = inPlace[side];
  if (there) return { cost: 0, build: () => there };
  const near = nearHashingOf(input, placement);
  const isByKeys =
    near?.key.length === keys.length && keys.every((key, at) => holds(near.key.slice(at, at + 1), key[side]));
  const slots = isByKeys ? movingSlots(near, map) : undefined;
  if (!near || !slots) return { cost: moveCost(input), build: () => shuffled(meeting, side, placement) };
  return {
    cost: slots.length > 0 ? moveCost(input, slots.length / SLOT_COUNT) : 0,
    build: () => withMovingRows(input, { key: near.key, slots, map }, placement),
  };
}

/** `salt` is hashed after the keys. The hashing that is given holds for the rows in which it is NULL. */
export function shuffled(meeting: HashedMeeting, side: Side, placement: Placement, salt?: Expression): Part {
  const { keys, map, reason } = meeting;
  const items = keys.map((key) => named(key[side], 'key', placement.newColumn));
  const hashed = salt ? [...items, named(salt, 'salt', placement.newColumn)] : items;
  const keyed = placement.place(extended(present(meeting[side].source), hashed));
  const part = onlyPart(shuffle(keyed, { keys: hashed.map((item) => item.column), map, reason }, placement));
  return { ...present(part), hashing: { map, keys: items.map((item) => [item.column]) } };
}

function onSite({ operator, left, right, reason }: Meeting, site: Site, placement: Placement): Alignment | undefined {
  const target = { sites: [site] };
  const isThere = ({ parts, source }: Placed): boolean =>
    parts.every((part) => isOnlyAt(part, site)) ||
    (source !== undefined && placement.localSites.runsAt(source, [site]));
  const moving = [left, right].filter((input) => !isThere(input));
  if (site.kind === 'remote' && (moving.length > 0 || !accepts(target, operator, [target], placement)))
    return undefined;
  const rows = left.rows + right.rows;
  if (site.kind === 'coordinator' && rows > COORDINATOR_ROWS && placement.topology.nodes.length > 0) return undefined;
  const there = (input: Placed): Part => present(onlyPart(gather(input, site, reason, placement)));
  return {
    cost: moving.reduce((sum, input) => sum + copyCost(input), joinCost(left.rows, right.rows)),
    build: () => [{ left: there(left), right: there(right), sites: [site] }],
  };
}
