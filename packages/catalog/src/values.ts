/**
 * One value, read together with its type.
 *
 * | type | value |
 * |---|---|
 * | boolean | boolean |
 * | smallint, integer, bigint | bigint |
 * | decimal | bigint, unscaled |
 * | date | bigint, days since 1970; the infinities are ±(2^31 - 1) |
 * | time, timestamp, timestamptz | bigint, microseconds since midnight or 1970; the infinities are ±(2^63 - 1) |
 * | real, double | number |
 * | text, varchar, char, json, unknown | string |
 * | numeric | string: plain digits, with no trailing zero in the fraction |
 * | uuid | string, lower case with hyphens |
 * | bytea, and any type with a codec | string: the stored bytes in hexadecimal |
 * | interval | string: months, days and microseconds, separated by spaces |
 *
 * An array is never a value, but for NULL: it is a call that builds it.
 */
export type Value = null | boolean | bigint | number | string;

/** Orders two values of one type, neither NULL, as SQL does. Not for `numeric` or `interval`. */
export function compareValues(a: NonNullable<Value>, b: NonNullable<Value>): number {
  if (typeof a === 'string' && typeof b === 'string') return Buffer.compare(Buffer.from(a), Buffer.from(b));
  if (Number.isNaN(a) || Number.isNaN(b)) return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
  return a < b ? -1 : a > b ? 1 : 0;
}
