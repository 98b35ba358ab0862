import { type ScalarType, type SqlType, typeName } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';

const among =
  (...kinds: SqlType['kind'][]) =>
  (type: SqlType): boolean =>
    kinds.includes(type.kind);

export const isInteger = among('smallint', 'integer', 'bigint');
export const isExact = among('smallint', 'integer', 'bigint', 'decimal', 'numeric');
export const isFloat = among('real', 'double');
export const isString = among('text', 'varchar', 'char');
/** A `char` of no length, as where lengths mix. */
export const lacksLength = (type: SqlType): boolean => type.kind === 'char' && type.length === undefined;
export const isDatetime = among('date', 'timestamp', 'timestamptz');
export const isNumber = (type: SqlType): boolean => isExact(type) || isFloat(type);

/** What PostgreSQL converts towards when it has a choice within a category. */
export const isPreferred = among('boolean', 'double', 'text', 'timestamptz', 'interval');

export function categoryOf(type: SqlType): string {
  return isNumber(type) ? 'number' : isString(type) ? 'string' : isDatetime(type) ? 'datetime' : type.kind;
}

export const elementOf = (type: SqlType): ScalarType => (type.kind === 'array' ? type.element : type);

export function arrayOf(element: SqlType): SqlType {
  if (element.kind === 'array') throw unsupported('an array of more than one dimension');
  if (element.domain?.startsWith('reg')) throw unsupported(`an array of ${element.domain}`);
  return { kind: 'array', element };
}

/** The type without its length, precision or scale: what PostgreSQL resolves overloads by. */
export function baseType(type: SqlType): SqlType {
  if (type.kind === 'array') return { kind: 'array', element: elementOf(baseType(type.element)) };
  return { kind: type.kind === 'decimal' ? 'numeric' : type.kind };
}

export function sameBase(a: SqlType, b: SqlType): boolean {
  return a.kind === 'array' && b.kind === 'array'
    ? sameBase(a.element, b.element)
    : baseType(a).kind === baseType(b).kind;
}

export const baseName = (type: SqlType): string => typeName(baseType(type));

export function checkComparable(type: SqlType, use: 'equality' | 'ordering'): void {
  if (elementOf(type).kind !== 'json') return;
  throw new ColonnadeError('42883', `could not identify an ${use} operator for type ${typeName(type)}`);
}
