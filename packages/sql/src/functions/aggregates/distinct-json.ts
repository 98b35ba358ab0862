// `json_agg` and `jsonb_agg` with DISTINCT, by way of `array_agg`.
import { TEXT } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import type { Builder } from '../definition.ts';
import { dependsOnZone } from '../library/casts.ts';
import { elementOf } from '../types/categories.ts';

/** A value whose JSON depends on the zone is converted before it is collected, which is too early for DISTINCT. */
export const isCollectedAsArray = (name: string, [value, other]: readonly Expression[]): boolean =>
  (name === 'json_agg' || name === 'jsonb_agg') &&
  value !== undefined &&
  other === undefined &&
  value.type.kind !== 'array' &&
  dependsOnZone(value.type, TEXT);

/** What `json_agg` or `jsonb_agg` gives for the values that `array_agg` has collected. */
export function documentOfArray(name: string, array: Expression, build: Builder): Expression {
  if (name === 'jsonb_agg') return build.call('to_jsonb', array);
  const ownLines = elementOf(array.type).kind === 'row';
  return build.call(ownLines ? 'json of lines' : 'json of items', build.call('element documents', array));
}
