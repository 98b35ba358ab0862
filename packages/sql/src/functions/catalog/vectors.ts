// An `int2vector` or an `oidvector` is held as a plain list. It counts from 0, and so does the array that it is cast to.
import { type SqlType, TEXT } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { call, integerLiteral, textLiteral } from '../constructors.ts';
import type { Builder } from '../definition.ts';
import { arrayOf, elementOf, isString } from '../types/categories.ts';

export function arrayOfVector(vector: Expression): Expression {
  const type = arrayOf(elementOf(vector.type));
  return call('with lower bound', [call('cast', [vector], type), integerLiteral(0)], type);
}

/** From its text, in which spaces part the numbers. */
export function readVector(build: Builder, from: Expression, to: SqlType): Expression {
  if (!isString(from.type) && from.type.kind !== 'unknown') throw unsupported(`a cast to ${to.domain}`);
  const words = build.call('regexp_split_to_array', build.cast(from, TEXT), textLiteral('\\s+'));
  return call('cast', [build.cast(build.call('array_remove', words, textLiteral('')), arrayOf(elementOf(to)))], to);
}
