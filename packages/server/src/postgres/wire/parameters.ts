// The coordinator takes every parameter as PostgreSQL's text for it.

import {
  descriptionOf,
  isVector,
  MAX_DECIMAL_PRECISION,
  postgresType,
  type ScalarType,
  type SqlType,
  typeName,
  type Value,
} from '@colonnade/catalog';
import { textOfBinary } from '@colonnade/kernel';
import { ColonnadeError, hasCode, type query, type Steps, unsupported } from '@colonnade/protocol';
import { DAY, formatValue, joinArray, parameterTypeName, quoteElement } from '@colonnade/sql';
import { Body, decodeText } from './body.ts';

/** PostgreSQL counts from the year 2000. */
const EPOCH_DAYS = 10_957n;
const NUMERIC_SIGNS = new Map([
  [0, ''],
  [0x4000, '-'],
]);
/** By the same field. */
const NOT_FINITE = new Map([
  [0xc000, 'NaN'],
  [0xd000, 'Infinity'],
  [0xf000, '-Infinity'],
]);

/** So many parameters, or elements of an array, are read between two pauses. */
const VALUES_A_STEP = 1024;
const MAX_DIMENSIONS = 6;

export function* parametersOf(
  values: readonly (Buffer | undefined)[],
  binary: readonly boolean[],
  types: readonly SqlType[],
): Steps<query.Parameter[]> {
  const parameters: query.Parameter[] = [];
  for (const [at, type] of types.entries()) {
    if (parameters.push(yield* parameterOf(values[at], binary[at] === true, type)) % VALUES_A_STEP === 0) yield;
  }
  return parameters;
}

function* parameterOf(bytes: Buffer | undefined, binary: boolean, type: SqlType): Steps<query.Parameter> {
  const text = bytes && (binary ? yield* binaryText(bytes, type) : decodeText(bytes));
  const isArray = type.kind === 'array';
  const numeric = text !== undefined && (isArray ? type.element : type).kind === 'numeric';
  const decimal =
    numeric && (yield* decimalHolding(isArray ? text.slice(text.indexOf('{')).matchAll(/[^{},"\s]+/g) : [[text]]));
  return { text, type: decimal ? `${typeName(decimal)}${isArray ? '[]' : ''}` : parameterTypeName(type) };
}

/** A bare `numeric` has fewer digits than a decimal, and drops the trailing zeros that PostgreSQL keeps. */
function* decimalHolding(numbers: Iterable<readonly string[]>): Steps<SqlType | undefined> {
  let scale: number | undefined;
  let precision = 1;
  let count = 0;
  for (const [number = ''] of numbers) {
    if (++count % VALUES_A_STEP === 0) yield;
    if (number === 'NULL') continue;
    const [, whole, fraction = ''] = /^-?(\d{1,38})(?:\.(\d{1,38}))?$/.exec(number) ?? [];
    scale ??= fraction.length;
    if (whole === undefined || fraction.length !== scale) return undefined;
    precision = Math.max(precision, (whole === '0' ? 0 : whole.length) + scale);
  }
  return scale !== undefined && precision <= MAX_DECIMAL_PRECISION ? { kind: 'decimal', precision, scale } : undefined;
}

function malformed(type: SqlType): ColonnadeError {
  return new ColonnadeError('22P03', `incorrect binary data format in a parameter of type ${typeName(type)}`);
}

function* binaryText(bytes: Buffer, type: SqlType): Steps<string> {
  const body = new Body(bytes);
  try {
    if (isVector(type)) throw unsupported(`the binary format of ${typeName(type)}`);
    const text = type.kind === 'array' ? yield* arrayText(body, type.element) : scalarText(body, type);
    body.end();
    return text;
  } catch (error) {
    throw hasCode(error, '08P01') ? malformed(type) : error;
  }
}

function scalarText(body: Body, type: ScalarType): string {
  const format = (value: Value): string => formatValue(value, type, 'UTC');
  const { codec, physical, opaque } = descriptionOf(type);
  if (opaque) throw unsupported(`the binary format of ${typeName(type)}`);
  if (codec) return textOfBinary(type, body.rest());
  switch (physical) {
    case 'boolean':
      return String(body.character() !== '\0');
    case 'smallint':
      return String(body.int16());
    case 'integer':
      return String(body.int32());
    case 'bigint':
      return String(body.int64());
    case 'real':
      return format(body.bytes(4).readFloatBE());
    case 'double':
      return format(body.bytes(8).readDoubleBE());
    case 'decimal':
    case 'numeric':
      return numericText(body);
    case 'bytes':
      return `\\x${body.rest().toString('hex')}`;
    case 'bytes16':
      return body.bytes(16).toString('hex');
    case 'date':
      return momentText(BigInt(body.int32()), 31n, EPOCH_DAYS, format);
    case 'timestamp':
    case 'timestamptz':
      return momentText(body.int64(), 63n, EPOCH_DAYS * DAY, format);
    case 'time': {
      const micros = body.int64();
      if (micros < 0n || micros > DAY) throw new ColonnadeError('22008', 'time out of range');
      return format(micros);
    }
    case 'interval':
      return format([body.int64(), body.int32(), body.int32()].reverse().join(' '));
    default:
      return decodeText(body.rest());
  }
}

/** The least and the greatest integer are the infinities. */
function momentText(value: bigint, bits: bigint, epoch: bigint, format: (value: Value) => string): string {
  const infinity = (1n << bits) - 1n;
  if (value === infinity) return 'infinity';
  if (value < -infinity) return '-infinity';
  if (value + epoch >= infinity || value === -infinity)
    throw new ColonnadeError('22008', 'date or timestamp out of range');
  return format(value + epoch);
}

/** Digits in base 10,000, of which the first is worth 10,000 to the power of `weight`. */
function numericText(body: Body): string {
  const [count, weight, mark, scale] = [body.int16(), body.int16(), body.int16() & 0xffff, body.int16()];
  const sign = NUMERIC_SIGNS.get(mark) ?? NOT_FINITE.get(mark);
  if (sign === undefined) throw malformed({ kind: 'numeric' });
  if (NOT_FINITE.has(mark)) return sign;
  const groups = Array.from({ length: count }, () => body.int16());
  if (count < 0 || scale < 0 || groups.some((group) => group < 0 || group > 9999)) throw malformed({ kind: 'numeric' });
  const digits = groups.map((group) => String(group).padStart(4, '0')).join('');
  const point = 4 * (weight + 1);
  // Far from the point, a few bytes would spell out a great many zeros.
  if (Math.max(Math.abs(point), scale) > 2 * MAX_DECIMAL_PRECISION) return `${sign}0.${digits}0e${point}`;
  const whole = BigInt(point > 0 ? digits.slice(0, point).padEnd(point, '0') : 0);
  const fraction = (point < 0 ? '0'.repeat(-point) + digits : digits.slice(point)).padEnd(scale, '0').slice(0, scale);
  return `${sign}${whole}${scale > 0 ? '.' : ''}${fraction}`;
}

function* arrayText(body: Body, element: ScalarType): Steps<string> {
  const [dimensions, , oid] = [body.int32(), body.int32(), body.int32()];
  if (oid !== postgresType(element).oid)
    throw new ColonnadeError('42804', 'a binary array has elements of the wrong type');
  if (dimensions === 0) return '{}';
  if (dimensions < 0) throw malformed(element);
  if (dimensions > MAX_DIMENSIONS) throw new ColonnadeError('54000', 'an array has at most 6 dimensions');
  const extents = Array.from({ length: dimensions }, () => ({ length: body.int32(), lower: body.int32() }));
  if (extents.some(({ length }) => length < 0)) throw malformed(element);
  const items: string[] = [];
  for (let left = extents.reduce((count, { length }) => count * length, 1); left > 0; left--) {
    const bytes = body.value();
    if (items.push(quoteElement(bytes ? yield* binaryText(bytes, element) : null)) % VALUES_A_STEP === 0) yield;
  }
  const isPlain = items.length === 0 || (dimensions === 1 && extents[0]?.lower === 1);
  const bounds = extents.map(({ length, lower }) => `[${lower}:${lower + length - 1}]`).join('');
  return joinArray(items, isPlain ? null : bounds);
}
