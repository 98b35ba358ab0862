// Locks come before the snapshot, or a table that is rewritten in between would be read as empty.
import { hasCode, present } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';
import pg from 'pg';
import type { Login } from '../login.ts';
import type { PostgresConnection } from './connect.ts';
import { ENGINE_COLUMNS, type Engine, engineOf } from './describe.ts';
import type { PostgresPool, Row } from './pool.ts';
import { touch } from './rewrites.ts';

const BEGIN = 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY';
/** Local, so that a pooler in between may give the connection to anyone afterwards. */
const SETTINGS = Object.entries({
  search_path: 'pg_catalog',
  timezone: 'UTC',
  datestyle: 'ISO, MDY',
  intervalstyle: 'postgres',
  extra_float_digits: '3',
  bytea_output: 'hex',
  lc_monetary: 'C',
  standard_conforming_strings: 'on',
  client_encoding: 'UTF8',
})
  .map(([name, value]) => `SET LOCAL ${name} = '${value}'`)
  .join('; ');

/** LOCK takes no materialized view or foreign table, and needs a privilege on the whole table and its schema. */
const CANNOT_LOCK = ['42809', '42501', '3F000'];

export interface Snapshot {
  readonly id: string;
  readonly engine: Engine;
  /** The quoted names of the tables that were locked before it was taken. */
  readonly locked: readonly string[];
  /** It lasts as long as this connection's transaction. */
  readonly connection: PostgresConnection;
}

/** SQL that may depend on which tables are locked. */
export type Query = (locked: Snapshot['locked']) => string;

const lock = (tables: readonly string[], option = ''): string =>
  tables.length > 0 ? `LOCK TABLE ${tables.join(', ')} IN ACCESS SHARE MODE${option};` : '';

export class Snapshots {
  readonly #pool: PostgresPool;
  /** Spares a server a failed LOCK in each statement. */
  readonly #unlockable = new LRUCache<string, true>({ max: 1000, ttl: 60_000 });

  constructor(pool: PostgresPool) {
    this.#pool = pool;
  }

  /** Runs `query` under the new snapshot in the same round trip, and gives its rows too. */
  async take(
    login: Login,
    tables: readonly string[],
    query: Query,
    signal: AbortSignal,
  ): Promise<{ snapshot: Snapshot; rows: Row[] }> {
    const keyOf = (table: string): string => JSON.stringify([login, table]);
    const lockable = (): string[] => tables.filter((table) => !this.#unlockable.has(keyOf(table)));
    try {
      return await this.#begin(login, lockable(), query, signal);
    } catch (error) {
      if (!hasCode(error, ...CANNOT_LOCK)) throw error;
    }
    for (const table of lockable())
      if (!(await this.#canLock(login, table, signal))) this.#unlockable.set(keyOf(table), true);
    return this.#begin(login, lockable(), query, signal);
  }

  /**
   * Another transaction under the snapshot. Fails with 55P03 if someone is waiting to alter one of the tables: it
   * would queue behind them, and they wait for the first transaction, a deadlock that the server cannot see.
   */
  async join(
    login: Login,
    { id, locked }: Pick<Snapshot, 'id' | 'locked'>,
    late: readonly string[],
    signal: AbortSignal,
  ): Promise<PostgresConnection> {
    const others =
      late.length > 0 ? `SET LOCAL lock_timeout = 1; ${touch(late)} SET LOCAL lock_timeout TO DEFAULT` : '';
    const sql = `${BEGIN}; SET TRANSACTION SNAPSHOT ${pg.escapeLiteral(id)}; ${SETTINGS}; ${lock(locked, ' NOWAIT')} ${others}`;
    return (await this.#pool.begin(login, sql, signal)).connection;
  }

  /** After the savepoint, a query that fails or is cancelled leaves the snapshot and the locks there for the others. */
  async #begin(
    login: Login,
    locked: readonly string[],
    query: Query,
    signal: AbortSignal,
  ): Promise<{ snapshot: Snapshot; rows: Row[] }> {
    const sql = `${BEGIN}; ${SETTINGS}; ${lock(locked)} SELECT pg_export_snapshot() AS snapshot, ${ENGINE_COLUMNS};
${query(locked)}; SAVEPOINT exported`;
    const { connection, rows } = await this.#pool.begin(login, sql, signal);
    const first = present(rows[0]);
    const snapshot = { id: present(first.snapshot), engine: engineOf(first), locked, connection };
    return { snapshot, rows: rows.slice(1) };
  }

  async #canLock(login: Login, table: string, signal: AbortSignal): Promise<boolean> {
    try {
      const { connection } = await this.#pool.begin(login, `${BEGIN}; ${lock([table])} ROLLBACK`, signal);
      this.#pool.give(login, connection);
      return true;
    } catch (error) {
      if (hasCode(error, ...CANNOT_LOCK)) return false;
      throw error;
    }
  }
}
