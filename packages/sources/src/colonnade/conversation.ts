import type { SqlType } from '@colonnade/catalog';
import type { ResultMessage, Session } from '@colonnade/client';
import { ArrowImporter, type Batch, type Kernel } from '@colonnade/kernel';
import { abortable, present } from '@colonnade/protocol';
import { parseRemoteTypeName, quoteIdentifier } from '@colonnade/sql';
import { converted } from '../conversion.ts';
import type { FoundColumn, FoundTable, Route, SqlSplit, TableLocation } from '../source.ts';
import type { Lease } from './clients.ts';

export interface TableDescription extends FoundTable<FoundColumn & { readonly type: SqlType }> {
  /** Differs whenever the rows may. Absent if the other side cannot tell. */
  readonly version: string | undefined;
  /** The version of the other side's catalog. */
  readonly catalog: string;
}

/** What one statement asks of another Colonnade, as any client would. All but `relay` share one read-only transaction. */
export class Conversation {
  readonly #lease: Lease;
  readonly #route: Route;
  readonly #kernel: Kernel;
  #session: Promise<Session> | undefined;

  constructor(lease: Lease, route: Route, kernel: Kernel) {
    this.#lease = lease;
    this.#route = route;
    this.#kernel = kernel;
  }

  get begun(): boolean {
    return this.#session !== undefined;
  }

  begin(signal: AbortSignal): Promise<Session> {
    this.#session ??= this.#begin(signal);
    return this.#session;
  }

  /** With `follow`, it also fails if the table leads back to one that the statement came by way of. */
  async describe({ schema, name }: TableLocation, follow: boolean, signal: AbortSignal): Promise<TableDescription> {
    const session = await this.begin(signal);
    const { columns, version, catalog, rows } = await session.describeTable({ schema, name, follow }, signal);
    const found = columns.map(({ name, type }) => ({ name, nativeType: type, type: parseRemoteTypeName(type) }));
    return { name, columns: found, rows, version, catalog };
  }

  async *read({ sql, types }: SqlSplit, signal: AbortSignal): AsyncGenerator<Batch> {
    yield* this.#batches((await this.begin(signal)).streamRaw(sql, [], { signal }), types, signal);
  }

  /** One message, which fails with 55P02 unless the other side's catalog has that version. */
  async *relay({ sql, types }: SqlSplit, catalog: string | undefined, signal: AbortSignal): AsyncGenerator<Batch> {
    const database = await abortable(this.#lease.database, signal);
    yield* this.#batches(database.relay(sql, { via: [...this.#route.via], catalog }, signal), types, signal);
  }

  close(): void {
    this.#session?.then((session) => session.close()).catch(() => {});
    this.#lease.release();
  }

  async #begin(signal: AbortSignal): Promise<Session> {
    const { via, environment } = this.#route;
    const session = await (await abortable(this.#lease.database, signal)).session({ via, signal });
    try {
      if (environment.timeZone !== 'UTC')
        await session.execute(`SET TIME ZONE ${quoteIdentifier(environment.timeZone)}`, [], { signal });
      await session.execute('BEGIN READ ONLY', [], { signal });
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  async *#batches(
    messages: AsyncIterable<ResultMessage>,
    to: readonly SqlType[],
    signal: AbortSignal,
  ): AsyncGenerator<Batch> {
    let importer: ArrowImporter | undefined;
    for await (const message of messages) {
      if (message.kind === 'schema') importer = new ArrowImporter(message.header);
      const batch = message.kind === 'batch' && present(importer).readPlain(message.header, message.body);
      if (!batch) continue;
      const from = present(importer).fields.map(({ type }) => type);
      yield* converted(batch, { from, to, kernel: this.#kernel, environment: this.#route.environment }, signal);
    }
  }
}
