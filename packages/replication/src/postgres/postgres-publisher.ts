import type { Progress, SubscribedTable, Subscription } from '@colonnade/catalog';
import { hasCode, present } from '@colonnade/protocol';
import { connectPostgres, disconnect, type Login, postgresError } from '@colonnade/sources';
import { quoteIdentifier } from '@colonnade/sql';
import pg from 'pg';
import type { SentTable } from '../apply/sent-change.ts';
import { mirrorDeliveries } from '../mirror/deliveries.ts';
import type { Doubts } from '../mirror/doubts.ts';
import { databaseLocale, readShapes } from '../mirror/shapes.ts';
import {
  type Delivery,
  loginError,
  type NewSlot,
  type Pace,
  type Publisher,
  publisherError,
  type SlotRequest,
  unreadChanges,
} from '../subscribe/publisher.ts';
import { deliveries } from './deliveries.ts';
import { afterRefresh, checkMadeAnew } from './first-copies.ts';
import { definitionOf, partialKey, unsentColumns } from './generated-columns.ts';
import { newHistory } from './history.ts';
import { Lookups } from './lookups.ts';
import { parseLsn } from './lsn.ts';
import { hidesRemovals, publishedTables, sourceOf } from './published-tables.ts';
import { findSlot, firstRow, identify } from './server.ts';
import { beginAtNewSlot, lockTables } from './snapshot.ts';
import { anotherServer, isSameServer, wasUpgraded } from './upgrade.ts';

/** Values come as text that loses nothing, and a copy is whole or fails, whatever the server's defaults are. */
const SETTINGS = Object.entries({
  client_encoding: 'UTF8',
  DateStyle: 'ISO',
  IntervalStyle: 'postgres',
  TimeZone: 'UTC',
  extra_float_digits: 3,
  bytea_output: 'hex',
  lc_monetary: 'C',
  search_path: 'pg_catalog',
  row_security: 'off',
  statement_timeout: 0,
  idle_in_transaction_session_timeout: 0,
})
  .map(([name, value]) => `-c ${name}=${value}`)
  .join(' ');

/** A real PostgreSQL, over one logical replication connection. */
export class PostgresPublisher implements Publisher {
  readonly name: string;
  readonly #client: pg.Client;
  readonly #lookups: Lookups;
  readonly #signal: AbortSignal;
  /** The end of the log when a refresh was first tried. */
  #refreshAt: bigint | undefined;
  readonly #disconnect = (): void => {
    disconnect(this.#client);
    this.#lookups.close();
  };
  readonly #fail = (error: unknown): never => {
    this.#signal.throwIfAborted();
    throw publisherError(this.name, postgresError(error));
  };

  private constructor(name: string, client: pg.Client, lookups: Lookups, signal: AbortSignal) {
    this.name = name;
    this.#client = client;
    this.#lookups = lookups;
    this.#signal = signal;
    signal.addEventListener('abort', this.#disconnect);
  }

  static async open(name: string, login: Login, signal: AbortSignal): Promise<PostgresPublisher> {
    const connect = async (extra: { replication?: 'database' } = {}): Promise<pg.Client> =>
      (await connectPostgres(login, signal, { ...extra, options: SETTINGS }).catch(loginError)).client;
    return new PostgresPublisher(name, await connect({ replication: 'database' }), new Lookups(connect), signal);
  }

  listTables(publications: readonly string[]): Promise<readonly SentTable[]> {
    return this.#using(async (client) => {
      const tables: SentTable[] = [];
      for (const { id, schema, name, columns, needsKey } of await publishedTables(client, publications)) {
        const definition = await definitionOf(client, id);
        const refusal = needsKey && partialKey(definition, name, columns);
        if (refusal) throw refusal;
        tables.push({ id, schema, name, unsent: unsentColumns(definition, columns) });
      }
      return tables;
    });
  }

  describe(publications: readonly string[]): ReturnType<Publisher['describe']> {
    return this.#using(async (client) => ({
      ...(await readShapes(client, publications)),
      locale: await databaseLocale(client),
    }));
  }

  losesUncopiedRows(publications: readonly string[]): Promise<boolean> {
    return this.#using((client) => hidesRemovals(client, publications));
  }

  /** A copy is made later, at a later position. Empty tables need none, so the slot has all their rows from the start. */
  createSlot({ slot, publications, tables, copy }: SlotRequest): Promise<NewSlot> {
    return this.#using(async (client) => {
      const server = await identify(client);
      const described = copy ? await publishedTables(client, publications) : [];
      const hasRows = ['false', ...described.map((table) => `EXISTS (SELECT FROM ${sourceOf(table)})`)];
      const { temporary, position } = await beginAtNewSlot(client);
      const changed = await lockTables(client, described);
      const filled = changed || (await firstRow(client, `SELECT ${hasRows.join(' OR ')} AS found`)).found === 't';
      await client.query('COMMIT');
      // The lasting slot comes last, so that no failure leaves one behind.
      await client.query(`SELECT pg_copy_logical_replication_slot('${temporary}', ${pg.escapeLiteral(slot)}, false)`);
      return {
        origin: server.system,
        position,
        history: newHistory(server, position, publications),
        tables: tables.map((table) => ({ ...table, copy: filled ? 0 : undefined })),
      };
    });
  }

  refreshSlot(request: SlotRequest, old: Subscription, progress: Progress): Promise<readonly SubscribedTable[]> {
    return this.#using(async (client) => {
      if (!(await this.#isPublisher(old, progress))) throw anotherServer();
      this.#refreshAt ??= (await identify(client)).head;
      if (request.leaving.length > 0 && parseLsn(progress.position) < this.#refreshAt) throw unreadChanges();
      if (request.copy) await checkMadeAnew(client, old, request.publications);
      return afterRefresh(old, request.tables, request.copy);
    });
  }

  dropSlot(subscription: Subscription, progress: Progress): Promise<boolean> {
    return this.#using(async (client) => {
      const slot = present(subscription.slot);
      if (!(await findSlot(client, slot))) return false;
      // The slot may be somebody else's, or ours and holding the log.
      if (!(await this.#isPublisher(subscription, progress))) throw anotherServer();
      return client.query(`DROP_REPLICATION_SLOT ${quoteIdentifier(slot)} WAIT`).then(
        () => true,
        (error: unknown) => (hasCode(postgresError(error), '42704') ? false : Promise.reject(error)),
      );
    });
  }

  async *follow(
    subscription: Subscription,
    progress: Progress,
    pace: () => Pace,
    doubts: Doubts,
  ): AsyncGenerator<Delivery> {
    const following = { client: this.#client, lookups: this.#lookups, subscription, fail: this.#fail };
    const all = progress.mirror
      ? mirrorDeliveries(following, progress, pace, doubts)
      : deliveries(following, progress, pace);
    for await (const delivery of this.#own(all))
      yield { ...delivery, changes: delivery.changes && this.#own(delivery.changes) };
  }

  async close(): Promise<void> {
    this.#signal.removeEventListener('abort', this.#disconnect);
    this.#disconnect();
  }

  async #isPublisher(subscription: Subscription, progress: Progress): Promise<boolean> {
    const server = await identify(this.#client);
    return isSameServer(server, subscription, progress) || wasUpgraded(this.#client, server, subscription, progress);
  }

  #using<T>(work: (client: pg.Client) => Promise<T>): Promise<T> {
    return work(this.#client).catch(this.#fail);
  }

  async *#own<T>(items: AsyncIterable<T>): AsyncGenerator<T> {
    try {
      yield* items;
    } catch (error) {
      this.#fail(error);
    }
  }
}
