// Unique keys. A statement checks its new rows at its snapshot and claims their keys, and the leader compares claims.

import {
  type ClusterState,
  dataOf,
  evaluator,
  INTEGER,
  type Index,
  keyPartsOf,
  type Segment,
  type StoredTable,
  valueOfPart,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { bindKeyPart, parseValue, type Relation } from '@colonnade/sql';
import { requireColumn, subjectOf } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { countRows } from '../queries/count-rows.ts';
import { distinctKeys, keysAtHand, mayHaveKeys } from '../queries/direct/inline-keys.ts';
import { numberedRelation, ownQuery } from '../queries/own-query.ts';
import { firstRow, textRows } from '../queries/run-query.ts';
import type { BindingContext, ReadContext } from '../session/contexts.ts';
import { isWholeKey, keyNames, withKeyColumns } from './key-columns.ts';
import { lockKeys } from './write-locks.ts';

/** Up to this many keys are looked up one by one, through the index, and claimed by their hashes. */
export const FEW_KEYS = 1000;

export type Key = readonly (string | null)[];

export function uniqueIndexes(table: StoredTable): Index[] {
  return table.indexes.filter(({ kind }) => kind !== 'index');
}

export function keysIn(
  context: ReadContext,
  table: StoredTable,
  index: Index,
  rows: Relation,
  state?: ClusterState,
): Promise<Key[]> {
  const sql = `SELECT ${keyNames(table, index)} FROM given WHERE ${isWholeKey(table, index)}`;
  return textRows(
    context,
    ownQuery(context, sql, { given: withKeyColumns(context, table, [index], rows) }),
    state,
  ) as Promise<Key[]>;
}

/** A condition that the rows with these keys meet, and few others. The values are added to `parameters`. */
export function amongKeys(table: StoredTable, index: Index, keys: readonly Key[], parameters: string[]): string {
  if (keys.length === 0) return 'false';
  const lists = keyNames(table, index).map((name, position) => {
    const values = new Set(keys.map((key) => key[position] ?? null));
    const listed = [...values].flatMap((value) => (value === null ? [] : `$${parameters.push(value)}`));
    const tests = [
      ...(listed.length > 0 ? [`${name} IN (${listed})`] : []),
      ...(values.has(null) ? [`${name} IS NOT DISTINCT FROM NULL`] : []),
    ];
    return `(${tests.join(' OR ')})`;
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
  if (known?.length) await lockKeys(context, table.id, known);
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
  const free = await freeKeys(context, table, index, some, all);
  if (free) return free;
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
  const keyed = (rows: StoredTable): Relation => withKeyColumns(context, table, [index], numberedRelation(rows));
  const relations = { whole: keyed(table), part: keyed(part) };
  const keys =
    rowsIn(some) <= FEW_KEYS ? await keysIn(context, table, index, numberedRelation(part), narrowed) : undefined;
  const names = keyNames(table, index);
  const parameters: string[] = [];
  const inPart =
    2 * rowsIn(some) > rowsIn(all) || index.nullsNotDistinct
      ? isWholeKey(table, index)
      : `(${names}) IN (SELECT ${names} FROM part)`;
  const covered = index.where ? ` AND ${isWholeKey(table, index)}` : '';
  const sql = `SELECT ${names} FROM whole WHERE ${keys ? amongKeys(table, index, keys, parameters) : inPart}${covered} GROUP BY ${names} HAVING count(*) > 1`;
  const repeated = await firstRow(context, ownQuery(context, sql, relations, parameters), narrowed);
  if (!repeated) return keys;
  const columns = keyPartsOf(index).map((part) => part.expression?.sql ?? valueOfPart(table, part).name);
  throw new ColonnadeError('23505', `duplicate key value violates unique constraint "${index.name}"`, {
    detail: context.rights.readsAll(table)
      ? `Key (${columns.join(', ')})=(${repeated.map((value) => value ?? 'null').join(', ')}) already exists.`
      : undefined,
    subject: subjectOf(context, table, { constraint: index.name }),
  });
}

/** The keys of `some`, if they are at hand and plainly free. It leaves whatever is in doubt to the full check. */
async function freeKeys(
  context: ReadContext,
  table: StoredTable,
  index: Index,
  some: readonly Segment[],
  all: readonly Segment[],
): Promise<Key[] | undefined> {
  if (index.columns.length === 0 || index.where || index.nullsNotDistinct || rowsIn(some) > FEW_KEYS) return undefined;
  const columns = index.columns.map((id) => present(table.columns.find((column) => column.id === id)));
  const keys = keysAtHand(columns, some);
  if (!keys || distinctKeys(keys).length < keys.length) return undefined;
  const own = new Set(some.map(({ id }) => id));
  const others = all.filter(({ id }) => !own.has(id));
  const segments = keys.length > 0 ? mayHaveKeys(columns, keys, others) : [];
  if (segments.length === 0) return keys;
  const { state } = context;
  const parameters: string[] = [];
  const sql = `SELECT ${keyNames(table, index)} FROM whole WHERE ${amongKeys(table, index, keys, parameters)}`;
  const lookup = ownQuery(context, sql, { whole: numberedRelation(table) }, parameters);
  const data = new Map([[table.id, { ...dataOf(state, table.id), segments }]]);
  return (await countRows(context, lookup, { ...state, data })) === 0 ? keys : undefined;
}

export function rowsIn(segments: readonly Segment[]): number {
  return segments.reduce((rows, segment) => rows + segment.rows, 0);
}

function hashesOf(context: BindingContext, table: StoredTable, index: Index, keys: readonly Key[]): number[] {
  const parts = keyPartsOf(index);
  const column = (name: string) => context.newColumn(name, requireColumn(table, name).type);
  const types = parts.map((part) => bindKeyPart(part, table, column, bindContext(context)).type);
  // An array has no constant to hash. Keys that differ only there clash, and are then looked at again.
  const hashed = types.flatMap((type, at) => (type.kind === 'array' ? [] : [{ type, at }]));
  const partsOf = (key: Key) =>
    hashed.flatMap(({ type, at }) => {
      const text = key[at] ?? null;
      return [
        BigInt(parts[at]?.column ?? 0),
        text === null ? null : parseValue(text, type, context.environment.timeZone),
      ];
    });
  const partTypes = hashed.flatMap(({ type }) => [INTEGER, type]);
  return evaluator()
    .hashKeys(partTypes, keys.map(partsOf))
    .map((hash) => Number(hash >> 16n));
}
