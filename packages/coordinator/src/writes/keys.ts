// Unique keys. A statement checks its new rows at its snapshot and claims their keys, and the leader compares claims.

import {
  type ClusterState,
  dataOf,
  evaluator,
  INTEGER,
  type Index,
  type ScalarType,
  type Segment,
  type StoredTable,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { parseValue, type Relation } from '@colonnade/sql';
import { numberedNames, numberedRelation, ownQuery } from '../queries/own-query.ts';
import { firstRow, textRows } from '../queries/run-query.ts';
import type { BindingContext, ReadContext } from '../session/contexts.ts';

/** Up to this many keys are looked up one by one, through the index, and claimed by their hashes. */
export const FEW_KEYS = 1000;

export type Key = readonly string[];

export function uniqueIndexes(table: StoredTable): Index[] {
  return table.indexes.filter(({ kind }) => kind !== 'index');
}

/** A key with a NULL in it equals no other. */
export function isWholeKey(table: StoredTable, index: Index): string {
  return numberedNames(table, index.columns)
    .map((name) => `${name} IS NOT NULL`)
    .join(' AND ');
}

export function keysIn(
  context: ReadContext,
  table: StoredTable,
  index: Index,
  rows: Relation,
  state?: ClusterState,
): Promise<Key[]> {
  const sql = `SELECT ${numberedNames(table, index.columns)} FROM given WHERE ${isWholeKey(table, index)}`;
  return textRows(context, ownQuery(context, sql, { given: rows }), state) as Promise<Key[]>;
}

/** A condition that the rows with these keys meet, and few others. The values are added to `parameters`. */
export function amongKeys(table: StoredTable, index: Index, keys: readonly Key[], parameters: string[]): string {
  if (keys.length === 0) return 'false';
  const lists = numberedNames(table, index.columns).map((name, position) => {
    const values = [...new Set(keys.map((key) => present(key[position])))];
    return `${name} IN (${values.map((value) => `$${parameters.push(value)}`)})`;
  });
  return lists.join(' AND ');
}

/** Throws 23505 if a row of `added`, which the transaction has already, repeats a key. */
export async function claimKeys(
  context: ReadContext,
  table: StoredTable,
  indexes: readonly Index[],
  added: readonly Segment[],
): Promise<void> {
  const checkedAt = context.state.version;
  const all = dataOf(context.state, table.id).segments;
  const hashes = await Promise.all(
    indexes.map(async (index) => {
      const keys = await checkUnique(context, table, index, added, all);
      return keys && hashesOf(context, table, index, keys);
    }),
  );
  const known = hashes.every((some) => some !== undefined) ? hashes.flat() : undefined;
  if (known?.length !== 0) context.transaction.add([{ kind: 'claimKeys', table: table.id, checkedAt, hashes: known }]);
}

/** Throws 23505 if a key of `some` is in `all` twice. Gives the keys of `some`, if they are few. */
export async function checkUnique(
  context: ReadContext,
  table: StoredTable,
  index: Index,
  some: readonly Segment[],
  all: readonly Segment[],
): Promise<Key[] | undefined> {
  const { state } = context;
  const part = { ...table, id: -table.id };
  const data = dataOf(state, table.id);
  const narrowed = {
    ...state,
    data: new Map([
      [table.id, { ...data, segments: all }],
      [part.id, { ...data, segments: some }],
    ]),
  };
  const relations = { whole: numberedRelation(table), part: numberedRelation(part) };
  const keys = rowsIn(some) <= FEW_KEYS ? await keysIn(context, table, index, relations.part, narrowed) : undefined;
  const names = numberedNames(table, index.columns);
  const parameters: string[] = [];
  const inPart =
    2 * rowsIn(some) > rowsIn(all) ? isWholeKey(table, index) : `(${names}) IN (SELECT ${names} FROM part)`;
  const sql = `SELECT ${names} FROM whole WHERE ${keys ? amongKeys(table, index, keys, parameters) : inPart} GROUP BY ${names} HAVING count(*) > 1`;
  const repeated = await firstRow(context, ownQuery(context, sql, relations, parameters), narrowed);
  if (!repeated) return keys;
  const columns = index.columns.map((id) => table.columns.find((column) => column.id === id)?.name);
  throw new ColonnadeError('23505', `duplicate key value violates unique constraint "${index.name}"`, {
    detail: context.rights.onTable(table, 'select')
      ? `Key (${columns.join(', ')})=(${repeated.join(', ')}) already exists.`
      : undefined,
  });
}

export function rowsIn(segments: readonly Segment[]): number {
  return segments.reduce((rows, segment) => rows + segment.rows, 0);
}

function hashesOf(context: BindingContext, table: StoredTable, index: Index, keys: readonly Key[]): number[] {
  const types = index.columns.map((id) => present(table.columns.find((column) => column.id === id)).type as ScalarType);
  const partsOf = (key: Key) =>
    index.columns.flatMap((id, at) => [
      BigInt(id),
      parseValue(present(key[at]), present(types[at]), context.environment.timeZone),
    ]);
  const partTypes = types.flatMap((type) => [INTEGER, type]);
  return evaluator()
    .hashKeys(partTypes, keys.map(partsOf))
    .map((hash) => Number(hash >> 16n));
}
