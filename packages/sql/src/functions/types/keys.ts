// A type whose order or equality is not that of its stored bytes is compared by a key, which is a `bytea`.
import { BYTEA, descriptionOf, type SqlType, typeName } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { elementOf } from './categories.ts';

export type Use = 'equality' | 'ordering';

export function needsKey(type: SqlType, use: Use): boolean {
  const { key, equality } = descriptionOf(elementOf(type));
  return key !== undefined && (use === 'ordering' || equality === 'loose');
}

/** What is compared in place of the value. */
export function keyed(value: Expression, use: Use): Expression {
  if (!needsKey(value.type, use)) return value;
  const type: SqlType = value.type.kind === 'array' ? { kind: 'array', element: BYTEA } : BYTEA;
  return { kind: 'call', name: 'comparison key', args: [value], type };
}

export const useOf = (operator: string): Use => (operator === '=' || operator === '<>' ? 'equality' : 'ordering');

/** For the forms that compare stored values. */
export function refuseKeyed(type: SqlType, use: Use, form: string): void {
  if (needsKey(type, use)) throw unsupported(`${form} over type ${typeName(type)}`);
}
