import { abortable, ColonnadeError, hasCode } from '@colonnade/protocol';
import type pg from 'pg';
import type { Login } from '../login.ts';
import { abandon, cancelQuery, disconnect, type PostgresConnection } from './connect.ts';
import type { PostgresPool } from './pool.ts';
import type { Snapshot } from './snapshots.ts';

/** What one statement takes of a server. Its other fragments wait their turn. */
const MAX_CONNECTIONS = 4;

/** Begins another transaction under the snapshot. */
type Join = (signal: AbortSignal) => Promise<PostgresConnection>;

/** The read-only transactions of one statement, which share the snapshot of the first. */
export class Transactions {
  readonly #pool: PostgresPool;
  readonly #login: Login;
  readonly #join: Join;
  readonly #first: PostgresConnection;
  readonly #free: PostgresConnection[];
  /** A pooler makes a transaction wait for a place, so statements that each held one and wanted another would deadlock. */
  readonly #most: number;
  readonly #waiting: (() => void)[] = [];
  /** Why no more transactions can join the snapshot. */
  #refusal: unknown;
  #busy = 0;
  #closed = false;

  constructor(pool: PostgresPool, login: Login, { connection }: Snapshot, join: Join) {
    this.#pool = pool;
    this.#login = login;
    this.#join = join;
    this.#first = connection;
    this.#free = [connection];
    this.#most = connection.isPooled ? 1 : MAX_CONNECTIONS;
  }

  /** Only the first call of `release` counts. An abort releases it too, since the reader may never come back. */
  async take(signal: AbortSignal): Promise<{ client: pg.Client; release(usable: boolean): void }> {
    while (this.#free.length === 0 && (this.#refusal || this.#busy >= this.#most)) {
      if (this.#busy === 0) throw this.#refusal;
      await abortable(new Promise<void>((resolve) => this.#waiting.push(resolve)), signal);
    }
    signal.throwIfAborted();
    this.#busy++;
    let connection: PostgresConnection | undefined;
    let released = false;
    const giveUp = (): void => release(false);
    const release = (usable: boolean): void => {
      if (released) return;
      released = true;
      signal.removeEventListener('abort', giveUp);
      if (connection) this.#release(connection, usable);
      this.#busy--;
      for (const wake of this.#waiting.splice(0)) wake();
    };
    try {
      connection = this.#free.pop() ?? (await this.#another(signal));
      signal.throwIfAborted();
    } catch (error) {
      release(true);
      // A lock cannot be had, or the server has no room. The connections that there are will do.
      if (!hasCode(error, '55P03', '08001', '08004')) throw error;
      this.#refusal = error;
      return this.take(signal);
    }
    signal.addEventListener('abort', giveUp);
    return { client: connection.client, release };
  }

  close(): void {
    this.#closed = true;
    if (!this.#free.includes(this.#first)) abandon(this.#login, this.#first.client);
    for (const connection of this.#free.splice(0)) this.#end(connection);
  }

  /** Behind a pooler, another is needed only once a query on the first has been given up. */
  #another(signal: AbortSignal): Promise<PostgresConnection> {
    if (!this.#first.isPooled) return this.#join(signal);
    const limit = AbortSignal.timeout(this.#login.connectTimeoutMs);
    return this.#join(AbortSignal.any([signal, limit])).catch((error: unknown) => {
      throw limit.aborted ? new ColonnadeError('08001', 'its pooler has no connection to spare') : error;
    });
  }

  #release(connection: PostgresConnection, usable: boolean): void {
    const isFirst = connection === this.#first;
    if (isFirst && this.#closed) return;
    if (usable && this.#closed) this.#end(connection);
    else if (usable) this.#free.push(connection);
    // The first holds the snapshot until the end.
    else if (isFirst) void cancelQuery(this.#login, connection.client);
    else abandon(this.#login, connection.client);
  }

  #end(connection: PostgresConnection): void {
    abortable(connection.client.query('ROLLBACK'), AbortSignal.timeout(this.#login.connectTimeoutMs)).then(
      () => this.#pool.give(this.#login, connection),
      () => disconnect(connection.client),
    );
  }
}
