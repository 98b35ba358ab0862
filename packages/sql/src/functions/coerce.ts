import { DATE, descriptionOf, type SqlType, sameType, TEXT, TIMESTAMPTZ, UNKNOWN } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { Expression, Literal } from '../plan/expression.ts';
import { castDomain } from './catalog/domains.ts';
import { asDecimalLiteral, call, literal, textLiteral } from './constructors.ts';
import type { Builder } from './definition.ts';
import { folded } from './fold.ts';
import { dependsOnZone } from './library/casts.ts';
import { convertRow } from './rows/convert.ts';
import {
  arrayOf,
  baseName,
  baseType,
  categoryOf,
  elementOf,
  isDatetime,
  isString,
  lacksLength,
  takesToday,
} from './types/categories.ts';
import { type CoercionContext, canCoerce } from './types/conversions.ts';
import { sizeOf } from './types/decimal-size.ts';
import { kernelFunction } from './values/formula.ts';
import { boundsOfArray, formatValue, isLongArray, parseValue, splitArray } from './values/text.ts';
import { sessionZoneName } from './values/time-zone.ts';

export function coerceWith(from: Expression, to: SqlType, context: CoercionContext, build: Builder): Expression {
  if (sameType(from.type, to)) return from;
  if (!canCoerce(from.type, to, context)) {
    if (context === 'explicit' && descriptionOf(from.type).opaque && descriptionOf(to).opaque)
      throw unsupported(`a cast from ${baseName(from.type)} to ${baseName(to)}`);
    if (from.type.kind === 'row' && to.kind === 'row' && from.type.ofTable && to.ofTable)
      throw unsupported('a cast between the row types of two tables');
    const code = context === 'explicit' ? '42846' : '42804';
    throw new ColonnadeError(code, `cannot cast type ${baseName(from.type)} to ${baseName(to)}`);
  }
  if (from.kind === 'literal') from.onTyped?.(to);
  if (from.kind === 'literal' && from.value === null) return literal(to, null);
  const row = convertRow(from, to, context, build, coerceWith);
  if (row) return row;
  const text = textBetween(from.type, to);
  if (text)
    return coerceWith(
      coerceWith(from, text, 'explicit', build),
      to,
      context === 'explicit' || !isText(to) ? 'explicit' : 'assignment',
      build,
    );
  const special = (from.type.domain ?? to.domain) && castDomain(build, from, to);
  if (special) return special;
  if (from.kind === 'literal' && lacksLength(to) && (from.type.kind === 'unknown' || isString(from.type))) {
    const padded = from.type.kind === 'char' ? formatValue(present(from.value), from.type, 'UTC') : String(from.value);
    return { ...literal(to, parseValue(padded, { kind: 'char' }, 'UTC')), padded };
  }
  if (from.kind === 'literal' && from.type.kind === 'unknown') return readLiteral(from, to, context, build);
  if (from.kind === 'call' && from.name === 'array' && to.kind === 'array') {
    return call(
      'array',
      from.args.map((arg) => coerceWith(arg, to.element, context, build)),
      to,
    );
  }
  if (from.kind === 'call' && to.kind === 'array' && ['array of arrays', 'with bounds'].includes(from.name)) {
    const converted = from.args.map((arg) => (arg.type.kind === 'array' ? coerceWith(arg, to, context, build) : arg));
    return call(from.name, converted, to);
  }
  const target = elementOf(to);
  if (context !== 'explicit' && 'length' in target && target.length !== undefined) {
    const unbounded =
      isString(from.type) && !(to.kind === 'array') ? from : coerceWith(from, baseType(to), context, build);
    const source = elementOf(unbounded.type);
    const fits = 'length' in source && source.length !== undefined && source.length <= target.length;
    return folded(call(fits ? 'cast' : 'fit length', [unbounded], to));
  }
  if (!dependsOnZone(from.type, to)) return folded(call('cast', [from], to));
  const zone = sessionZoneName(build.environment.timeZone);
  const moment = takesToday(to) ? [literal(TIMESTAMPTZ, momentFor(to, zone, build))] : [];
  return folded(call('cast in zone', [from, textLiteral(zone), ...moment], to));
}

/** A statement that reads the clock is bound anew each time, which UTC's one offset does not call for. */
function momentFor(to: SqlType, zone: string, build: Builder): bigint {
  return takesToday(to) && zone !== 'UTC' ? build.environment.now : 0n;
}

const isText = (type: SqlType): boolean => isString(elementOf(type));

/** A string type that is not held as text converts to and from other types by way of it. */
function textBetween(from: SqlType, to: SqlType): SqlType | undefined {
  const ends = [from, to].map(elementOf);
  const isOdd = (type: SqlType): boolean => categoryOf(type) === 'S' && !isString(type);
  if (!ends.some(isOdd) || from.kind === 'unknown') return undefined;
  const text = from.kind === 'array' && to.kind === 'array' ? arrayOf(TEXT) : TEXT;
  return sameType(from, text) || sameType(to, text) ? undefined : text;
}

function readLiteral(from: Literal, to: SqlType, context: CoercionContext, build: Builder): Expression {
  const text = String(from.value);
  if (to.kind === 'array') {
    if (isLongArray(text) && !to.element.domain && !build.environment.literalZone) {
      // The cast alone would cut strings to their length.
      const read = isString(to.element) ? baseType(to) : to;
      return coerceWith(coerceWith(textLiteral(text), read, 'explicit', build), to, context, build);
    }
    const elements = splitArray(text).map((item) => coerceWith(literal(UNKNOWN, item), to.element, context, build));
    const bounds = boundsOfArray(text);
    const list = call('array', elements, to);
    return bounds === null ? list : call('with bounds', [list, textLiteral(bounds)], to);
  }
  if (categoryOf(to) === 'D' && /^[ \t-\r]*now[ \t-\r]*$/i.test(text))
    return coerceWith(literal(TIMESTAMPTZ, build.environment.now), to, 'explicit', build);
  if (context === 'implicit' && to.kind === 'decimal' && sizeOf(asDecimalLiteral(from).type).scale > to.scale) {
    throw unsupported(`an untyped "${text}" among numbers of a smaller scale`, { hint: 'Cast it to numeric.' });
  }
  const timeZone = build.environment.literalZone ?? build.environment.timeZone;
  const written = isDatetime(to) ? withDate(text, to, build) : text;
  return literal(to, parseValue(written, to, timeZone, context === 'explicit', momentFor(to, timeZone, build)));
}

const dateInZone = kernelFunction('pg_to_date(pg_timezone($2, $1))', 'TIMESTAMPTZ', 'VARCHAR');
const DAYS = ['yesterday', 'today', 'tomorrow'];
const DAY_WORD = new RegExp(`(?<![a-z])(?:${DAYS.join('|')})(?![a-z])`, 'i');

/** `today` and its kin are dates in this statement's zone, beside which a time and a zone may be written. */
function withDate(text: string, to: SqlType, build: Builder): string {
  const word = DAY_WORD.exec(text)?.[0];
  if (!word) return text;
  const today = dateInZone(build.environment.now, sessionZoneName(build.environment.timeZone));
  const date = formatValue(today + BigInt(DAYS.indexOf(word.toLowerCase()) - 1), DATE, 'UTC');
  const rest = text.replace(word, ' ');
  if (DAY_WORD.test(rest))
    throw new ColonnadeError('22007', `invalid input syntax for type ${baseName(to)}: "${text}"`);
  return `${date} ${rest}`;
}
