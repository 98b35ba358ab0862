// How a query of our own names a unique key's values. Those that an index computes are added to the rows as columns.

import { type Index, keyPartsOf, type StoredTable } from '@colonnade/catalog';
import {
  bindCheck,
  bindKeyPart,
  type Column,
  type Expression,
  literal,
  type Relation,
  resolveFunction,
} from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import { numberedNames } from '../queries/own-query.ts';
import { columnFinder } from '../queries/some-stored-row.ts';
import type { BindingContext } from '../session/contexts.ts';

const prefixOf = (table: StoredTable, index: Index): string =>
  `k${table.indexes.findIndex(({ name }) => name === index.name)}`;

export function keyNames(table: StoredTable, index: Index): string[] {
  return keyPartsOf(index).flatMap(({ column }, at) =>
    column === undefined ? `${prefixOf(table, index)}_${at}` : numberedNames(table, [column]),
  );
}

/**
 * A key with a NULL in it equals no other, unless its index says so. Nor does that of a row which the index leaves out.
 * IS NOT NULL would look within a composite value.
 */
export function isWholeKey(table: StoredTable, index: Index, alias = ''): string {
  const present = index.nullsNotDistinct ? [] : keyNames(table, index).map((name) => `${name} IS DISTINCT FROM NULL`);
  const tests = [...present, ...(index.where ? [prefixOf(table, index)] : [])];
  return tests.map((test) => (alias ? `${alias}.${test}` : test)).join(' AND ') || 'true';
}

/** Whether the rows of two aliases conflict. */
export function sameKey(table: StoredTable, index: Index, a: string, b: string): string {
  const equals = index.nullsNotDistinct ? 'IS NOT DISTINCT FROM' : '=';
  const covered = index.where ? [a, b].map((alias) => isWholeKey(table, index, alias)) : [];
  return [...keyNames(table, index).map((name) => `${a}.${name} ${equals} ${b}.${name}`), ...covered].join(' AND ');
}

/** The first columns of `relation` are the table's. */
export function withKeyColumns(
  context: BindingContext,
  table: StoredTable,
  indexes: readonly Index[],
  relation: Relation,
): Relation {
  const computing = indexes.filter(({ columns }) => columns.length === 0);
  if (computing.length === 0) return relation;
  const over = (columns: readonly Column[]): Computed[] =>
    computing.flatMap((index) => computedBy(context, table, index, columns));
  const added = over(table.columns.map(({ name, type }) => context.newColumn(name, type)));
  const columns = [...relation.columns, ...added.map(({ name, value }) => ({ name, type: value.type }))];
  const values = (given: readonly Column[]): Expression[] => over(given).map(({ value }) => value);
  return { kind: 'computed', schema: '', name: relation.name, columns, relation, values };
}

interface Computed {
  readonly name: string;
  readonly value: Expression;
}

function computedBy(context: BindingContext, table: StoredTable, index: Index, columns: readonly Column[]): Computed[] {
  const [column, binding, prefix] = [columnFinder(table, columns), bindContext(context), prefixOf(table, index)];
  const covered = index.where && bindCheck(index.where, table, column, binding);
  const values = keyPartsOf(index).flatMap((part, at) => {
    if (!part.expression) return [];
    const value = bindKeyPart(part, table, column, binding);
    // It may fail for a row that the index leaves out.
    const guarded = covered
      ? resolveFunction('case', [covered, value, literal(value.type, null)], context.environment)
      : value;
    return [{ name: `${prefix}_${at}`, value: guarded }];
  });
  return covered ? [...values, { name: prefix, value: covered }] : values;
}
