import { descriptionOf, type ScalarType, type SqlType, TEXT, typeName } from '@colonnade/catalog';
import type { Call } from '../../plan/expression.ts';
import { mappedSql } from '../array-sql.ts';
import { argumentType, type Behaviour, type Definition, define, type Template } from '../definition.ts';
import {
  baseType,
  elementOf,
  isExact,
  isFloat,
  isInteger,
  isString,
  isZoned,
  sameBase,
  takesToday,
} from '../types/categories.ts';
import { declaredCast } from '../types/conversions.ts';
import { holdsEvery } from '../types/decimal-size.ts';
import { fromNumeric, kernelType, toDecimal } from '../types/kernel-type.ts';
import { needsKey, type Use } from '../types/keys.ts';

export function dependsOnZone(from: SqlType, to: SqlType): boolean {
  return isZoned(from) !== isZoned(to) || (takesToday(to) && !takesToday(from));
}

/** Applies a conversion to each element of an array, or to a scalar itself. It gives a `result`, or else text or bytes. */
export function eachElement(sql: string, type: SqlType, convert: (sql: string) => string, result?: SqlType): Template {
  if (type.kind !== 'array') return convert(sql);
  const converted = convert('e');
  return converted === 'e' ? sql : mappedSql(sql, converted, result);
}

/** A codec's parameters may be users' text, which a template never holds as it is. */
function codecSql(codec: string): Template {
  return /^[\w:]+$/.test(codec) ? `'${codec}'` : `decode(unhex('${Buffer.from(codec).toString('hex')}'))`;
}

/** PostgreSQL's output text. The time zone, here and below, is the call's second argument. */
export function outputSql(sql: string, type: SqlType): Template {
  if (type.kind === 'array') return `pg_array_text(${eachElement(sql, type, (item) => outputSql(item, type.element))})`;
  if (type.kind === 'char' && type.length !== undefined) return `pg_rpad(${sql}, ${type.length}, ' ')`;
  const { output, codec } = descriptionOf(type);
  if (output) return output(sql);
  if (codec) return `pg_codec_write(${sql}, ${codecSql(codec)})`;
  return type.kind === 'timestamptz' ? `pg_text(${sql}, $2)` : `pg_text(${sql})`;
}

function toStringSql(sql: string, from: SqlType, to: ScalarType, truncate: boolean): Template {
  const text = isString(from) ? sql : (declaredCast(baseType(from), TEXT)?.sql?.(sql) ?? outputSql(sql, from));
  const limit = 'length' in to ? to.length : undefined;
  const fits = limit === undefined || ('length' in from && from.length !== undefined && from.length <= limit);
  const fitted = truncate ? `pg_left(${text}, ${limit})` : `pg_fit_length(${text}, ${limit}, '${typeName(to)}')`;
  const cut = fits ? text : fitted;
  return to.kind === 'char' && !(fits && from.kind === 'char') ? `pg_rtrim(${cut}, ' ')` : cut;
}

function inputSql(sql: string, to: ScalarType): Template {
  const { input, codec } = descriptionOf(to);
  if (input) return input(sql);
  if (codec) return `pg_codec_read(${sql}, ${codecSql(codec)})`;
  if (to.kind === 'decimal') return toDecimal('pg_read_decimal', sql, to);
  return to.kind === 'timestamptz' ? `pg_read_timestamptz(${sql}, $2)` : `pg_read_${to.kind}(${sql})`;
}

function isWidening(from: SqlType, to: SqlType): boolean {
  if (isFloat(to)) return isInteger(from) || from.kind === 'real';
  return isExact(from) && to.kind !== 'numeric' && isExact(to) && holdsEvery(from, to);
}

function valueSql(sql: string, from: ScalarType, to: ScalarType): Template {
  const declared = sameBase(from, to) ? undefined : declaredCast(baseType(from), baseType(to))?.sql;
  if (declared) return fromNumeric(declared(sql), to);
  if (isString(from)) return inputSql(sql, to);
  if (from.kind === to.kind && to.kind !== 'decimal') return sql;
  if (isWidening(from, to) || from.kind === 'boolean' || to.kind === 'boolean') return `${sql}::${kernelType(to)}`;
  if (to.kind === 'decimal') return toDecimal('pg_to_decimal', sql, to);
  if (isFloat(from) && to.kind !== 'numeric') return `pg_float_to_${to.kind}(${sql}::DOUBLE)`;
  if (from.kind === 'timestamptz') return valueSql(`pg_timezone($2, ${sql})`, { kind: 'timestamp' }, to);
  if (to.kind === 'timestamptz') return `pg_timezone($2, ${valueSql(sql, from, { kind: 'timestamp' })})`;
  return `pg_to_${to.kind}(${sql})`;
}

export function castSql(sql: string, from: SqlType, to: SqlType, truncate = true): Template {
  if (to.kind === 'array') {
    const [list, source] = from.kind === 'array' ? [sql, from.element] : [`pg_read_array(${sql})`, from];
    return eachElement(list, to, (item) => castSql(item, source, to.element, truncate), to);
  }
  if (isString(to) || from.kind === 'array') return toStringSql(sql, from, to, truncate);
  const value = valueSql(sql, from, to);
  const rounds = to.kind !== 'decimal' && 'precision' in to && to.precision !== undefined;
  return rounds ? `pg_round_seconds(${value}, ${to.precision})` : value;
}

function conversion(key: string, truncate: boolean, behaviour: Behaviour): Definition {
  const sql = (call: Call): Template => castSql('$1', argumentType(call, 0), call.type, truncate);
  return define(`${key}(any): any`, { key, internal: true, kernel: sql, formula: sql, ...behaviour });
}

function castIsSafe(call: Call): boolean {
  const [from, to] = [argumentType(call, 0), call.type];
  return isString(to) || isWidening(from, to) || (isFloat(to) && from.kind === 'decimal');
}

function publicCastInZone(call: Call): Template | undefined {
  const [from, to] = [argumentType(call, 0), call.type];
  if ([from, to].some((type) => type.kind === 'array' || isString(type) || takesToday(type))) return undefined;
  return `"timezone"($2, $1${from.kind === 'date' ? '::timestamp' : ''})::$T`;
}

/** What is compared in place of the value, which may be the value itself. */
export function keySql(sql: string, type: SqlType, use: Use): Template {
  if (!needsKey(type, use)) return sql;
  const { key, codec = '' } = descriptionOf(elementOf(type));
  return eachElement(
    sql,
    type,
    typeof key === 'function' ? key : (item) => `pg_codec_key(${item}, ${codecSql(codec)})`,
  );
}

const firstKey = (call: Call): Template => keySql('$1', argumentType(call, 0), 'ordering');

/** Of an array's elements. The first of those that are equal is chosen. */
function extremeByKey(name: string, extreme: string): Definition {
  const kernel = (call: Call): Template =>
    `list_extract($1, list_position(${firstKey(call)}, list_${extreme}(${firstKey(call)})))`;
  return define(`${name} by key(any): any`, { key: `${name} by key`, internal: true, safe: true, kernel });
}

export const CASTS: readonly Definition[] = [
  define('comparison key(any): any', { key: 'comparison key', internal: true, safe: true, kernel: firstKey }),
  extremeByKey('greatest', 'max'),
  extremeByKey('least', 'min'),
  define('nullif by key(any, any): any', {
    key: 'nullif by key',
    internal: true,
    safe: true,
    takesNull: true,
    kernel: (call) => `(CASE WHEN ${firstKey(call)} = ${keySql('$2', call.type, 'equality')} THEN NULL ELSE $1 END)`,
  }),
  conversion('cast', true, { colonnade: '$1::$T', safe: castIsSafe, postgres: 'same', clickhouse: 'cast' }),
  conversion('cast in zone', true, { colonnade: publicCastInZone, postgres: 'same', clickhouse: 'cast in zone' }),
  conversion('fit length', false, {}),
];
