// What has become of the rows of one table that a statement found at its first start. What cannot be told is 40001.
import {
  type ClusterState,
  dataOf,
  intersection,
  NO_ROWS,
  type RowSet,
  rowCount,
  rowSetOf,
  runsOf,
  type StoredTable,
  type TableColumn,
  unionOf,
  without,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { conflict, type Successors, successorsOf } from '@colonnade/transaction';
import type { ReadContext } from '../../session/contexts.ts';
import type { Restart } from '../../session/statement-locks.ts';
import { numberedNames, numberedRelation, ownQuery } from '../own-query.ts';
import { type TextRow, textRows } from '../run-query.ts';
import { isRedefined, onlyRows } from './as-at-first.ts';

export const MOST_ROWS = 100_000;
/** No more than a small update can list. */
const MOST_LISTED = 1000;

export const listed = (ids: RowSet): number[] =>
  [...runsOf(ids)].flatMap(([start, end]) => Array.from({ length: end - start }, (_, at) => start + at));

export class NewVersions {
  readonly table: StoredTable;
  /** The ids of those that are as they were, and of the others. */
  readonly unchanged: RowSet;
  readonly gone: RowSet;
  readonly #context: ReadContext;
  readonly #restart: Restart;
  readonly #all: Successors;
  #olds: Promise<ReadonlyMap<number, number>> | undefined;

  constructor(context: ReadContext, restart: Restart, table: number, found: RowSet) {
    this.table = present(restart.latest.tables.get(table)) as StoredTable;
    this.#context = context;
    this.#restart = restart;
    this.#all = this.#successorsOf(found);
    if (this.#all.moved) throw conflict('a row was moved to another partition');
    this.unchanged = intersection(found, this.#all.ids);
    this.gone = without(found, this.unchanged);
  }

  /** The ids of the rows that have taken the places of those that are gone. */
  async ids(): Promise<RowSet> {
    return this.#all.exact ? without(this.#all.ids, this.unchanged) : rowSetOf([...(await this.olds()).keys()]);
  }

  /** The id of each of those rows' first version, by its own. */
  olds(): Promise<ReadonlyMap<number, number>> {
    this.#olds ??= this.#oneByOne() ?? this.#byValues();
    return this.#olds;
  }

  /** The new versions that differ from their first in any of these columns. */
  async differingIn(names: ReadonlySet<string>): Promise<RowSet> {
    const columns = this.table.columns.filter(({ id, name }) => names.has(name) && this.#mayDiffer(id));
    if (columns.length === 0 || this.gone.length === 0) return NO_ROWS;
    const olds = await this.olds();
    const rows = await this.#digests(columns, await this.ids(), 'SELECT coalesce(was, now), digest FROM versions');
    const digests = new Map(rows.map(([id, digest]) => [Number(id), digest]));
    return rowSetOf([...olds].flatMap(([id, old]) => (digests.get(id) === digests.get(old) ? [] : id)));
  }

  #mayDiffer(column: number): boolean {
    return this.#all.assigned?.has(column) ?? true;
  }

  #successorsOf(ids: RowSet): Successors {
    const { first, latest } = this.#restart;
    const { version } = isRedefined(this.#restart, this.table.id) ? latest : first;
    return successorsOf(latest, this.table.id, version, ids);
  }

  #oneByOne(): Promise<Map<number, number>> | undefined {
    if (rowCount(this.gone) > MOST_LISTED) return undefined;
    const olds = new Map<number, number>();
    for (const old of listed(this.gone)) {
      const { ids, exact } = this.#successorsOf([old, 1]);
      if (!exact) return undefined;
      for (const id of listed(ids)) olds.set(id, old);
    }
    return Promise.resolve(olds);
  }

  /** The log does not say which new version is whose. The columns that were left alone may. */
  async #byValues(): Promise<Map<number, number>> {
    const { ids, deleted } = this.#all;
    const kept = this.table.columns.filter(({ id }) => !this.#mayDiffer(id));
    const isKept = (column: number): boolean => kept.some(({ id }) => id === column);
    const key = this.table.indexes.find(({ kind, columns }) => kind === 'primaryKey' && columns.every(isKept));
    if (kept.length === 0 || (deleted && !key) || rowCount(this.gone) > MOST_ROWS) throw untold();
    const columns = kept.filter(({ id }) => key?.columns.includes(id) ?? true);
    const sql = `SELECT min(was), min(now), greatest(count(was), count(now)) FROM versions GROUP BY digest HAVING count(was) > 0`;
    const olds = new Map<number, number>();
    for (const [old, id, most] of await this.#digests(columns, without(ids, this.unchanged), sql)) {
      if (most !== '1' || (id === null && !deleted)) throw untold();
      if (id !== null) olds.set(Number(id), Number(old));
    }
    return olds;
  }

  /** `versions` has a `digest` of those columns, with the id of a row that is gone as `was`, or of one of `ids` as `now`. */
  #digests(columns: readonly TableColumn[], ids: RowSet, sql: string): Promise<TextRow[]> {
    const { first, latest } = this.#restart;
    const { table } = this;
    const only = (state: ClusterState, rows: RowSet): ReturnType<typeof dataOf> => {
      const data = dataOf(state, table.id);
      return { ...data, segments: onlyRows(data.segments, rows) };
    };
    const data = new Map([
      [-1, only(first, this.gone)],
      [-2, only(latest, ids)],
    ]);
    const relations = { first: numberedRelation({ ...table, id: -1 }), latest: numberedRelation({ ...table, id: -2 }) };
    const names = numberedNames(
      table,
      columns.map(({ id }) => id),
    );
    const digest = `md5(concat_ws(',', ${names.map((name) => `quote_nullable(${name}::text)`)}))`;
    const versions = `SELECT ${digest} AS digest, row_id AS was, NULL::bigint AS now FROM first
      UNION ALL SELECT ${digest}, NULL, row_id FROM latest`;
    const query = ownQuery(this.#context, `WITH versions AS (${versions}) ${sql}`, relations);
    return textRows(this.#context, query, { ...latest, data });
  }
}

export const untold = (): Error => conflict('too many rows were updated');

/** Those of all the tables, whether or not they have changed. Ids are unique in the cluster. */
export async function presentIds(all: readonly NewVersions[]): Promise<RowSet> {
  const sets: RowSet[] = [];
  for (const versions of all) sets.push(versions.unchanged, await versions.ids());
  return unionOf(sets);
}
