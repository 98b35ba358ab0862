// Finds the subscriber's rows by the publisher's key. The subscriber needs no index on it, and may have a key twice.

import { type ClusterState, descriptionOf, type StoredTable, type TableColumn } from '@colonnade/catalog';
import { numberedRelation, ownQuery } from '../../queries/own-query.ts';
import { stage, textRows } from '../../queries/run-query.ts';
import type { ReadContext } from '../../session/contexts.ts';
import type { Stage } from '../../session/stages.ts';
import { FEW_KEYS } from '../keys.ts';

export interface Search {
  /** The scans that have the target's rows. */
  readonly holders: readonly StoredTable[];
  readonly state: ClusterState;
  readonly given: Stage;
  /** The key's columns, each with its position in `given`. */
  readonly key: readonly { readonly column: TableColumn; readonly at: number }[];
  readonly whole: boolean;
  readonly wanted: readonly TableColumn[];
}

/** For a query's text: the key of a row of `given`, as it is compared. */
export function givenKey({ key, whole }: Search): string[] {
  return key.map(({ column, at }) => comparable(`given.c${at}`, column, whole));
}

/** For a query's text: the SQL of a condition that a row of `old` has the key of a row of `given`. */
export function sameKey(search: Search): string {
  const equals = search.whole ? 'IS NOT DISTINCT FROM' : '=';
  return givenKey(search)
    .map((value, nth) => `old.k${nth} ${equals} ${value}`)
    .join(' AND ');
}

/**
 * Runs `select`, which may read `given` and `old`. That has the rows with the given keys: `row_id`, `segment`, `holder`
 * (a position among `holders`), the wanted columns as v0, v1 and so on, `nth`, which numbers the rows of one key from
 * the newest, and `times`, how often the key is given.
 */
export async function withOldRows(context: ReadContext, search: Search, select: string): Promise<Stage> {
  const { holders, given, key, whole, wanted, state } = search;
  const branches = holders.map((holder, position) => {
    const read = ({ name }: TableColumn): string => `c${holder.columns.findIndex((column) => column.name === name)}`;
    const items = [
      ...key.map(({ column }, nth) => `${comparable(read(column), column, whole)} AS k${nth}`),
      ...wanted.map((column, nth) => `${read(column)} AS v${nth}`),
    ];
    return `SELECT ${items}, row_id, segment, ${position} AS holder FROM t${position}`;
  });
  const keys = key.map(({ column, at }) => `${comparable(`c${at}`, column, whole)} AS c${at}`);
  const parameters: string[] = [];
  const among = whole || given.rows > FEW_KEYS ? 'true' : await amongGiven(context, search, parameters);
  const sql = `
    WITH old AS (
      SELECT old.*, given.times,
        row_number() OVER (PARTITION BY ${key.map((_, nth) => `old.k${nth}`)} ORDER BY old.row_id DESC) AS nth
      FROM (${branches.join(' UNION ALL ')}) old
      JOIN (SELECT ${keys}, count(*) AS times FROM given GROUP BY ${key.map((_, nth) => nth + 1)}) given
        ON ${sameKey(search)}
      WHERE ${among})
    ${select}`;
  const relations = Object.fromEntries(holders.map((holder, position) => [`t${position}`, numberedRelation(holder)]));
  return stage(context, ownQuery(context, sql, { ...relations, given: given.relation() }, parameters), state);
}

/** Lists of values let a scan use the shard key, the ranges of its batches and an index. */
async function amongGiven(context: ReadContext, { given, key }: Search, parameters: string[]): Promise<string> {
  const sql = `SELECT ${key.map(({ at }) => `c${at}`)} FROM given`;
  const rows = await textRows(context, ownQuery(context, sql, { given: given.relation() }));
  const lists = key.map((_, nth) => {
    const values = [...new Set(rows.flatMap((row) => row[nth] ?? []))];
    return values.length > 0 ? `old.k${nth} IN (${values.map((value) => `$${parameters.push(value)}`)})` : 'false';
  });
  return lists.join(' AND ');
}

/** JSON has no equality of its own. And with no key, rows that are merely equal are different rows. */
function comparable(name: string, { type }: TableColumn, whole: boolean): string {
  const { equality } = descriptionOf(type);
  return equality === 'none' || (whole && equality === 'loose') ? `${name}::text` : name;
}
