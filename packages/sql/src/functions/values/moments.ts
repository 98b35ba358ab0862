// The arithmetic on timestamps and intervals that planning and partitioning need.
import type { Value } from '@colonnade/catalog';
import { kernelFunction } from './formula.ts';

export const DAY = 86_400_000_000n;
/** 2001-01-01. It is a Monday, so weeks begin as `date_trunc` has them. */
export const STEP_ORIGIN = 11_323n * DAY;
const INFINITE = 2n ** 63n - 1n;

export const isInfiniteTimestamp = (timestamp: bigint): boolean => timestamp === INFINITE || timestamp === -INFINITE;

export interface Interval {
  readonly months: bigint;
  readonly days: bigint;
  readonly time: bigint;
}

export function intervalOf(value: NonNullable<Value>): Interval {
  const [months = 0n, days = 0n, time = 0n] = String(value).split(' ').map(BigInt);
  return { months, days, time };
}

export const intervalValue = ({ months, days, time }: Interval): string => `${months} ${days} ${time}`;

/** What intervals compare by. */
export const intervalSpan: (interval: Value) => bigint = kernelFunction('pg_span($1)', 'INTERVAL');
/** The one form that all equal intervals have. */
export const justifiedInterval: (interval: Value) => string = kernelFunction('pg_justify_interval($1)', 'INTERVAL');
export const dateOfTimestamp: (timestamp: bigint) => bigint = kernelFunction('pg_to_date($1)', 'TIMESTAMP');

const add = kernelFunction('pg_add($1, $2)', 'TIMESTAMP', 'INTERVAL');
const negate = kernelFunction<string>('pg_negate($1)', 'INTERVAL');
const bin = kernelFunction('pg_date_bin($1, $2, $3)', 'INTERVAL', 'TIMESTAMP', 'TIMESTAMP');
const floorToMonths = kernelFunction('pg_floor_to_months($1, $2)', 'TIMESTAMP', 'INTEGER');

export const addInterval = (timestamp: bigint, interval: Interval): bigint => add(timestamp, intervalValue(interval));
export const negateInterval = (interval: Interval): Interval => intervalOf(negate(intervalValue(interval)));

/** The start of the step that a timestamp is in. Months count from year 0. A step has months, or days and time. */
export function floorTimestamp(timestamp: bigint, step: Interval): bigint {
  return step.months === 0n ? bin(intervalValue(step), timestamp, STEP_ORIGIN) : floorToMonths(timestamp, step.months);
}
