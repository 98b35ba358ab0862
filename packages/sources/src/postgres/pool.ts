import { hasCode } from '@colonnade/protocol';
import type pg from 'pg';
import type { Login } from '../login.ts';
import { awaitServer } from '../patience.ts';
import {
  abandon,
  bytesRead,
  connectPostgres,
  disconnect,
  keyOf,
  type PostgresConnection,
  postgresError,
} from './connect.ts';

const MAX_IDLE = 8;
const IDLE_MS = 60_000;

export type Row = Readonly<Record<string, string | null>>;

/** Keeps idle connections. It limits no others: a statement that waited for one while it held another could deadlock. */
export class PostgresPool {
  readonly #idle = new Map<PostgresConnection, { readonly key: string; readonly forget: () => void }>();
  #closed = false;

  async take(login: Login, signal: AbortSignal): Promise<PostgresConnection> {
    return this.#takeIdle(login) ?? this.#connect(login, signal);
  }

  /** Runs the first statements on a connection. An idle one may have been cut unnoticed, so another is then tried. */
  async begin(
    login: Login,
    sql: string,
    signal: AbortSignal,
  ): Promise<{ connection: PostgresConnection; rows: Row[] }> {
    for (;;) {
      const idle = this.#takeIdle(login);
      const connection = idle ?? (await this.#connect(login, signal));
      try {
        return { connection, rows: await this.ask(login, connection.client, sql, signal) };
      } catch (error) {
        const wasCut = connection.client.connection.stream.destroyed || hasCode(error, '57P01', '57P05');
        // It may be waiting for a lock.
        if (signal.aborted) abandon(login, connection.client);
        else disconnect(connection.client);
        if (!idle || !wasCut || signal.aborted) throw error;
      }
    }
  }

  /** The rows of all the statements. */
  async ask(login: Login, client: pg.Client, sql: string, signal: AbortSignal): Promise<Row[]> {
    const results = await this.wait(login, client, client.query<Row>(sql), signal);
    return [results].flat().flatMap((result) => result.rows);
  }

  wait<T>(login: Login, client: pg.Client, work: Promise<T>, signal: AbortSignal): Promise<T> {
    const vigil = { login, ping: (limit: AbortSignal) => this.#ping(login, limit), heard: () => bytesRead(client) };
    return awaitServer(
      work.catch((error: unknown) => Promise.reject(postgresError(error))),
      vigil,
      signal,
    );
  }

  /** For a connection that is in no transaction. */
  give(login: Login, connection: PostgresConnection): void {
    const { client } = connection;
    const key = JSON.stringify(login);
    const full = [...this.#idle.values()].filter((idle) => idle.key === key).length >= MAX_IDLE;
    if (full || this.#closed) return void client.end();
    const forget = (): void => {
      clearTimeout(timer);
      client.off('end', forget);
      this.#idle.delete(connection);
    };
    const timer = setTimeout(() => {
      forget();
      void client.end();
    }, IDLE_MS).unref();
    client.once('end', forget);
    this.#idle.set(connection, { key, forget });
  }

  close(): void {
    this.#closed = true;
    for (const { client } of this.#idle.keys()) disconnect(client);
  }

  /** A pooler has to make up the process id that it gives at login. */
  async #connect(login: Login, signal: AbortSignal): Promise<PostgresConnection> {
    const connection = await connectPostgres(login, signal);
    const { client, isColonnade } = connection;
    if (isColonnade) return connection;
    try {
      const [row] = await this.ask(login, client, 'SELECT pg_catalog.pg_backend_pid() AS pid', signal);
      return { ...connection, isPooled: Number(row?.pid) !== keyOf(client).processID };
    } catch (error) {
      disconnect(client);
      throw error;
    }
  }

  #takeIdle(login: Login): PostgresConnection | undefined {
    const key = JSON.stringify(login);
    const [connection, idle] = [...this.#idle].findLast(([, other]) => other.key === key) ?? [];
    idle?.forget();
    return connection;
  }

  /** A new connection, since an idle one would say nothing of a server that takes no more. */
  async #ping(login: Login, signal: AbortSignal): Promise<void> {
    void (await connectPostgres(login, signal)).client.end();
  }
}
