import { descriptionOf } from '@colonnade/catalog';
import type { Call } from '../plan/expression.ts';
import { canFail, definitionOf, isVolatile } from './table.ts';
import { isString } from './types/categories.ts';

/** However these are nested, what they give is no longer than what they were given, or than a constant. */
const NEVER_LENGTHEN = new Set(
  'btrim case coalesce greatest least left lower ltrim md5 nullif reverse right rtrim split_part substr upper'.split(
    ' ',
  ),
);

/**
 * Whether a call could tell anything of its arguments but by its result. An error does, and so does running out of
 * memory, which `replace(replace(…))` can be made to do for chosen values alone.
 */
export function canLeak(call: Call): boolean {
  if (canFail(call) || isVolatile(call)) return true;
  if (!descriptionOf(call.type).unbounded) return false;
  if (call.name === 'cast') return call.args.some(({ type }) => descriptionOf(type).unbounded && !isString(type));
  return (
    !NEVER_LENGTHEN.has(definitionOf(call).name.replace('ascii ', '')) &&
    call.args.some(({ kind }) => kind !== 'literal')
  );
}
