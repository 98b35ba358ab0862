// The two questions that a foreign key asks. A few keys are looked up one by one, and many take one join.

import { type EnforcedKey, type SqlType, sameType } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { isInteger } from '@colonnade/sql';
import { subjectOf } from '../../names/lookup.ts';
import { countRows } from '../../queries/count-rows.ts';
import { distinctKeys, keysAtHand } from '../../queries/direct/inline-keys.ts';
import { ownQuery } from '../../queries/own-query.ts';
import { firstRow, type NamedBranch, type TextRow, textRows } from '../../queries/run-query.ts';
import type { ReadContext } from '../../session/contexts.ts';
import { FEW_KEYS, type Key } from '../keys.ts';
import { allEqual, endsOf, hashesAt, type KeyEnd, type KeyEnds, noneNull } from './key-ends.ts';
import { type Touched, TouchedRelations } from './touched-rows.ts';

/** The keys that a check has relied on. Without their `hashes`, they may be any. */
export interface Claimed {
  readonly hashes: readonly number[] | undefined;
}

const areFew = (parts: readonly Touched[]): boolean => parts.reduce((sum, { rows }) => sum + rows, 0) <= FEW_KEYS;

/** Queries over the two tables of a key, and over touched rows of theirs. */
export class KeyQueries {
  readonly ends: KeyEnds;
  readonly touched: TouchedRelations;
  readonly #context: ReadContext;

  constructor(context: ReadContext, key: EnforcedKey) {
    this.#context = context;
    this.ends = endsOf(key);
    this.touched = new TouchedRelations(context.state);
    Object.assign(this.touched.relations, {
      child: this.ends.child.relation(context),
      parent: this.ends.parent.relation(context),
    });
  }

  bind(sql: string, parameters: readonly string[] = []): NamedBranch {
    return ownQuery(this.#context, sql, this.touched.relations, parameters);
  }

  first(sql: string, parameters?: readonly string[]): Promise<TextRow | undefined> {
    return firstRow(this.#context, this.bind(sql, parameters), this.touched.state);
  }

  keys(sql: string, parameters?: readonly string[]): Promise<Key[]> {
    return textRows(this.#context, this.bind(sql, parameters), this.touched.state) as Promise<Key[]>;
  }

  /** The condition that the table at one end has the key of the row `g`, which is of the end `from`. */
  has(name: keyof KeyEnds, from: KeyEnd, keys: readonly Key[] | undefined, parameters: string[]): string {
    const end = this.ends[name];
    const among = end.among(end.keys('e'), from, keys, parameters);
    const equal = allEqual(end.compared(end.keys('e')), from.compared(from.keys('g')));
    return `EXISTS (SELECT FROM (${end.select(name)}) e WHERE ${among} AND ${equal})`;
  }
}

/** Throws 23503 if an added row refers to no parent. As many rows are excused as `excused` has with the same key. */
export async function checkParentsExist(
  context: ReadContext,
  key: EnforcedKey,
  added: readonly Touched[],
  excused: readonly Touched[] = [],
): Promise<Claimed | undefined> {
  if (added.length === 0) return undefined;
  const queries = new KeyQueries(context, key);
  const { child } = queries.ends;
  const found = await keysWithParents(context, queries, added);
  if (found) return found.length > 0 ? { hashes: hashesAt(context, queries.ends, child, found) } : undefined;
  const select = (parts: readonly Touched[]): string => queries.touched.select(parts, child.names);
  const rows = excused.length > 0 ? `(${select(added)}) EXCEPT ALL (${select(excused)})` : select(added);
  const values = child.keys('g');
  const violation = (detail: string | undefined): ColonnadeError => {
    const table = added.length === 1 && added[0] ? added[0].table : key.child;
    const message = `insert or update on table "${table.name}" violates foreign key constraint "${key.reference.name}"`;
    return new ColonnadeError('23503', message, {
      detail,
      subject: subjectOf(context, table, { constraint: key.reference.name }),
    });
  };
  if (key.reference.matchFull && values.length > 1) {
    const someSet = values.map((value) => `${value} IS DISTINCT FROM NULL`).join(' OR ');
    if (await queries.first(`SELECT 1 FROM (${rows}) g WHERE (${someSet}) AND NOT (${noneNull(values)})`))
      throw violation('MATCH FULL does not allow mixing of null and nonnull key values.');
  }
  const whole = `${values} FROM (${rows}) g WHERE ${noneNull(values)}`;
  const keys = areFew(added) ? await queries.keys(`SELECT DISTINCT ${whole}`) : undefined;
  if (keys?.length === 0) return undefined;
  const parameters: string[] = [];
  const orphan = await queries.first(
    `SELECT ${whole} AND NOT ${queries.has('parent', child, keys, parameters)}`,
    parameters,
  );
  if (orphan) throw violation(`${shown(context, child, orphan)} is not present in table "${key.parent.name}".`);
  return { hashes: keys && hashesAt(context, queries.ends, child, keys) };
}

/** The keys of added rows, if they are at hand and one lookup finds a parent for each. */
async function keysWithParents(
  context: ReadContext,
  queries: KeyQueries,
  added: readonly Touched[],
): Promise<Key[] | undefined> {
  const { child, parent } = queries.ends;
  const [only, another] = added;
  if (!only || another || only.table.id !== child.table.id || !areFew(added)) return undefined;
  const [mine, theirs] = [child, parent].map(({ columns }) => present(columns[0]).type) as [SqlType, SqlType];
  const isAlike = sameType(mine, theirs) || (isInteger(mine) && isInteger(theirs));
  if (child.columns.length !== 1 || !isAlike) return undefined;
  const given = keysAtHand(child.columns, only.segments);
  if (!given || given.length === 0) return given;
  const keys = distinctKeys(given);
  const parameters: string[] = [];
  const among = parent.among(parent.keys('e'), child, keys, parameters);
  const lookup = queries.bind(
    `SELECT ${parent.keys('e')} FROM (${parent.select('parent')}) e WHERE ${among}`,
    parameters,
  );
  // The parent's key is unique and never deferred, so no row can stand in for a missing one.
  return (await countRows(context, lookup)) === keys.length ? keys : undefined;
}

/** Throws 23503 if a row refers to the key of a deleted row, and no other row has that key now. */
export async function checkNoOrphans(
  context: ReadContext,
  key: EnforcedKey,
  deleted: readonly Touched[],
): Promise<Claimed | undefined> {
  if (deleted.length === 0) return undefined;
  const queries = new KeyQueries(context, key);
  const { parent } = queries.ends;
  const values = parent.keys('g');
  const whole = `SELECT ${values} FROM (${queries.touched.select(deleted, parent.names)}) g WHERE ${noneNull(values)}`;
  const old = areFew(deleted) ? await queries.keys(whole) : undefined;
  if (old?.length === 0) return undefined;
  const parameters: string[] = [];
  const gone = `${whole} AND NOT ${queries.has('parent', parent, old, parameters)}`;
  const keys = old && (await queries.keys(gone, parameters));
  if (keys?.length === 0) return undefined;
  const referred = await queries.first(`${gone} AND ${queries.has('child', parent, keys, parameters)}`, parameters);
  if (referred) throw stillReferred(context, key, referred);
  return { hashes: keys && hashesAt(context, queries.ends, parent, keys) };
}

export function stillReferred(context: ReadContext, key: EnforcedKey, values: TextRow): ColonnadeError {
  const { reference, child, parent } = key;
  return new ColonnadeError(
    '23503',
    `update or delete on table "${parent.name}" violates foreign key constraint "${reference.name}" on table "${child.name}"`,
    {
      detail: `${shown(context, endsOf(key).parent, values)} is still referenced from table "${child.name}".`,
      subject: subjectOf(context, child, { constraint: reference.name }),
    },
  );
}

function shown({ rights }: ReadContext, { table, names }: KeyEnd, values: TextRow): string {
  return rights.readsAll(table) ? `Key (${names.join(', ')})=(${values.join(', ')})` : 'Key';
}
