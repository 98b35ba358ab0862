import type { Progress, PublishedName, SubscribedTable, Subscription } from '@colonnade/catalog';
import type { Database } from '@colonnade/client';
import type { Rows, SizedChunk } from '@colonnade/coordinator';
import { ArrowImporter } from '@colonnade/kernel';
import { ColonnadeError, present, type replication, unsupported } from '@colonnade/protocol';
import type { Change } from '../apply/sent-change.ts';
import {
  type Delivery,
  type NewSlot,
  type Pace,
  type Publisher,
  publisherError,
  type SlotRequest,
} from './publisher.ts';

/** A confirmation is a commit at the publisher, so it is not sent for each delivery. */
const CONFIRM_MS = 1000;

type Message = NonNullable<replication.ChangeMessage['message']>;

/** Another cluster. It puts a first copy into the slot's backlog, so that it comes as any other change. */
export class ColonnadePublisher implements Publisher {
  readonly name: string;
  readonly #database: Database;
  readonly #signal: AbortSignal;
  readonly #fail = (error: unknown): never => {
    this.#signal.throwIfAborted();
    throw publisherError(this.name, error);
  };

  constructor(name: string, database: Database, signal: AbortSignal) {
    this.name = name;
    this.#database = database;
    this.#signal = signal;
  }

  async listTables(publications: readonly string[]): Promise<readonly PublishedName[]> {
    const request = { names: [...publications] };
    return (await this.#database.publisher.listTables(request, this.#signal).catch(this.#fail)).tables;
  }

  async describe(): Promise<never> {
    throw unsupported('create_tables with a Colonnade publisher');
  }

  async losesUncopiedRows(): Promise<boolean> {
    return false;
  }

  async createSlot(request: SlotRequest): Promise<NewSlot> {
    const { slot, position } = await this.#put(request, '');
    return { origin: present(slot).id, position, tables: request.tables };
  }

  async refreshSlot(request: SlotRequest, { origin }: Subscription): Promise<readonly SubscribedTable[]> {
    await this.#put(request, origin);
    return request.tables;
  }

  async dropSlot({ slot, origin: id }: Subscription): Promise<boolean> {
    const name = present(slot);
    return (await this.#database.publisher.dropSlot({ name, id }, this.#signal).catch(this.#fail)).found;
  }

  async *follow(subscription: Subscription, progress: Progress, pace: () => Pace): AsyncGenerator<Delivery> {
    const { publisher } = this.#database;
    const slot = { name: present(subscription.slot), id: subscription.origin };
    let confirmed = { position: '', at: -Infinity };
    for (let { position } = progress; ; ) {
      if (position !== confirmed.position && performance.now() - confirmed.at >= CONFIRM_MS) {
        await publisher.confirm({ slot, position }, this.#signal).catch(this.#fail);
        confirmed = { position, at: performance.now() };
      }
      const asked = pace();
      const replies = publisher.read({ slot, position, ...asked }, this.#signal);
      const next = async (): Promise<Message> =>
        (await replies.next().catch(this.#fail)).value?.message ?? this.#cutOff();
      try {
        const heading = await next();
        if (heading.$case !== 'heading') return this.#cutOff();
        const { firstCopy, pinnedBytes, ...reached } = heading.value;
        const only = asked.commits === 1 && !firstCopy ? reached.position : undefined;
        const skips = only !== undefined && only === subscription.skip;
        const changes = reached.position === position || skips ? undefined : changesIn(next);
        yield { firstCopy, pinnedBytes, changes, culprit: () => only, outcome: () => ({ ...reached, copies: {} }) };
        position = reached.position;
      } finally {
        await replies.return(undefined);
      }
    }
  }

  close(): Promise<void> {
    return this.#database.close();
  }

  #put(
    { slot: name, publications, tables, copy, leaving }: SlotRequest,
    id: string,
  ): Promise<replication.SlotPosition> {
    const request = {
      slot: { name, id },
      publications: [...publications],
      tables: tables.map(({ id }) => id),
      copy,
      leaving: [...leaving],
    };
    return this.#database.publisher.putSlot(request, this.#signal).catch(this.#fail);
  }

  #cutOff(): never {
    return this.#fail(new ColonnadeError('08006', 'its changes stopped before their end'));
  }
}

async function* changesIn(next: () => Promise<Message>): AsyncGenerator<Change> {
  let message = await next();
  async function* chunks(importer: ArrowImporter): AsyncGenerator<SizedChunk> {
    for (; message.$case === 'rows'; message = await next()) {
      const chunk = importer.read(message.value.header, message.value.body);
      if (chunk) yield { chunk, bytes: message.value.body.length };
    }
  }
  while (message.$case === 'start') {
    const start = message.value;
    message = await next();
    yield changeOf(start, () => {
      const importer = new ArrowImporter(start.schema, { mayBeShaped: true });
      return { fields: importer.fields, chunks: chunks(importer) };
    });
    // The rows of a table that the subscription has let go of are not read.
    while (message.$case === 'rows') message = await next();
  }
  if (message.$case !== 'end') throw new ColonnadeError('08P01', 'the publisher sent a message out of turn');
}

function changeOf({ kind, update, whole, key, ...start }: replication.ChangeStart, read: () => Rows): Change {
  const table = present(start.table);
  if (kind === 'truncate') return { kind, table };
  const rows = read();
  if (kind === 'insert') return { kind, table, rows };
  if (kind === 'remove') return { kind, table, rows, whole, cause: update ? 'update' : 'delete' };
  if (kind !== 'replace')
    throw new ColonnadeError('08P01', `the publisher sent a change of the unknown kind "${kind}"`);
  const origin = key.map((name) => rows.fields.findIndex((field) => field.name === name));
  return {
    kind,
    table,
    rows,
    width: rows.fields.length,
    origin,
    whole: false,
    unpaired: key.length === 0,
    unchanged: new Map(),
  };
}
