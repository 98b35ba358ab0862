import { BUILTIN_TYPES, MAX_DECIMAL_PRECISION, type ScalarType, type SqlType } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { TypeName } from 'libpg-query';
import { arrayOf } from '../functions/types/categories.ts';
import { isPostgresType } from '../postgres/lacking.ts';
import { parseTree } from './grammar.ts';
import { withoutPosition } from './position.ts';
import { bodyIf, builtinName, integerOf, refuseClauses } from './tree.ts';

/** By their names in PostgreSQL's catalog, into which the grammar turns the standard's. */
const TYPES = new Map<string, ScalarType>(
  BUILTIN_TYPES.flatMap(({ name, type }) => (type.kind === 'array' || type.kind === 'unknown' ? [] : [[name, type]])),
);

const SERIAL = /^(smallserial|bigserial|serial[248]?)$/;

const MAX_LENGTH = 10_485_760;
const MAX_TIME_PRECISION = 6;

export function typeNamed(name: string): ScalarType | undefined {
  return TYPES.get(name);
}

/** Clients name the same few types with every statement's parameters. */
const parsed = new Map<string, SqlType>();
const MOST_PARSED = 100;
const LONGEST_KEPT = 100;

export function parseTypeName(text: string): SqlType {
  const type = parsed.get(text) ?? readTypeName(text);
  if (parsed.size >= MOST_PARSED) parsed.clear();
  if (text.length <= LONGEST_KEPT) parsed.set(text, type);
  return type;
}

function readTypeName(text: string): SqlType {
  return withoutPosition(() => {
    const { targetList = [], op, limitOption, ...rest } = bodyIf(parseTree(`SELECT NULL::${text}`), 'SelectStmt') ?? {};
    const target = bodyIf(targetList[0], 'ResTarget');
    const cast = bodyIf(target?.val, 'TypeCast');
    if (!bodyIf(cast?.arg, 'A_Const') || target?.name || targetList.length > 1 || Object.keys(rest).length > 0) {
      throw new ColonnadeError('42601', `invalid type name "${text}"`);
    }
    return typeOf(present(cast?.typeName));
  });
}

export function typeOf(name: TypeName): SqlType {
  const dimensions = name.arrayBounds?.length ?? 0;
  refuseClauses({ SETOF: name.setof, 'an array of more than one dimension': dimensions > 1 });
  const modifiers = (name.typmods ?? []).map((modifier) => {
    const value = integerOf(modifier);
    if (value === undefined) throw new ColonnadeError('42601', 'type modifiers must be integer constants');
    return value;
  });
  const base = baseType(builtinName(name.names));
  const element = modifiers.length === 0 ? base : modified(base, modifiers);
  return dimensions === 0 ? element : arrayOf(element);
}

function baseType(name: string): ScalarType {
  const type = TYPES.get(name);
  if (type) return type;
  if (isPostgresType(name) || SERIAL.test(name)) throw unsupported(`type "${name}"`);
  throw new ColonnadeError('42704', `type "${name}" does not exist`);
}

function modified(type: ScalarType, modifiers: readonly number[]): ScalarType {
  const [first = 0, second = 0] = modifiers;
  if (modifiers.length > (type.kind === 'numeric' ? 2 : 1) && type.kind !== 'interval') {
    throw new ColonnadeError('22023', 'invalid type modifier');
  }
  switch (type.kind) {
    case 'numeric':
      return decimalType(first, second);
    case 'varchar':
    case 'char':
      if (first >= 1 && first <= MAX_LENGTH) return { kind: type.kind, length: first };
      throw new ColonnadeError('22023', `length for type ${type.kind} must be between 1 and ${MAX_LENGTH}`);
    case 'time':
    case 'timetz':
    case 'timestamp':
    case 'timestamptz':
      if (first < 0) throw new ColonnadeError('22023', `precision for type ${type.kind} must not be negative`);
      return { kind: type.kind, precision: Math.min(first, MAX_TIME_PRECISION) };
    case 'interval':
      throw unsupported('an interval type with fields or a precision, other than in a literal,');
    default:
      throw new ColonnadeError('42601', `type modifier is not allowed for type "${type.kind}"`);
  }
}

function decimalType(precision: number, scale: number): ScalarType {
  if (precision < 1 || precision > 1000) {
    throw new ColonnadeError('22023', `NUMERIC precision ${precision} must be between 1 and ${MAX_DECIMAL_PRECISION}`);
  }
  refuseClauses({
    [`a NUMERIC precision above ${MAX_DECIMAL_PRECISION}`]: precision > MAX_DECIMAL_PRECISION,
    'a NUMERIC scale below 0 or above the precision': scale < 0 || scale > precision,
  });
  return { kind: 'decimal', precision, scale };
}
