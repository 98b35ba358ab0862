import type { SqlType, Value } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import { invalidSyntax, outOfRange } from './errors.ts';
import { trimEnd, trimSpaces } from './spaces.ts';

/** The number `digits` / 10^`scale`, with `scale` at least 0. */
export interface Decimal {
  readonly digits: bigint;
  readonly scale: number;
}

export const NUMERIC_DIGITS = 34;
const NUMERIC_BIAS = 6176;
const MAX_WRITTEN_DIGITS = 131_072;
const INTEGER_BITS = { smallint: 16, integer: 32, bigint: 64 } as const;

export const abs = (value: bigint): bigint => (value < 0n ? -value : value);
export const powerOfTen = (exponent: number): bigint => 10n ** BigInt(exponent);
export const digitCount = (value: bigint): number => abs(value).toString().length;

export function parseDecimal(text: string): Decimal {
  const trimmed = trimSpaces(text);
  if (/^(nan|[+-]?inf(inity)?)$/i.test(trimmed)) throw unsupported(`the numeric value "${trimmed}"`);
  const [, sign, whole = '', fraction = '', exponent = '0'] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(trimmed) ?? [];
  if (whole + fraction === '') throw invalidSyntax('numeric', text);
  const scale = fraction.length - Number(exponent);
  if (Math.max(Math.abs(scale), whole.length) > MAX_WRITTEN_DIGITS) throw outOfRange('value overflows numeric format');
  const digits = BigInt(sign + whole + fraction);
  if (digits === 0n) return { digits, scale: Math.max(scale, 0) };
  return scale < 0 ? { digits: digits * powerOfTen(-scale), scale: 0 } : { digits, scale };
}

export function formatDecimal({ digits, scale }: Decimal): string {
  const text = `${abs(digits)}`.padStart(scale + 1, '0');
  return (digits < 0n ? '-' : '') + (scale === 0 ? text : `${text.slice(0, -scale)}.${text.slice(-scale)}`);
}

/** Rounds half away from zero. */
export function roundedQuotient(dividend: bigint, divisor: bigint): bigint {
  return (dividend + (dividend < 0n ? -divisor : divisor) / 2n) / divisor;
}

export function digitsAtScale({ digits, scale }: Decimal, target: number): bigint {
  // A few characters, such as 1e-131000, would otherwise cost a power with that many digits.
  if (scale - target > NUMERIC_DIGITS && scale - target > digitCount(digits)) return 0n;
  return target >= scale ? digits * powerOfTen(target - scale) : roundedQuotient(digits, powerOfTen(scale - target));
}

export function addDecimals(a: Decimal, b: Decimal): Decimal {
  const scale = Math.max(a.scale, b.scale);
  return { digits: digitsAtScale(a, scale) + digitsAtScale(b, scale), scale };
}

export function subtractDecimals(a: Decimal, b: Decimal): Decimal {
  return addDecimals(a, { digits: -b.digits, scale: b.scale });
}

export function multiplyDecimals(a: Decimal, b: Decimal): Decimal {
  return { digits: a.digits * b.digits, scale: a.scale + b.scale };
}

/** The kernel's 128-bit form of a `numeric`. */
export function encodeNumeric({ digits, scale }: Decimal): bigint {
  if (digits === 0n) return 0n;
  const written = abs(digits).toString();
  const significant = trimEnd(written, '0');
  if (significant.length > NUMERIC_DIGITS) {
    throw outOfRange(`value "${formatDecimal({ digits, scale })}" has more than 34 significant digits`);
  }
  const exponent = written.length - scale - NUMERIC_DIGITS + NUMERIC_BIAS;
  if (exponent <= 0 || exponent >= 2 ** 14) throw outOfRange('value overflows numeric format');
  const magnitude = (BigInt(exponent) << 113n) | BigInt(significant.padEnd(NUMERIC_DIGITS, '0'));
  return digits < 0n ? -magnitude : magnitude;
}

export function fitsInteger(value: bigint, kind: keyof typeof INTEGER_BITS): boolean {
  return BigInt.asIntN(INTEGER_BITS[kind], value) === value;
}

/** Reads a value of an integer type, `decimal` or `numeric`. */
export function decimalOf(value: NonNullable<Value>, type: SqlType): Decimal {
  if (typeof value === 'string') return parseDecimal(value);
  return { digits: BigInt(value), scale: type.kind === 'decimal' ? type.scale : 0 };
}

/** The inverse of `decimalOf`. It rounds to the type's scale, and fails if the result is too large. */
export function exactValue(decimal: Decimal, type: SqlType): bigint | string {
  if (type.kind === 'smallint' || type.kind === 'integer' || type.kind === 'bigint') {
    const value = digitsAtScale(decimal, 0);
    if (!fitsInteger(value, type.kind)) throw outOfRange(`${type.kind} out of range`);
    return value;
  }
  if (type.kind === 'decimal') {
    const value = digitsAtScale(decimal, type.scale);
    if (abs(value) < powerOfTen(type.precision)) return value;
    throw outOfRange(
      `numeric field overflow: "${formatDecimal(decimal)}" does not fit numeric(${type.precision},${type.scale})`,
    );
  }
  encodeNumeric(decimal);
  if (decimal.digits === 0n) return '0';
  const text = formatDecimal(decimal);
  return decimal.scale === 0 ? text : trimEnd(trimEnd(text, '0'), '.');
}
