// How a column's declared type must relate to the one that it has at its source.
import { descriptionOf, portableType, type SqlType, sameType } from '@colonnade/catalog';
import { elementOf, holdsEvery, isExact, isInteger, isString } from '@colonnade/sql';

export const isMoment = ({ kind }: SqlType): boolean => kind === 'timestamp' || kind === 'timestamptz';

/** Whether every value of `from` is the same value in `to`. */
export function widens(from: SqlType, to: SqlType): boolean {
  switch (to.kind) {
    case 'integer':
    case 'bigint':
      return isInteger(from) && holdsEvery(from, to);
    case 'decimal':
      return holdsEvery(from, to);
    case 'numeric':
      return isExact(from);
    case 'double':
      return from.kind === 'real' || from.kind === 'double';
    case 'text':
      return from.kind === 'text' || from.kind === 'varchar';
    case 'varchar':
    case 'char': {
      if (from.kind === 'text') return to.kind === 'varchar' && to.length === undefined;
      // A `char` of no length would not give the padding back.
      if (to.kind === 'char' && to.length === undefined) return sameType(from, to);
      return from.kind === to.kind && (from.length ?? Infinity) <= (to.length ?? Infinity);
    }
    default:
      return sameType(from, to);
  }
}

/** Whether a cast gives what reading the value's text as `to` would: the same value, one rounded to fit, or an error. */
export function castsExactly(from: SqlType, to: SqlType): boolean {
  if (from.kind === 'array' && to.kind === 'array') return castsExactly(from.element, to.element);
  if (isExact(from) && isExact(to))
    return isInteger(from) || !isInteger(to) || (from.kind === 'decimal' && from.scale === 0);
  return widens(from, to) || (from.kind === to.kind && !isString(to));
}

/** SQL for a column's text as its type prints it. A cast would trim a `char`, and respell a `boolean` or an `inet`. */
export const ownText = (column: string): string =>
  `(CASE WHEN ${column} IS NOT DISTINCT FROM NULL THEN NULL ELSE concat(${column}) END)`;

/** Whether it is a type of another Colonnade's catalog, of which we know only the name. */
export const isTheirOwn = (type: SqlType): boolean => descriptionOf(elementOf(type)).oid === 0;

/** Whether such a type may be declared as `to`, which then reads its text. */
export function standsFor(to: SqlType, from: SqlType): boolean {
  return isTheirOwn(from) && sameType(portableType(from), portableType(to));
}
