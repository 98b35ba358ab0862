// Reading and replacing an element or a slice of an array.
import { BIGINT, INTEGER, ONE_CHAR, type SqlType, typeName } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Expression } from '../plan/expression.ts';
import { call, integerLiteral, literal } from './constructors.ts';
import type { Environment } from './environment.ts';
import { NO_BOUND } from './library/array-parts.ts';
import { builderFor, coerce } from './resolve.ts';
import { arrayOf } from './types/categories.ts';
import { collated, collationOf } from './types/collation.ts';
import { canCoerce } from './types/conversions.ts';

const MAX_DIMENSIONS = 6;

/** What is written between one pair of brackets. Without a colon, that is `upper`. */
export interface Subscript {
  readonly isSlice: boolean;
  readonly lower?: Expression | undefined;
  readonly upper?: Expression | undefined;
}

/** With one slice among the subscripts, all are slices. */
export function typeOfPart(array: SqlType, subscripts: readonly Pick<Subscript, 'isSlice'>[]): SqlType {
  if (array.kind !== 'array') {
    const message = `cannot subscript type ${typeName(array)} because it does not support subscripting`;
    throw new ColonnadeError(array.kind === 'opaque' || array.domain === 'name' ? '0A000' : '42804', message);
  }
  if (subscripts.length > MAX_DIMENSIONS) {
    const message = `number of array dimensions (${subscripts.length}) exceeds the maximum allowed (${MAX_DIMENSIONS})`;
    throw new ColonnadeError('54000', message);
  }
  return subscripts.some(({ isSlice }) => isSlice) ? arrayOf(array.element) : array.element;
}

/** One for each subscript, or for slices two. */
function boundsOf(subscripts: readonly Subscript[], environment: Environment): Expression[] {
  const bound = (value: Expression | undefined): Expression => {
    if (!value) return literal(BIGINT, NO_BOUND);
    if (canCoerce(value.type, INTEGER, 'assignment')) return coerce(value, INTEGER, 'assignment', environment);
    throw new ColonnadeError('42804', 'array subscript must have type integer');
  };
  if (!subscripts.some(({ isSlice }) => isSlice)) return subscripts.map(({ upper }) => bound(upper));
  return subscripts.flatMap(({ isSlice, lower, upper }) => [isSlice ? bound(lower) : integerLiteral(1), bound(upper)]);
}

/** A name counts from 0. PostgreSQL would give one byte of a character outside ASCII. */
function characterOfName(name: Expression, position: Expression, environment: Environment): Expression {
  const build = builderFor(environment);
  const one = integerLiteral(1);
  return call('cast', [build.call('substr', name, build.call('+', position, one), one)], ONE_CHAR);
}

export function partOfArray(array: Expression, subscripts: readonly Subscript[], environment: Environment): Expression {
  const [only, another] = subscripts;
  if (array.type.domain === 'name' && only && !only.isSlice && !another)
    return characterOfName(array, present(boundsOf(subscripts, environment)[0]), environment);
  const type = typeOfPart(array.type, subscripts);
  const whole = array.type.kind === 'array' && array.type.domain ? arrayOf(array.type.element) : array.type;
  const args = [coerce(array, whole, 'implicit', environment), ...boundsOf(subscripts, environment)];
  return collated(call(type.kind === 'array' ? 'slice array' : 'subscript array', args, type), collationOf(array.type));
}

/** The value has the type of the part. */
export function withPartOfArray(
  array: Expression,
  subscripts: readonly Subscript[],
  value: Expression,
  environment: Environment,
): Expression {
  const name = typeOfPart(array.type, subscripts).kind === 'array' ? 'with slice' : 'with element';
  if (array.type.domain) throw new ColonnadeError('42846', `cannot cast an array to ${array.type.domain}`);
  return call(name, [array, value, ...boundsOf(subscripts, environment)], array.type);
}
