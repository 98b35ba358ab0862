// The digits of an exact constant, which decide its type.
import type { SqlType, Value } from '@colonnade/catalog';
import { kernelFunction } from './formula.ts';

/** The number `digits` / 10^`scale`, with `scale` at least 0. */
export interface Decimal {
  readonly digits: bigint;
  readonly scale: number;
}

export const NUMERIC_DIGITS = 34;

export const digitCount = (value: bigint): number => (value < 0n ? -value : value).toString().length;

const plainNumber = kernelFunction<string>('pg_plain_number($1)', 'VARCHAR');

/** The 128 bits that the kernel holds a `numeric` in, as a whole number. */
export const numericBits: (value: Value) => string = kernelFunction('pg_numeric_bits($1)', 'HUGEINT');

/** Whether it spells NaN or an infinity, which only a bare `numeric` holds. */
export const isNotFinite = (text: string): boolean => /^\s*[-+]?(?:nan|inf)/i.test(text);

export function parseDecimal(text: string): Decimal {
  const plain = /^-?\d{1,38}(?:\.\d{1,38})?$/.test(text) ? text : plainNumber(text);
  const point = plain.indexOf('.');
  return { digits: BigInt(plain.replace('.', '')), scale: point < 0 ? 0 : plain.length - point - 1 };
}

/** Reads a value of an integer type, `decimal` or `numeric`. */
export function decimalOf(value: NonNullable<Value>, type: SqlType): Decimal {
  if (typeof value === 'string') return parseDecimal(value);
  return { digits: BigInt(value), scale: type.kind === 'decimal' ? type.scale : 0 };
}
