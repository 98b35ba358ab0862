import { type Bound, compareValues, physicalOf, type SqlType, type Value } from '@colonnade/catalog';
import type { Cell } from '@colonnade/kernel';

/** Orders as the value that it stands for, though two long strings may have one key. */
type Key = bigint | number | string;

/** What is known of one column in one batch. */
export interface BatchStatistics {
  readonly rows: number;
  readonly nulls: number;
  readonly range?: readonly [least: Key, greatest: Key] | undefined;
}

/** Strings are compared by their first 32 bytes. Cutting keeps order, so no batch with a match is lost. */
const PREFIX_DIGITS = 64;

/** A bound is tried on every segment of its table, and a list of values may be long. */
const sortedKeys = new WeakMap<Bound, readonly Key[]>();

/** False only if no row of the batch meets the bound. */
export function mayMatch(bound: Bound, type: SqlType, { rows, nulls, range }: BatchStatistics): boolean {
  if (bound.kind === 'null') return nulls > 0;
  if (nulls === rows) return false;
  if (bound.kind === 'notNull' || !range) return true;
  const [least, greatest] = range;
  if (bound.kind === 'in') {
    const first = firstAtLeast(keysOf(bound, type), least);
    return first !== undefined && compareKeys(first, greatest) <= 0;
  }
  if (bound.kind === 'outside') return compareKeys(least, bound.low) <= 0 || compareKeys(bound.high, greatest) <= 0;
  const { low = null, high = null } = bound;
  if (low !== null && compareKeys(keyOf(low, type), greatest) > 0) return false;
  return high === null || compareKeys(least, keyOf(high, type)) <= 0;
}

/** From the text that a segment records (docs/formats.md). */
export function storedRange([least, greatest]: readonly string[], type: SqlType): BatchStatistics['range'] {
  if (least === undefined || greatest === undefined) return undefined;
  const { value } = physicalOf(type);
  if (value === 'number') return [Number(least), Number(greatest)];
  return value === 'text' || value === 'hex' ? [least, greatest] : [BigInt(least), BigInt(greatest)];
}

export function constantStatistics(value: Cell, type: SqlType, rows: number): BatchStatistics {
  if (value === null) return { rows, nulls: rows };
  if (typeof value === 'object' || physicalOf(type).value === 'compound') return { rows, nulls: 0 };
  return { rows, nulls: 0, range: [keyOf(value, type), keyOf(value, type)] };
}

function keysOf(bound: Bound & { kind: 'in' }, type: SqlType): readonly Key[] {
  const keys =
    sortedKeys.get(bound) ??
    bound.values.flatMap((value) => (value === null ? [] : [keyOf(value, type)])).sort(compareKeys);
  sortedKeys.set(bound, keys);
  return keys;
}

function firstAtLeast(sorted: readonly Key[], least: Key): Key | undefined {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (compareKeys(sorted[middle] as Key, least) < 0) low = middle + 1;
    else high = middle;
  }
  return sorted[low];
}

function compareKeys(a: Key, b: Key): number {
  return typeof a === 'string' ? Number(a > b) - Number(a < b) : compareValues(a, b);
}

function keyOf(value: NonNullable<Value>, type: SqlType): Key {
  if (typeof value === 'boolean') return BigInt(value);
  if (typeof value === 'number') return type.kind === 'real' ? Math.fround(value) : value;
  if (typeof value === 'bigint') return value;
  const isHexadecimal = physicalOf(type).value === 'hex';
  const digits = isHexadecimal ? value.replaceAll('-', '').toLowerCase() : Buffer.from(value).toString('hex');
  return digits.slice(0, PREFIX_DIGITS);
}
