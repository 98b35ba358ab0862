// While tables are rebalanced, most rows are where both the old layout and the new one put them. Only the rest need move.
import { hasSegments, SLOT_COUNT } from '@colonnade/catalog';
import { type Column, type Expression, not, type Plan, type Scan } from '@colonnade/sql';
import { uncast } from '../analysis/casts.ts';
import { subqueriesOf } from '../analysis/children.ts';
import { isVolatilePlan } from '../analysis/effects.ts';
import { hasTestableSlot, inSlots } from '../compose/hash-slots.ts';
import { concatenated, filtered } from '../compose/operators.ts';
import { shuffle } from './exchanges.ts';
import { onlyPart, type Part, type Placed, type Placement } from './placed.ts';
import type { SlotMap } from './slot-maps.ts';

/** If more of the slots are elsewhere, it is quicker to read the rows once and shuffle them all. */
const MOST_MOVING = 0.8;

/** Rows that are spread by a key, each by one of several maps. */
export interface NearHashing {
  /** The table's own comes first. */
  readonly maps: readonly SlotMap[];
  readonly key: readonly Column[];
}

/** Whether it gives the same rows each time that it is read, and with no more work than reading. */
export function isCheapToRepeat(plan: Plan): boolean {
  if (plan.kind === 'scan' || plan.kind === 'receive') return true;
  const isPlain = plan.kind === 'filter' || plan.kind === 'project' || plan.kind === 'barrier';
  return isPlain && subqueriesOf(plan).length === 0 && !isVolatilePlan(plan) && isCheapToRepeat(plan.input);
}

/** Only for rows that come straight from one sharded table. */
export function nearHashingOf(input: Placed, { topology, slotMaps }: Placement): NearHashing | undefined {
  const part = onlyPart(input);
  const found = part && isCheapToRepeat(part.plan) ? shardKeyIn(part.plan) : undefined;
  const table = found?.scan.table;
  if (!found || !table || !hasSegments(table) || table.placement.kind !== 'sharded') return undefined;
  const others = topology.otherLayouts(table);
  if ((!part?.hashing && others.length === 0) || !found.key.every(hasTestableSlot)) return undefined;
  return { maps: [...others, table.placement.layout].map((id) => slotMaps.ofLayout(id)).reverse(), key: found.key };
}

function shardKeyIn(plan: Plan): { scan: Scan; key: Column[] } | undefined {
  const whole = (scan: Scan, key: readonly (Column | undefined)[]): ReturnType<typeof shardKeyIn> =>
    key.length > 0 && key.every((part) => part !== undefined) ? { scan, key: [...key] } : undefined;
  if (plan.kind === 'scan') {
    const key = hasSegments(plan.table) && plan.table.placement.kind === 'sharded' ? plan.table.placement.key : [];
    const columns = key.map((source) => plan.columns[plan.sources.indexOf(source)]);
    return whole(plan, columns);
  }
  const below = 'input' in plan ? shardKeyIn(plan.input) : undefined;
  if (!below || plan.kind !== 'project') return below;
  const gives = (value: Expression, { id }: Column): boolean => value.kind === 'column' && value.id === id;
  const columns = below.key.map((part) => plan.items.find(({ expression }) => gives(uncast(expression), part))?.column);
  return whole(below.scan, columns);
}

/** The slots whose rows may not be where `target` has them, unless those are nearly all. */
export function movingSlots({ maps }: NearHashing, target: SlotMap): number[] | undefined {
  const namesOf = (map: SlotMap): (string | undefined)[] => map.slots().map((at) => map.sites[at]?.name);
  const actual = maps.filter((map) => map !== target).map(namesOf);
  const slots = namesOf(target).flatMap((name, slot) => (actual.every((names) => names[slot] === name) ? [] : slot));
  return slots.length <= SLOT_COUNT * MOST_MOVING ? slots : undefined;
}

/** Has the rows where `map` puts their key, and leaves in place all but those of the moving `slots`. */
export function withMovingRows(
  input: Placed,
  { key, slots, map }: { key: readonly Column[]; slots: readonly number[]; map: SlotMap },
  placement: Placement,
): Part {
  const isMoving = inSlots(key, slots);
  const parts = input.parts.map((part) => ({ ...part, plan: filtered(part.plan, [isMoving]) }));
  const moving = { parts, columns: input.columns, rows: (input.rows * slots.length) / SLOT_COUNT };
  const exchange = { keys: key, map, reason: 'a rebalance is moving these hash slots' };
  const received = slots.length > 0 ? shuffle(moving, exchange, placement).parts.map(({ plan }) => plan) : [];
  const staying = input.parts.map(({ plan }) => filtered(plan, slots.length > 0 ? [not(isMoving)] : []));
  const hashing = { map, keys: key.map((part) => [part]) };
  return { plan: concatenated([...staying, ...received], input.columns), sites: map.sites, hashing };
}
