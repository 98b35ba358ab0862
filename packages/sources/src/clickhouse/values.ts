// How a value of each of our types is held in ClickHouse's SQL, and how it is sent back.
//
// An integer is any integer type, a boolean a UInt8, and a timestamp a DateTime whose instant is the one in UTC. A
// type that is not `held` is a String of its text, which can be passed on but not computed with.
import { descriptionOf, type ScalarType, type SqlType, TEXT } from '@colonnade/catalog';
import { elementOf, formatValue, isInteger, isString, type Literal } from '@colonnade/sql';
import { castsExactly, isMoment } from '../columns.ts';
import { cannotRead } from '../found-tables.ts';
import { quoteName, quoteText } from './names.ts';
import type { ClickHouseColumn } from './types.ts';

export interface Engine {
  /** It has Date32 and DateTime64, and its AND and OR know NULL. */
  readonly modern: boolean;
  /** Some column may hold a time that Date and DateTime cannot. */
  readonly wide: boolean;
}

export interface Term {
  readonly sql: string;
  /** The integer column that it converts. Compared with a whole number, that can use the table's key. */
  readonly integer?: string | undefined;
  /** The time that it rounds, cut to microseconds. That too can use the table's key. */
  readonly cut?: string | undefined;
}

const DAY_SECONDS = 86_400n;
export const SECOND = 1_000_000n;
/** The days that Date and DateTime hold in every time zone, and those that Date32 and DateTime64 do. */
const NARROW_DAYS = [2n, 49_671n] as const;
const WIDE_DAYS = [-16_435n, 106_650n] as const;

/** Older versions cannot read a smaller double. */
const LEAST_NORMAL = 2 ** -1022;

const HELD: Partial<Record<SqlType['kind'], string>> = {
  boolean: 'UInt8',
  smallint: 'Int64',
  integer: 'Int64',
  bigint: 'Int64',
  real: 'Float32',
  double: 'Float64',
  decimal: 'Decimal128',
  text: 'String',
  varchar: 'String',
  char: 'String',
  bytea: 'String',
  date: 'Date',
  timestamp: 'DateTime',
  timestamptz: 'DateTime',
};

export const isHeld = (type: SqlType): boolean => type.kind in HELD && !type.domain;

const isUtc = (zone: string): boolean => /^(Etc\/)?(UTC|UCT|Universal|Zulu)$/.test(zone);

function eachElement(sql: string, type: SqlType, convert: (sql: string, type: ScalarType) => string): string {
  return type.kind === 'array' ? `arrayMap(e -> ${convert('e', type.element)}, ${sql})` : convert(sql, type);
}

/** In one ClickHouse type for each of ours, as the branches of a CASE or a union and the keys of a join must be. */
export function uniform(sql: string, type: SqlType, { wide }: Engine): string {
  return eachElement(sql, type, (value, scalar) => {
    if (scalar.kind === 'decimal') return `toDecimal128(${value}, ${scalar.scale})`;
    if (isMoment(scalar)) return wide ? `toDateTime64(${value}, 6, 'UTC')` : `toDateTime(${value}, 'UTC')`;
    return scalar.kind === 'date' && wide ? `toDate32(${value})` : `to${HELD[scalar.kind] ?? 'String'}(${value})`;
  });
}

/** Older versions cannot unite a Nullable with a column that is not. */
export const nullable = (sql: string, type: SqlType): string =>
  eachElement(sql, type, (value) => `toNullable(${value})`);

/** What the kernel reads a column of the result as. Text is then checked against its type. */
export function sentType(type: SqlType): SqlType {
  if (type.kind === 'array') return { kind: 'array', element: sentType(type.element) as ScalarType };
  return isHeld(type) && !isString(type) ? type : TEXT;
}

export function sent(sql: string, type: SqlType, engine: Engine): string {
  return eachElement(sql, type, (value, scalar) => {
    const held = uniform(value, scalar, engine);
    if (scalar.kind === 'date') return `toNullable(toInt64(${engine.wide ? `toInt32(${held})` : value}))`;
    if (!isMoment(scalar)) return `toNullable(${held})`;
    return `toNullable(${engine.wide ? `toUnixTimestamp64Micro(${held})` : `toInt64(${value}) * ${SECOND}`})`;
  });
}

/** Whether the column may give a time that Date and DateTime cannot hold, as the first DateTime in New York is in 1969. */
export function isWide({ family, zone }: ClickHouseColumn, declared: SqlType, modern: boolean): boolean {
  if (family === 'DateTime') return modern && elementOf(declared).kind === 'timestamp' && !isUtc(zone);
  return family === 'Date32' || family === 'DateTime64';
}

export function columnTerm(found: ClickHouseColumn, declared: SqlType, engine: Engine): Term {
  const name = quoteName(found.name);
  const { type, family } = found;
  if (declared.kind !== 'array' && (!type || type.kind === 'array')) {
    if (declared.kind === 'text') return { sql: `toString(${name})` };
    // Only the server knows how to write a JSON, a Map or a Tuple as JSON.
    if (descriptionOf(declared).holdsJson) return { sql: `toJSONString(${name})` };
  }
  if (!type || (type.kind === 'array') !== (declared.kind === 'array')) throw cannotRead(found, declared);
  const sql = eachElement(name, declared, (value, scalar) => {
    const read = readScalar(value, found, type.kind === 'array' ? type.element : type, scalar, engine);
    if (read === undefined) throw cannotRead(found, declared);
    return read;
  });
  const converts = /^U?Int(8|16|32|64)$/.test(family) && (isInteger(declared) || declared.kind === 'decimal');
  const rounds = found.digits > 6 && declared.kind === 'timestamptz';
  return { sql, integer: converts ? name : undefined, cut: rounds ? `toDateTime64(${name}, 6, 'UTC')` : undefined };
}

function readScalar(
  sql: string,
  { family, zone, digits, labels }: ClickHouseColumn,
  from: ScalarType,
  to: ScalarType,
  engine: Engine,
): string | undefined {
  const text = family === 'String' ? sql : labels ? `transform(toInt16(${sql}), ${labels}, '')` : `toString(${sql})`;
  const own = descriptionOf(to).clickHouse;
  if (own && family !== own.family) return own.respell(text);
  if (to.kind === 'char') return `replaceRegexpOne(${text}, ' +$', '')`;
  if (isString(to) || !isHeld(to)) return text;
  if (to.kind === 'bytea')
    return family === 'String' ? sql : family === 'FixedString' ? `unhex(hex(${sql}))` : undefined;
  if (to.kind === 'boolean') return family === 'Bool' || isInteger(from) ? `(${sql} != 0)` : undefined;
  // A declared precision would have to round the fraction.
  if (family === 'DateTime64' && 'precision' in to && (to.precision ?? 6) < 6) return undefined;
  if (isMoment(to) && digits > 6) return roundedMoment(sql, digits, to.kind === 'timestamp' ? zone : 'UTC');
  if (isMoment(to))
    return isMoment(from) ? readMoment(sql, family, to.kind === 'timestamp' ? zone : 'UTC', engine) : undefined;
  if (to.kind === 'double' && isInteger(from)) return `toFloat64(${sql})`;
  if (from.kind === 'numeric' || !castsExactly(from, to)) return undefined;
  if (to.kind === 'decimal') {
    return from.kind === 'decimal' && from.scale > to.scale ? undefined : `toDecimal128(${sql}, ${to.scale})`;
  }
  if (family === 'UInt64') return `(toInt64(${sql}) + throwIf(ifNull(${sql}, 0) > 9223372036854775807))`;
  return from.kind === 'decimal' ? undefined : from.kind === to.kind || isInteger(to) ? sql : `toFloat64(${sql})`;
}

/** A timestamp without time zone is what ClickHouse shows: the time in the column's zone. */
function readMoment(sql: string, family: string, zone: string, { modern }: Engine): string {
  const local = isUtc(zone) ? sql : `toString(${sql})`;
  if (family === 'DateTime64' || (modern && local !== sql)) return `toDateTime64(${local}, 6, 'UTC')`;
  return local === sql ? sql : `toDateTime(${local}, 'UTC')`;
}

/** As PostgreSQL reads its text: the fraction is a double, whose microseconds are rounded to the nearest, or the even. */
function roundedMoment(sql: string, digits: number, zone: string): string {
  const text = `toString(${sql}, ${quoteText(zone)})`;
  const second = `toUnixTimestamp64Micro(toDateTime64(substring(${text}, 1, 19), 6, 'UTC'))`;
  const fraction = `toInt64(round(toInt64(substring(${text}, 21)) / ${10 ** digits} * ${SECOND}))`;
  return `fromUnixTimestamp64Micro(${second} + ${fraction}, 'UTC')`;
}

/** Undefined for a value that ClickHouse cannot hold. */
export function literalSql({ type, value }: Literal, { modern, wide }: Engine): string | undefined {
  if (!isHeld(type)) return undefined;
  if (value === null) {
    return `materialize(CAST(NULL AS Nullable(${type.kind === 'decimal' ? `Decimal(38, ${type.scale})` : HELD[type.kind]})))`;
  }
  if (typeof value === 'boolean') return `toUInt8(${Number(value)})`;
  if (typeof value === 'string') return type.kind === 'bytea' ? `unhex('${value}')` : quoteText(value);
  if (typeof value === 'number') {
    const isNormal = Object.is(value, 0) || (Number.isFinite(value) && Math.abs(value) >= LEAST_NORMAL);
    return isNormal ? `to${HELD[type.kind]}(${value.toExponential()})` : undefined;
  }
  const text = quoteText(formatValue(value, isMoment(type) ? { kind: 'timestamp' } : type, 'UTC'));
  if (type.kind === 'decimal') return `toDecimal128(${text}, ${type.scale})`;
  if (isInteger(type)) return String(value);
  const day = type.kind === 'date' ? value : value / (DAY_SECONDS * SECOND);
  const within = ([first, last]: readonly [bigint, bigint]): boolean => day >= first && day <= last;
  if (within(NARROW_DAYS) && type.kind === 'date') return `toDate(${text})`;
  if (within(NARROW_DAYS) && value % SECOND === 0n) return `toDateTime(${text}, 'UTC')`;
  if (!modern || !wide || !within(WIDE_DAYS)) return undefined;
  return type.kind === 'date' ? `toDate32(${text})` : `toDateTime64(${text}, 6, 'UTC')`;
}
