// Text under a locale is ordered by a key. That is text too, which sorts by code point and ends with the value.
import { type Collation, type SqlType, TEXT, typeName } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { call, textLiteral } from '../constructors.ts';
import type { Environment } from '../environment.ts';
import { arrayOf, elementOf, isString, lacksLength } from './categories.ts';
import { collationOf, localeInUse } from './collation.ts';

const KEY: SqlType = { ...TEXT, collation: 'C' };

/** The locale by which values of the type are ordered, if any. */
export function orderingLocale(
  type: SqlType,
  mark: Collation | undefined,
  environment: Environment,
): string | undefined {
  const element = elementOf(type);
  if (isString(element)) return element.domain === '"char"' ? undefined : localeInUse(mark, environment);
  if (element.kind === 'citext') return localeInUse(mark, environment);
  if (
    element.kind === 'row' &&
    element.parts?.some(({ type: own }) => orderingLocale(own, collationOf(own), environment))
  )
    throw unsupported('ordering rows that have a field whose collation is that of a locale');
  if (element.kind === 'jsonb' && localeInUse(undefined, environment))
    throw unsupported('ordering jsonb in a database whose collation is that of a locale');
  return undefined;
}

export function collationKey(value: Expression, locale: string): Expression {
  const { type } = value;
  if (type.kind === 'citext')
    return collationKey(call('lower(text): text', [call('cast', [value], TEXT)], TEXT), locale);
  if (!isString(elementOf(type))) throw unsupported(`ordering ${typeName(type)} by a locale`);
  return call('collation key', [value, textLiteral(locale)], type.kind === 'array' ? arrayOf(KEY) : KEY);
}

export function valueOfKey(key: Expression, type: SqlType): Expression {
  if (elementOf(type).kind === 'citext' || lacksLength(type))
    throw unsupported(`choosing among values of type ${typeName(type)} by a locale`, { hint: 'Cast them to text.' });
  return call('value of collation key', [key], type);
}
