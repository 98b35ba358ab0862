import { BIGINT, type ScalarType, TEXT, type Value } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { literal, textLiteral } from '../constructors.ts';
import type { Builder } from '../definition.ts';
import { arrayOf, isString } from '../types/categories.ts';
import type { Fact, SystemCatalog } from './system-catalog.ts';

export const catalogOf = ({ environment }: Builder): SystemCatalog => present(environment.catalog, 'the catalog');

/** NULL for a key that is not in the table. The table goes into the plan as two constants, so any site can read it. */
export function lookUp(
  build: Builder,
  table: ReadonlyMap<number | string, Value>,
  key: Expression,
  type: ScalarType,
): Expression {
  const byText = isString(key.type);
  if (key.kind === 'literal') {
    return literal(
      type,
      key.value === null ? null : (table.get(byText ? String(key.value) : Number(key.value)) ?? null),
    );
  }
  const position = build.call('array_position', constantArray(build, [...table.keys()], byText ? TEXT : BIGINT), key);
  return build.call('subscript', constantArray(build, [...table.values()], type), position);
}

export function factOf(build: Builder, fact: Fact, oid: Expression, type: ScalarType = TEXT): Expression {
  return lookUp(build, catalogOf(build).facts(fact), oid, type);
}

/** One literal, however long the array is. */
function constantArray(build: Builder, values: readonly Value[], element: ScalarType): Expression {
  const items = values.map((value) => (value === null ? 'NULL' : `"${String(value).replace(/["\\]/g, '\\$&')}"`));
  return build.cast(textLiteral(`{${items.join(',')}}`), arrayOf(element));
}
