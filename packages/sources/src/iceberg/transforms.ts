// From a bound on a column to one on a partition field, which every row within the first meets.
import { type Bound, INTEGER, isWhole, type SqlType, type Value } from '@colonnade/catalog';
import { isMoment } from '../columns.ts';
import { murmur3 } from './murmur3.ts';
import type { Ordinal } from './values.ts';

const HOUR = 3_600_000_000n;
const DAY_MS = 86_400_000;

export interface Transform {
  readonly type: SqlType;
  /** Undefined if it cannot be told. */
  apply(value: Ordinal): Ordinal | undefined;
  readonly keepsOrder: boolean;
  /** Early writers rounded a time before 1970 upwards. */
  readonly mayBeOneMore?: boolean;
}

const floorDivide = (a: bigint, b: bigint): bigint => (a - (((a % b) + b) % b)) / b;

/** Undefined for `void`, and for one that we do not know. Those prune nothing. */
export function transformOf(name: string, source: SqlType): Transform | undefined {
  const [, kind = name, digits = '0'] = /^(bucket|truncate)\[([1-9]\d*)\]$/.exec(name) ?? [];
  const size = BigInt(digits);
  if (kind === 'identity') return { type: source, keepsOrder: true, apply: (value) => value };
  if (kind === 'bucket' && size > 0n)
    return { type: INTEGER, keepsOrder: false, apply: (value) => bucketOf(value, source, size) };
  if (kind === 'truncate' && size > 0n)
    return { type: source, keepsOrder: true, apply: (value) => truncated(value, source, size) };
  if (!['year', 'month', 'day', 'hour'].includes(kind)) return undefined;
  const apply = (value: Ordinal): Ordinal | undefined => sinceEpoch(kind, BigInt(value), source);
  return { type: INTEGER, keepsOrder: true, mayBeOneMore: true, apply };
}

function bucketOf(value: Ordinal, source: SqlType, buckets: bigint): bigint | undefined {
  if (source.kind !== 'text' && (!isWhole(source) || source.kind === 'decimal')) return undefined;
  const bytes = typeof value === 'string' ? Buffer.from(value) : Buffer.from(BigInt64Array.of(value).buffer);
  return BigInt(murmur3(bytes) & 0x7fffffff) % buckets;
}

function truncated(value: Ordinal, source: SqlType, width: bigint): Ordinal | undefined {
  if (typeof value === 'bigint') return floorDivide(value, width) * width;
  return source.kind === 'text' ? [...value].slice(0, Number(width)).join('') : undefined;
}

function sinceEpoch(unit: string, value: bigint, source: SqlType): bigint | undefined {
  if (unit === 'hour') return floorDivide(value, HOUR);
  const days = isMoment(source) ? floorDivide(value, 24n * HOUR) : value;
  if (unit === 'day') return days;
  const date = new Date(Number(days) * DAY_MS);
  const years = date.getUTCFullYear() - 1970;
  return Number.isNaN(years) ? undefined : BigInt(unit === 'year' ? years : 12 * years + date.getUTCMonth());
}

export function project(bound: Bound, { apply, keepsOrder, mayBeOneMore }: Transform): Bound {
  const image = (value: Value | undefined): Ordinal | undefined =>
    typeof value === 'bigint' || typeof value === 'string' ? apply(value) : undefined;
  const latest = (value: Ordinal): Ordinal =>
    mayBeOneMore && typeof value === 'bigint' && value < 0n ? value + 1n : value;
  const { column } = bound;
  if (bound.kind === 'null') return bound;
  if (bound.kind === 'in') {
    const values = bound.values.map(image);
    if (values.every((value) => value !== undefined))
      return { column, kind: 'in', values: values.flatMap((value) => [value, latest(value)]) };
  }
  if (bound.kind !== 'range' || !keepsOrder) return { column, kind: 'notNull' };
  const [low, high] = [image(bound.low), image(bound.high)];
  return {
    column,
    kind: 'range',
    ...(low !== undefined && { low }),
    ...(high !== undefined && { high: latest(high) }),
  };
}
