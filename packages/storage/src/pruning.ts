import { type Bound, compareValues, type SqlType, type Value } from '@colonnade/catalog';

/** What a segment records of one column in one batch. */
export interface BatchStatistics {
  readonly rows: number;
  readonly nulls: number;
  /** The least and greatest value as text (docs/formats.md). Empty for a type that has no range. */
  readonly range: readonly string[];
}

type Key = bigint | number | string;

/** Strings are compared by their first 32 bytes. Cutting keeps order, so no batch with a match is lost. */
const PREFIX_DIGITS = 64;

/** Gives a test that is false only for a batch in which no row meets the bound. */
export function batchFilter(bound: Bound, type: SqlType): (batch: BatchStatistics) => boolean {
  if (bound.kind === 'null') return ({ nulls }) => nulls > 0;
  if (bound.kind === 'notNull') return ({ rows, nulls }) => nulls < rows;
  const overlaps = overlapTest(bound, type);
  return ({ rows, nulls, range: [least, greatest] }) => {
    if (nulls === rows) return false;
    if (least === undefined || greatest === undefined) return true;
    return overlaps(storedKey(least, type), storedKey(greatest, type));
  };
}

function overlapTest(
  bound: Extract<Bound, { kind: 'range' | 'in' }>,
  type: SqlType,
): (least: Key, greatest: Key) => boolean {
  const key = (value: Value | undefined): Key | undefined =>
    value === undefined || value === null ? undefined : boundKey(value, type);
  const ranges =
    bound.kind === 'range'
      ? [[key(bound.low), key(bound.high)]]
      : bound.values.flatMap((value) => (value === null ? [] : [[key(value), key(value)]]));
  return (least, greatest) =>
    ranges.some(
      ([low, high]) => (low === undefined || atMost(low, greatest)) && (high === undefined || atMost(least, high)),
    );
}

function atMost(a: Key, b: Key): boolean {
  return typeof a === 'string' ? a <= b : compareValues(a, b) <= 0;
}

function boundKey(value: NonNullable<Value>, type: SqlType): Key {
  if (typeof value === 'boolean') return BigInt(value);
  if (typeof value === 'number') return type.kind === 'real' ? Math.fround(value) : value;
  if (typeof value === 'bigint') return value;
  const isHexadecimal = type.kind === 'uuid' || type.kind === 'bytea';
  const digits = isHexadecimal ? value.replaceAll('-', '').toLowerCase() : Buffer.from(value).toString('hex');
  return digits.slice(0, PREFIX_DIGITS);
}

function storedKey(text: string, type: SqlType): Key {
  if (type.kind === 'real' || type.kind === 'double') return Number(text);
  return ['text', 'uuid', 'bytea'].includes(type.kind) ? text : BigInt(text);
}
