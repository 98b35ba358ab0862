import { descriptionOf, type ScalarType, type SqlType, typeName } from '@colonnade/catalog';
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

export const isPreferred = (type: SqlType): boolean => descriptionOf(type).preferred === true;
export const categoryOf = (type: SqlType): string => descriptionOf(type).category;

export const elementOf = (type: SqlType): ScalarType => (type.kind === 'array' ? type.element : type);

/** Whether the text of its values is in the session's zone. */
export function isZoned(type: SqlType): boolean {
  return elementOf(type).kind === 'timestamptz' || descriptionOf(elementOf(type)).zoned === 'text';
}

/** Whether a cast to it may take today's offset of the session's zone. */
export const takesToday = (type: SqlType): boolean => descriptionOf(elementOf(type)).zoned === 'today';

export function arrayOf(element: SqlType): SqlType {
  if (element.kind === 'array') {
    if (element.domain) throw unsupported(`an array of ${element.domain}`);
    throw new ColonnadeError('42704', `could not find array type for data type ${typeName(element)}`);
  }
  if (element.domain?.startsWith('reg')) throw unsupported(`an array of ${element.domain}`);
  if (descriptionOf(element).opaque && descriptionOf(element).arrayOid === 0)
    throw unsupported(`an array of ${typeName(element)}`);
  return { kind: 'array', element };
}

export const baseType = (type: SqlType): SqlType => descriptionOf(type).type;

export const sameBase = (a: SqlType, b: SqlType): boolean => descriptionOf(a).oid === descriptionOf(b).oid;

export const baseName = (type: SqlType): string => typeName(baseType(type));

export const isComparable = (type: SqlType): boolean => descriptionOf(type).equality !== 'none';

export function checkComparable(type: SqlType, use: 'equality' | 'ordering'): void {
  if (isComparable(type)) return;
  if (descriptionOf(type).opaque) throw unsupported(`comparing values of type ${typeName(type)}`);
  throw new ColonnadeError('42883', `could not identify an ${use} operator for type ${typeName(type)}`);
}
