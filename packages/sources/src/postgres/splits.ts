// A large table is read by the data nodes, as ranges of its pages, under the snapshot that the coordinator holds.
import type { Batch } from '@colonnade/kernel';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Login } from '../login.ts';
import { type Share, type ShareRows, SPLITS_REFUSED, type Split } from '../splits.ts';
import { abandon } from './connect.ts';
import { copyRows } from './copy.ts';
import type { PostgresPool } from './pool.ts';
import type { Snapshots } from './snapshots.ts';

/** Earlier versions read a whole table for each range. */
export const FIRST_VERSION_WITH_RANGES = 140_000;
export const DEFAULT_SPLIT_SIZE = String(64 * 2 ** 20);
const MOST_SPLITS = 24;

export interface PagedTable {
  readonly snapshot: string;
  /** Quoted. */
  readonly name: string;
  /** By a column's id, the SQL that reads it. */
  readonly columns: Readonly<Record<number, string>>;
}

export interface PageRange extends Split {
  readonly test: string;
}

/** The last has no end, so no row is lost whatever the count of pages. */
export function pageRanges(pages: number): PageRange[] {
  const count = Math.min(pages, MOST_SPLITS);
  const edge = (at: number): string => `'(${Math.floor((at * pages) / count)},0)'::tid`;
  return Array.from({ length: count }, (_, at) => ({
    test: `ctid >= ${edge(at)}${at + 1 < count ? ` AND ctid < ${edge(at + 1)}` : ''}`,
    affinity: String(at),
    weight: 1,
  }));
}

export async function readPages(
  { pool, snapshots }: { readonly pool: PostgresPool; readonly snapshots: Snapshots },
  login: Login,
  { table, splits, columns }: Share<PagedTable, PageRange>,
  signal: AbortSignal,
): Promise<ShareRows> {
  if (splits.length === 0) return { queries: [], close() {} };
  const connection = await snapshots
    .join(login, { id: table.snapshot, locked: [table.name] }, [], signal)
    .catch((error: Error) => {
      throw new ColonnadeError(SPLITS_REFUSED, `a node cannot share its snapshot: ${error.message}`);
    });
  const { client } = connection;
  const wait = <T>(next: Promise<T>): Promise<T> => pool.wait(login, client, next, signal);
  const list = columns.map(({ id }) => present(table.columns[id]));
  const types = columns.map(({ type }) => type);
  let isGivenBack = false;
  async function* batches(): AsyncGenerator<Batch> {
    for (const { test } of splits)
      yield* copyRows(client, `SELECT ${list} FROM ONLY ${table.name} WHERE ${test}`, types, { signal, wait });
    await pool.ask(login, client, 'ROLLBACK', signal);
    signal.throwIfAborted();
    isGivenBack = true;
    pool.give(login, connection);
  }
  return { queries: [], rest: batches(), close: () => (isGivenBack ? undefined : abandon(login, client)) };
}
