import {
  type Bound,
  BYTEA,
  descriptionOf,
  hasSegments,
  isWhole,
  type Layout,
  physicalOf,
  type SqlType,
  slotsOf,
  type Value,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { type Expression, mapOperands, type Plan, type Scan, unlessItFails } from '@colonnade/sql';
import { isCall } from '../analysis/conditions.ts';
import { type Limit, pointsOf, type ValueSet, type ValueSets, valueSetsOf } from '../analysis/value-sets.ts';
import type { Planning } from '../planning.ts';

/** Past this many keys, hashing them costs more than it is likely to save. */
const MOST_KEYS = 1000;
const MOST_LISTED = 100;
/** Whole values that may be the last of their types. */
const LAST_VALUES = new Set([31n, 63n].flatMap((bits) => [2n ** bits - 1n, 1n - 2n ** bits, -(2n ** bits)]));

/** Tells a scan which shards and which batches can hold a row that the filter above it keeps. */
export function pruneScan(plan: Plan, { topology }: Planning): Plan {
  if (plan.kind !== 'filter' || plan.input.kind !== 'scan' || !hasSegments(plan.input.table)) return plan;
  const sets = setsBySource(plan.input, new Map([...valueSetsOf(plan.condition), ...keySetsOf(plan.condition)]));
  if (sets.size === 0) return plan;
  const { placement } = plan.input.table;
  const shards =
    placement.kind === 'sharded' && placement.key.length > 0
      ? shardsHolding(
          placement.key.map((source) => sets.get(source)),
          [placement.layout, ...topology.otherLayouts(plan.input.table)].map((id) => topology.layout(id)),
        )
      : undefined;
  return { ...plan, input: { ...plan.input, shards, bounds: boundsOf(plan.input, plan.condition) } };
}

/** A type such as `citext` is compared by its key, and hashes as that `bytea` does. */
function keySetsOf(condition: Expression): ValueSets {
  const keyed = new Set<number>();
  const byKey = (term: Expression): Expression => {
    const [value] = isCall(term, 'comparison key') || isCall(term, 'is null') ? term.args : [];
    if (value?.kind !== 'column' || value.type.kind === 'array' || descriptionOf(value.type).key !== 'codec')
      return term.kind === 'call' ? mapOperands(term, byKey) : term;
    keyed.add(value.id);
    const key = { ...value, type: BYTEA };
    return isCall(term, 'is null') ? { ...term, args: [key] } : key;
  };
  const overKeys = byKey(condition);
  const sets = keyed.size > 0 ? [...valueSetsOf(overKeys)] : [];
  return new Map(sets.filter(([id]) => keyed.has(id)));
}

export function boundsOf(scan: Scan, condition: Expression): Bound[] {
  return [...setsBySource(scan, valueSetsOf(condition))].flatMap(([source, set]) => boundOf(source, set) ?? []);
}

function setsBySource(scan: Scan, sets: ReadonlyMap<number, ValueSet>): Map<number, ValueSet> {
  const bySource = new Map<number, ValueSet>();
  scan.columns.forEach((column, position) => {
    const set = sets.get(column.id);
    if (set) bySource.set(present(scan.sources[position]), set);
  });
  return bySource;
}

function shardsHolding(key: readonly (ValueSet | undefined)[], layouts: readonly Layout[]): number[] | undefined {
  let keys: Value[][] = [[]];
  const types: SqlType[] = [];
  for (const set of key) {
    const points = set && pointsOf(set);
    if (!set || !points || keys.length * points.length > MOST_KEYS) return undefined;
    const values = set.nulls ? [...points, null] : points;
    keys = keys.flatMap((prefix) => values.map((value) => [...prefix, value]));
    types.push(set.type);
  }
  // A constant that no column could hold has no hash.
  const slots = unlessItFails(() => slotsOf(types, keys));
  const shards = slots?.flatMap((slot) => layouts.map((layout) => present(layout.slots[slot])));
  return shards && [...new Set(shards)].sort((a, b) => a - b);
}

function boundOf(column: number, set: ValueSet): Bound | undefined {
  if (set.nulls) return set.ranges.length === 0 ? { column, kind: 'null' } : undefined;
  const [low, high] = [closedEnd(set.ranges[0]?.low, 1n), closedEnd(set.ranges.at(-1)?.high, -1n)];
  const ordered = physicalOf(set.type).value !== 'compound';
  if (!ordered || (low === undefined && high === undefined)) return gapOf(column, set) ?? { column, kind: 'notNull' };
  const values = set.ranges.length <= MOST_LISTED ? pointsOf(set) : undefined;
  if (values) return { column, kind: 'in', values };
  return { column, kind: 'range', ...(low !== undefined && { low }), ...(high !== undefined && { high }) };
}

function gapOf(column: number, { type, ranges: [below, above] }: ValueSet): Bound | undefined {
  const [low, high] = [closedEnd(below?.high, -1n), closedEnd(above?.low, 1n)];
  return isWhole(type) && typeof low === 'bigint' && typeof high === 'bigint'
    ? { column, kind: 'outside', low, high }
    : undefined;
}

/** Past an open end, the next whole value is the first that passes. */
function closedEnd(limit: Limit | undefined, inwards: bigint): Value | undefined {
  const value = limit?.value;
  return limit?.open && typeof value === 'bigint' && !LAST_VALUES.has(value) ? value + inwards : value;
}
