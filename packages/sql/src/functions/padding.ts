// A `char` of no length is held without its padding. Where that could not be given back, it is refused.
import { type SqlType, TEXT } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import type { Call, Expression } from '../plan/expression.ts';
import { call } from './constructors.ts';
import { LOST_PADDING } from './library/output.ts';
import { elementOf, lacksLength } from './types/categories.ts';

/** The padded text, or array of texts, as a value of `type`. It fails if there is any padding. */
export const unpadded = (text: Expression, type: SqlType): Call => call('unpadded', [text], type);

const MADE_OF_PARTS = ['array', 'array of arrays', 'with bounds'];

/** For a value that is to be stored. Arrays that have to be computed are left to the planner. */
export function refusingPadding(value: Expression): Expression {
  if (!lacksLength(elementOf(value.type))) return value;
  if (value.kind === 'literal') {
    if (value.padded?.endsWith(' ')) throw unsupported(LOST_PADDING, { hint: 'Use text, or char(n).' });
    return value;
  }
  if (value.type.kind !== 'array') return unpadded(call('output', [value], TEXT), value.type);
  return value.kind === 'call' && MADE_OF_PARTS.includes(value.name)
    ? { ...value, args: value.args.map(refusingPadding) }
    : value;
}
