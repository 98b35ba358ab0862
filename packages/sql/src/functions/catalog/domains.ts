// Where the catalogs' types behave otherwise than the kinds that hold them.

import { INTEGER, isVector, type SqlType, TEXT, typeName } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { call, integerLiteral, not, raise, textLiteral } from '../constructors.ts';
import type { Builder } from '../definition.ts';
import { folded } from '../fold.ts';
import { isString } from '../types/categories.ts';
import { nameOfObject, oidOfObject, printsAsName } from './object-names.ts';
import { arrayOfVector, readVector } from './vectors.ts';

const NAME_BYTES = 63;
const ZERO = integerLiteral(0);

const retyped = (value: Expression, type: SqlType): Expression => folded(call('cast', [value], type));

/** A client is sent text for a type whose text is not that of its kind. Drivers parse a vector by its type's name. */
export function presentedType(type: SqlType): SqlType {
  if (type.domain && isVector(type)) return { kind: 'text', domain: type.domain };
  return printsAsName(type.domain) || type.domain === 'record' || type.domain === 'pg_lsn' ? TEXT : type;
}

/** Undefined where the cast between the kinds is right. */
export function castDomain(build: Builder, from: Expression, to: SqlType): Expression | undefined {
  const text = isString(to) ? textOf(build, from) : undefined;
  if (text) return build.cast(text, to);
  if (from.type.domain === '"char"' && !isString(to)) throw unsupported('a cast from "char" to other than text');
  if (!to.domain) return isVector(from.type) ? build.cast(arrayOfVector(from), to) : undefined;
  if (printsAsName(to.domain) && (isString(from.type) || from.type.kind === 'unknown')) {
    return retyped(oidOfObject(build, to.domain, build.cast(from, TEXT)), to);
  }
  if (to.kind === 'array') return readVector(build, from, to);
  if (to.kind === 'integer') return retyped(from.type.domain ? from : unsigned(build, from), to);
  if (to.domain === '"char"' && !isString(from.type) && from.type.kind !== 'unknown')
    return retyped(charOfNumber(build, from), to);
  const whole = build.cast(from, TEXT);
  if (to.domain === 'name') return retyped(build.call('left_bytes', whole, integerLiteral(NAME_BYTES)), to);
  return retyped(to.domain === '"char"' ? firstByte(build, whole) : whole, to);
}

const outsideAscii = (): Expression => raise('0A000', 'a "char" outside ASCII is not supported', TEXT);

/** A backslash and three octal digits are one byte. PostgreSQL would keep a part of a longer character, which is not text. */
function firstByte(build: Builder, text: Expression): Expression {
  const first = build.cast(text, { kind: 'varchar', length: 1 });
  if (text.kind === 'literal' && /^(?:[ -[\]-~]|$)/.test(String(text.value))) return first;
  const isEscape = build.call('~', text, textLiteral('^\\\\[0-7]{3}$'));
  const digit = (position: number, mask: number, weight: number): Expression => {
    const code = build.call('ascii', build.call('substr', text, integerLiteral(position)));
    return build.call('*', build.call('&', code, integerLiteral(mask)), integerLiteral(weight));
  };
  const octal = build.call('+', digit(2, 3, 64), build.call('+', digit(3, 7, 8), digit(4, 7, 1)));
  return charOfCode(build, build.call('case', isEscape, octal, build.call('ascii', text)));
}

function charOfNumber(build: Builder, number: Expression): Expression {
  if (number.type.kind !== 'integer')
    throw new ColonnadeError('42846', `cannot cast type ${typeName(number.type)} to "char"`);
  const fits = build.call('=', build.call('>>', build.call('+', number, integerLiteral(128)), integerLiteral(8)), ZERO);
  const overflow = raise('22003', '"char" out of range', TEXT);
  return build.call('case', not(fits), overflow, charOfCode(build, build.call('&', number, integerLiteral(255))));
}

function charOfCode(build: Builder, code: Expression): Expression {
  const [isZero, isHigh] = [build.call('=', code, ZERO), build.call('>', code, integerLiteral(127))];
  return build.call('case', isZero, textLiteral(''), isHigh, outsideAscii(), build.call('chr', code));
}

function textOf(build: Builder, value: Expression): Expression | undefined {
  const { domain, kind } = value.type;
  if (printsAsName(domain)) return nameOfObject(build, domain, value);
  if (kind !== 'array' || !domain) return undefined;
  const joined = (separator: string): Expression => build.call('array_to_string', value, textLiteral(separator));
  if (isVector(value.type)) return joined(' ');
  return build.call('||', build.call('||', textLiteral('('), joined(',')), textLiteral(')'));
}

/** PostgreSQL would wrap a negative number around, to an OID above those that an integer holds. */
function unsigned(build: Builder, number: Expression): Expression {
  const value = build.cast(number, INTEGER);
  if (value.kind === 'literal' && Number(value.value) >= 0) return value;
  const negative = build.call('<', value, integerLiteral(0));
  return build.call('case', negative, raise('22003', 'OID out of range', INTEGER), value);
}
