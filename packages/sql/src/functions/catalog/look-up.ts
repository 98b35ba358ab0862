import { compareValues, type ScalarType, TEXT, type Value } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { call, literal, textLiteral } from '../constructors.ts';
import { type Builder, type Definition, define } from '../definition.ts';
import { isString } from '../types/categories.ts';
import { type Fact, INDEX_COLUMN_KEYS, type SystemCatalog } from './system-catalog.ts';

export const catalogOf = ({ environment }: Builder): SystemCatalog => present(environment.catalog, 'the catalog');

export type LookUpTable = ReadonlyMap<number | string, Value>;

/** The same function, which runs once for each table. The catalog gives the same table until it changes. */
export function perTable<Table extends object, T>(make: (table: Table) => T): (table: Table) => T {
  const made = new WeakMap<Table, T>();
  return (table) => {
    if (!made.has(table)) made.set(table, make(table));
    return made.get(table) as T;
  };
}

const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\t': '\\t', '\\': '\\\\' };
const escaped = (value: Value): string => String(value).replace(/[\n\t\\]/g, (character) => ESCAPES[character] ?? '');

/** As native/functions/text/look_up.h searches it. */
const linesOf = perTable((table: LookUpTable): string =>
  [...table]
    .filter(([, value]) => value !== null)
    .map(([key, value]) => [escaped(key), escaped(value)] as const)
    .sort(([a], [b]) => compareValues(a, b))
    .map(([key, value]) => `${key}\t${value}\n`)
    .join(''),
);

export const LOOK_UP: Definition = define('look up(any, text): any', {
  key: 'look up',
  internal: true,
  safe: true,
  slow: true,
  kernel: 'pg_look_up($1::VARCHAR, $2)::$T',
});

/** NULL for a key that is not in the table. The table goes into the plan as a constant, so any site can read it. */
export function lookUp(table: LookUpTable, key: Expression, type: ScalarType): Expression {
  if (key.kind !== 'literal') return call(LOOK_UP.key, [key, textLiteral(linesOf(table))], type);
  const value = key.value === null ? null : table.get(isString(key.type) ? String(key.value) : Number(key.value));
  return literal(type, value ?? null);
}

export function factOf(build: Builder, fact: Fact, oid: Expression, type: ScalarType = TEXT): Expression {
  return lookUp(catalogOf(build).facts(fact), oid, type);
}

const keysByName = perTable(
  (names: ReadonlyMap<number, Value>): LookUpTable =>
    new Map([...names].map(([key, name]) => [`${Math.floor(key / INDEX_COLUMN_KEYS)} ${name}`, BigInt(key)])),
);

/** From a table's OID, a space and a column's name, to that column's `indexColumnKey`. */
export const columnKeysByName = (build: Builder): LookUpTable => keysByName(catalogOf(build).facts('column name'));
