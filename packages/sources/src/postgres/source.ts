import type { ForeignTable } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Branch, RemoteDialect } from '@colonnade/sql';
import pg from 'pg';
import { FoundTables } from '../found-tables.ts';
import type { Login } from '../login.ts';
import {
  type FoundTable,
  type ServerSource,
  type SqlSplit,
  sqlSplit,
  type TableLocation,
  type Visit,
} from '../source.ts';
import type { Division } from '../splits.ts';
import { computesNumeric } from './capabilities.ts';
import { copyRows } from './copy.ts';
import { type PostgresColumn, tablesOf, tablesQuery } from './describe.ts';
import { columnSql, postgresDialect } from './dialect.ts';
import type { PostgresPool, Row } from './pool.ts';
import { checkNotRewritten, REWRITTEN_QUERY, touch } from './rewrites.ts';
import type { Query, Snapshot, Snapshots } from './snapshots.ts';
import {
  DEFAULT_SPLIT_SIZE,
  FIRST_VERSION_WITH_RANGES,
  type PagedTable,
  type PageRange,
  pageRanges,
} from './splits.ts';
import { Transactions } from './transactions.ts';

const quoted = ({ schema, name }: TableLocation): string => [schema, name].map(pg.escapeIdentifier).join('.');

type Split = SqlSplit & { readonly rounds: boolean };

/** A server under one snapshot, which the first question takes. */
export class PostgresSource implements ServerSource<Split> {
  readonly queue: string | undefined;
  readonly #pool: PostgresPool;
  readonly #snapshots: Snapshots;
  readonly #login: Login;
  readonly #locate: Visit['locate'];
  readonly #tables: FoundTables<PostgresColumn>;
  /** The tables that were locked only after the snapshot was taken. */
  readonly #late = new Set<string>();
  /** The tables that are large enough to be read in splits, by their quoted names. */
  readonly #large = new Map<string, { readonly pages: number; readonly rows: number }>();
  /** NaN if none is. */
  readonly #splitSize: number;
  /** Some view or policy may call a function, whose tables are not locked until it runs. */
  #indirect = false;
  #begun: Promise<unknown> | undefined;
  #snapshot: Snapshot | undefined;
  #transactions: Transactions | undefined;
  #closed = false;

  constructor(pool: PostgresPool, snapshots: Snapshots, { login, locate, options }: Visit, isPooled: boolean) {
    const { connectTimeoutMs: _, readTimeoutMs: __, ...credentials } = login;
    this.queue = isPooled ? JSON.stringify(credentials) : undefined;
    this.#splitSize = isPooled ? Number.NaN : Number(options.split_size ?? DEFAULT_SPLIT_SIZE);
    this.#pool = pool;
    this.#snapshots = snapshots;
    this.#login = login;
    this.#locate = locate;
    this.#tables = new FoundTables(locate);
  }

  prepare(tables: readonly ForeignTable[], signal: AbortSignal): Promise<(number | undefined)[]> {
    const all = [...new Set(tables.map((table) => quoted(this.#locate(table))))];
    return this.#tables.learn(tables, async (schema, names) => {
      let late: string[] = [];
      const query: Query = (locked) => {
        late = names.map((name) => quoted({ schema, name })).filter((table) => !locked.includes(table));
        return `${late.length > 0 ? `${touch(late)} ${REWRITTEN_QUERY};` : ''} ${tablesQuery(schema, names)}`;
      };
      const rows = await this.#ask(query, all, signal);
      checkNotRewritten(rows);
      for (const table of late) this.#late.add(table);
      this.#indirect ||= rows.some((row) => row.indirect === 't');
      for (const { relname: name, pages, page_bytes: bytes, rows: count } of rows) {
        if (name && Number(pages) * Number(bytes) >= this.#splitSize)
          this.#large.set(quoted({ schema, name }), { pages: Number(pages), rows: Number(count) });
      }
      return tablesOf(rows);
    });
  }

  /** A table that could be locked is one whose every column, and so its `ctid`, may be read. */
  hasSplits(table: ForeignTable): boolean {
    const [name, { engine, locked }] = [quoted(this.#locate(table)), present(this.#snapshot)];
    const hasRanges = this.#large.has(name) && engine.version >= FIRST_VERSION_WITH_RANGES;
    return hasRanges && locked.includes(name) && this.#columnsOf(table) !== undefined;
  }

  async divide(table: ForeignTable): Promise<Division<PagedTable, PageRange>> {
    const name = quoted(this.#locate(table));
    const { pages, rows } = present(this.#large.get(name));
    return {
      table: { snapshot: present(this.#snapshot).id, name, columns: present(this.#columnsOf(table)) },
      splits: pageRanges(pages),
      statistics: { rows, columns: new Map() },
    };
  }

  dialect(): RemoteDialect {
    return postgresDialect(present(this.#snapshot).engine, this.#tables);
  }

  splits(branch: Branch): Split[] {
    return [{ ...sqlSplit(this.dialect(), branch), rounds: computesNumeric(branch.plan) }];
  }

  async *read({ sql, types, rounds }: Split, _alone: boolean, signal: AbortSignal): AsyncGenerator<Batch> {
    const { client, release } = await present(this.#transactions).take(signal);
    const wait = <T>(next: Promise<T>): Promise<T> => this.#pool.wait(this.#login, client, next, signal);
    try {
      const batches = copyRows(client, sql, types, { signal, wait, rounds });
      yield* this.#indirect ? this.#checked(batches, client, signal) : batches;
      release(true);
    } finally {
      release(false);
    }
  }

  async list(schema: string, signal: AbortSignal): Promise<FoundTable[] | undefined> {
    const rows = await this.#ask(() => tablesQuery(schema), [], signal);
    return rows.length > 0 ? tablesOf(rows) : undefined;
  }

  close(): void {
    this.#closed = true;
    this.#transactions?.close();
  }

  /** Undefined if some column cannot be read, which is an error only for a query that needs it. */
  #columnsOf(table: ForeignTable): PagedTable['columns'] | undefined {
    const ids = [...this.#locate(table).columns.keys()];
    try {
      const { columns } = this.#tables.read(table, ids);
      return Object.fromEntries(columns.map(({ found, declared }, at) => [ids[at], columnSql(found, declared)]));
    } catch (error) {
      if (error instanceof ColonnadeError) return undefined;
      throw error;
    }
  }

  /** The last batch waits for the check, since a reader that has the rows it wants does not ask for the end. */
  async *#checked(batches: AsyncIterable<Batch>, client: pg.Client, signal: AbortSignal): AsyncGenerator<Batch> {
    let last: Batch | undefined;
    for await (const batch of batches) {
      if (last) yield last;
      last = batch;
    }
    checkNotRewritten(await this.#pool.ask(this.#login, client, REWRITTEN_QUERY, signal));
    if (last) yield last;
  }

  /** The first query takes the snapshot, once `tables` are locked. */
  async #ask(query: Query, tables: readonly string[], signal: AbortSignal): Promise<Row[]> {
    if (!this.#begun) {
      const begun = this.#begin(query, tables, signal);
      this.#begun = begun;
      return begun;
    }
    await this.#begun;
    const { client, release } = await present(this.#transactions).take(signal);
    try {
      const rows = await this.#pool.ask(this.#login, client, query(present(this.#snapshot).locked), signal);
      release(true);
      return rows;
    } finally {
      release(false);
    }
  }

  async #begin(query: Query, tables: readonly string[], signal: AbortSignal): Promise<Row[]> {
    const { snapshot, rows } = await this.#snapshots.take(this.#login, tables, query, signal);
    this.#snapshot = snapshot;
    this.#transactions = new Transactions(this.#pool, this.#login, snapshot, (limit) =>
      this.#snapshots.join(this.#login, snapshot, [...this.#late], limit),
    );
    if (this.#closed) this.#transactions.close();
    return rows;
  }
}
