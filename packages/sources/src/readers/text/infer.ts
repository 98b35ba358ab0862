// Chooses the types of a new table. A column gets a type only if that holds every one of its values exactly.
import {
  BIGINT,
  BOOLEAN,
  DATE,
  DOUBLE,
  MAX_DECIMAL_PRECISION,
  type SqlType,
  TEXT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
} from '@colonnade/catalog';
import { type Forms, formOf, matches } from './spelling.ts';

/** A decimal of up to this many digits is held in 64 bits. */
export const NARROW_PRECISION = 18;

// Neither 00123 nor +123 is a number: its spelling would be lost.
const WHOLE = String.raw`-?(?:0|[1-9]\d*)`;
const FRACTION = String.raw`(?:${WHOLE}|-?)\.\d+`;
const DAY = String.raw`\d{4}-\d\d-\d\d`;
const CLOCK = String.raw`(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,6}0*)?)?`;
const OFFSET = String.raw`(?:Z|[+-]\d\d(?::?\d\d)?| UTC)`;

export const NUMBER_FORMS = ['bigint', 'wide', 'decimal', 'exponent', 'notFinite'];

export interface Profile {
  readonly forms: Forms | null;
  /** The most digits that a number has before its point, and after it. */
  readonly whole: number | null;
  readonly scale: number | null;
}

export function typedFormOf(value: string): string {
  const valid = (pattern: string, type: string): string =>
    `CASE WHEN ${matches(value, pattern)} THEN TRY_CAST(${value} AS ${type}) IS NOT NULL AND ${value} NOT LIKE '0000%' END`;
  return formOf(value, {
    bigint: valid(WHOLE, 'BIGINT'),
    wide: matches(value, WHOLE),
    decimal: matches(value, FRACTION),
    date: valid(DAY, 'DATE'),
    timestamp: valid(`${DAY}[ T]${CLOCK}`, 'TIMESTAMP'),
    timestamptz: valid(`${DAY}[ T]${CLOCK}${OFFSET}`, 'TIMESTAMPTZ'),
    time: matches(value, String.raw`(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,6})?`),
    boolean: `lower(${value}) IN ('true', 'false')`,
    // Without a point or a sign, 12E3 is more likely a code.
    exponent: matches(value, String.raw`(?:${FRACTION}[eE][+-]?|${WHOLE}[eE][+-])\d{1,3}`),
    notFinite: matches(value, '(?i)nan|-?inf(?:inity)?'),
  });
}

/** The aggregate that gives a Profile. */
export function profileOf(value: string): string {
  const point = `strpos(${value} || '.', '.')`;
  return `{forms: histogram(${typedFormOf(value)}),
    whole: max(${point} - 1 - CAST(starts_with(${value}, '-') AS INTEGER)), scale: max(length(${value}) - ${point})}`;
}

/** Whether the double nearest to the value is written with the same digits. */
export function survivesDouble(value: string): string {
  const digits = (text: string): string => `trim(regexp_replace(lower(${text}), 'e.*|[-.]|inity', '', 'g'), '0')`;
  return `coalesce(${digits(value)} = ${digits(`CAST(TRY_CAST(${value} AS DOUBLE) AS VARCHAR)`)}, ${value} IS NULL)`;
}

/** A double is only a candidate, until `survivesDouble` has been checked. */
export function typeOf({ forms, whole, scale }: Profile): SqlType {
  const found = Object.keys(forms ?? {});
  const only = (...allowed: string[]): boolean => found.length > 0 && found.every((form) => allowed.includes(form));
  if (only('bigint')) return BIGINT;
  if (only('bigint', 'wide', 'decimal')) return decimalOf(whole ?? 0, Math.max(scale ?? 0, 0));
  if (only(...NUMBER_FORMS) && !only('notFinite')) return DOUBLE;
  if (only('date')) return DATE;
  if (only('date', 'timestamp')) return TIMESTAMP;
  if (only('timestamptz')) return TIMESTAMPTZ;
  if (only('time')) return TIME;
  return only('boolean') ? BOOLEAN : TEXT;
}

/** Leaves room for larger values in later loads. */
function decimalOf(whole: number, scale: number): SqlType {
  if (whole + scale > MAX_DECIMAL_PRECISION) return DOUBLE;
  const precision = whole + scale + 2 <= NARROW_PRECISION ? NARROW_PRECISION : MAX_DECIMAL_PRECISION;
  return { kind: 'decimal', precision, scale };
}
