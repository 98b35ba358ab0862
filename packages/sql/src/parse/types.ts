import {
  CAST_ONLY_TYPES,
  definitionIdOf,
  descriptionOf,
  INT2VECTOR,
  MAX_DECIMAL_PRECISION,
  NAMED_TYPES,
  OIDVECTOR,
  postgresType,
  RECORD,
  rowIn,
  type ScalarType,
  type SqlType,
  typeName,
  UNKNOWN,
} from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { CollateClause, TypeName } from 'libpg-query';
import { arrayOf, elementOf } from '../functions/types/categories.ts';
import { isPostgresType } from '../postgres/lacking.ts';
import type { DefinedName } from '../statement/names.ts';
import { readCollation } from './collation.ts';
import { type DeclaredType, resolveType, type TypeCatalog, typeWithOid } from './defined-types.ts';
import { parseTree } from './grammar.ts';
import { tableNameOfParts } from './names.ts';
import { at, positionOfLocation, withoutPosition } from './position.ts';
import { bodyIf, builtinName, integerOf, refuseClauses, stringsOf } from './tree.ts';

/** By their names in PostgreSQL's catalog, into which the grammar turns the standard's. */
const TYPES = new Map<string, ScalarType>(
  [...NAMED_TYPES, ...CAST_ONLY_TYPES].flatMap(({ name, type }) =>
    type.kind === 'array' || type.kind === 'unknown' ? [] : [[name, type]],
  ),
);

const VECTORS = [INT2VECTOR, OIDVECTOR];
const namesArray = (name: string): boolean => name.startsWith('_') && TYPES.has(name.slice(1));

const SERIAL = /^(smallserial|bigserial|serial[248]?)$/;

const MAX_LENGTH = 10_485_760;
const MAX_DECLARED_PRECISION = 1000;
const MAX_TIME_PRECISION = 6;

export function typeNamed(name: string): ScalarType | undefined {
  const type = TYPES.get(name);
  // These have functions of their own by the same names.
  return type && descriptionOf(type).opaque ? undefined : type;
}

/** Clients name the same few types with every statement's parameters. */
const parsed = new Map<string, SqlType>();
const MOST_PARSED = 100;
const LONGEST_KEPT = 100;

/** Without `types`, only a built-in type is found. */
export function parseTypeName(text: string, types?: TypeCatalog): SqlType {
  return parsed.get(text) ?? parseDeclaredType(text, types).type;
}

/** A type of another Colonnade's own catalog is opaque here. */
export function parseRemoteTypeName(text: string): SqlType {
  const name = parsed.has(text) ? undefined : definedName(readTypeName(text));
  if (!name) return parseTypeName(text);
  const element: ScalarType = { kind: 'opaque', name: text.replace(/\[\]$/, '') };
  return name.array ? { kind: 'array', element } : element;
}

/** How a parameter's type is named. One of the catalog's goes by its OID, which no search path changes. */
export const parameterTypeName = (type: SqlType): string =>
  definitionIdOf(type) === undefined ? typeName(type) : String(postgresType(type).oid);

export function parseDeclaredType(text: string, types?: TypeCatalog): DeclaredType {
  if (/^\d+$/.test(text) && types) return { type: typeWithOid(Number(text), types) };
  const name = readTypeName(text);
  const defined = definedName(name);
  if (defined) return resolveType(defined, types);
  const type = withoutPosition(() => typeOf(name));
  if (parsed.size >= MOST_PARSED) parsed.clear();
  if (text.length <= LONGEST_KEPT) parsed.set(text, type);
  return { type };
}

function readTypeName(text: string): TypeName {
  return withoutPosition(() => {
    const { targetList = [], op, limitOption, ...rest } = bodyIf(parseTree(`SELECT NULL::${text}`), 'SelectStmt') ?? {};
    const target = bodyIf(targetList[0], 'ResTarget');
    const cast = bodyIf(target?.val, 'TypeCast');
    if (!bodyIf(cast?.arg, 'A_Const') || target?.name || targetList.length > 1 || Object.keys(rest).length > 0) {
      throw new ColonnadeError('42601', `invalid type name "${text}"`);
    }
    return present(cast?.typeName);
  });
}

/** Whatever schema a dump puts the extension in, its type is built in here. */
function ownName({ names }: TypeName): string {
  return stringsOf(names).length === 2 && stringsOf(names)[1] === 'citext' ? 'citext' : builtinName(names);
}

/** Undefined for a name that `pg_catalog` has, since that is searched first. */
function definedName(name: TypeName, text?: string): DefinedName | undefined {
  const own = ownName(name);
  const parts = stringsOf(name.names);
  if (isBuiltinType(own) || (parts.length > 1 && parts[0] === 'pg_catalog')) return undefined;
  const dimensions = name.arrayBounds?.length ?? 0;
  refuseClauses({ SETOF: name.setof });
  const position = text === undefined ? undefined : positionOfLocation(text, name.location ?? 0);
  return { ...tableNameOfParts(parts), position, array: dimensions > 0, modified: name.typmods !== undefined };
}

export const isBuiltinType = (name: string): boolean =>
  TYPES.has(name) || namesArray(name) || isPostgresType(name) || SERIAL.test(name);

/** For a statement that is read before there is a catalog. Its type is `unknown` until the name has been looked up. */
export function writtenType(
  name: TypeName,
  text: string,
  collation?: CollateClause,
): { type: SqlType; typeName?: DefinedName } {
  return at(text, name.location, () => {
    const defined = definedName(name, text);
    const plain = defined ? UNKNOWN : typeOf(name);
    if (rowIn(plain)) throw new ColonnadeError('42P16', `a column cannot have the pseudo-type ${typeName(plain)}`);
    if (CAST_ONLY_TYPES.some((known) => known.type === elementOf(plain)))
      throw unsupported(`a column of type ${typeName(plain)}`);
    const type = collation ? { ...plain, collation: readCollation(collation, plain) } : plain;
    return defined ? { type, typeName: defined } : { type };
  });
}

function typeOf(name: TypeName): SqlType {
  const dimensions = name.arrayBounds?.length ?? 0;
  refuseClauses({ SETOF: name.setof });
  const modifiers = (name.typmods ?? []).map((modifier) => {
    const value = integerOf(modifier);
    if (value === undefined) throw new ColonnadeError('42601', 'type modifiers must be integer constants');
    return value;
  });
  const own = ownName(name);
  const vector = VECTORS.find(({ domain }) => domain === own);
  if (vector && modifiers.length === 0) return dimensions === 0 ? vector : arrayOf(vector);
  // The catalog's name for an array type is that of its elements after an underscore.
  const isArrayName = dimensions === 0 && namesArray(own);
  const base = baseType(isArrayName ? own.slice(1) : own);
  const element = modifiers.length === 0 ? base : modified(base, modifiers);
  return dimensions === 0 && !isArrayName ? element : arrayOf(element);
}

export function declaredType(name: TypeName, types: TypeCatalog | undefined): DeclaredType {
  const defined = definedName(name);
  return defined ? resolveType(defined, types) : { type: typeOf(name) };
}

function baseType(name: string): ScalarType {
  if (name === 'record') return RECORD;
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
      throw new ColonnadeError('42601', `type modifier is not allowed for type "${typeName(type)}"`);
  }
}

function decimalType(precision: number, scale: number): ScalarType {
  if (precision < 1 || precision > MAX_DECLARED_PRECISION) {
    throw new ColonnadeError('22023', `NUMERIC precision ${precision} must be between 1 and ${MAX_DECLARED_PRECISION}`);
  }
  refuseClauses({
    [`a NUMERIC scale above ${MAX_DECIMAL_PRECISION}`]: scale > MAX_DECIMAL_PRECISION,
    'a NUMERIC scale below 0 or above the precision': scale < 0 || scale > precision,
  });
  if (precision <= MAX_DECIMAL_PRECISION) return { kind: 'decimal', precision, scale };
  return { kind: 'decimal', precision: MAX_DECIMAL_PRECISION, scale, declared: precision };
}
