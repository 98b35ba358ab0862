import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  backlogAfter,
  type ClusterState,
  FIRST_POSITION,
  type PublishedChange,
  pinnedBytes,
  publishedTables,
  type ReplicationSlot,
  Rights,
  type Role,
} from '@colonnade/catalog';
import { admit, Call, type Caller, type CallServices, permissionDenied } from '@colonnade/coordinator';
import { ColonnadeError, present, query, type replication } from '@colonnade/protocol';
import { requirePublication } from '../statements/publications.ts';
import { unreadChanges } from '../subscribe/publisher.ts';
import { sendStep } from './send-step.ts';
import { firstCommits, stepsOf } from './steps.ts';

/** A read that finds nothing looks again this often, for this long. */
const POLL_MS = 20;
const WAIT_MS = 1000;

/** What a subscriber can ask of its publisher. */
export class Slots {
  readonly #services: CallServices;

  constructor(services: CallServices) {
    this.#services = services;
  }

  async listTables(caller: Caller, { names }: replication.PublicationNames): Promise<replication.PublishedNames> {
    const state = await this.#services.transactions.log.head(caller.signal);
    const { database } = admitSubscriber(state, caller);
    const publications = names.map((name) => requirePublication(state, database, name));
    const tables = publishedTables(state, publications).map(({ id, schema, name }) => ({
      id,
      schema: present(state.schemas.get(schema)).name,
      name,
    }));
    return { tables };
  }

  put(caller: Caller, request: replication.SlotRequest): Promise<replication.SlotPosition> {
    const named = present(request.slot);
    return this.#services.transactions.autocommit((transaction) => {
      const { state } = transaction;
      const { user, database } = admitSubscriber(state, caller);
      const old = named.id === '' ? undefined : requireSlot(state, caller, named);
      if (old?.backlog.some(({ table }) => request.leaving.includes(table.id))) throw unreadChanges();
      const publications = request.publications.map((name) => requirePublication(state, database, name));
      const slot = {
        id: old?.id ?? randomUUID(),
        database,
        name: old?.name ?? named.name,
        owner: old?.owner ?? user.id,
        publications: publications.map(({ id, name }) => ({ id, name })),
        tables: publishedTables(state, publications)
          .map(({ id }) => id)
          .filter((id) => request.tables.includes(id)),
      };
      checkReadable(state, user, slot.tables);
      transaction.add([{ kind: 'putSlot', slot, copy: request.copy, confirmed: old ? undefined : FIRST_POSITION }]);
      return { slot, position: old?.confirmed ?? FIRST_POSITION };
    }, caller.signal);
  }

  drop(caller: Caller, named: replication.SlotName): Promise<replication.SlotDropped> {
    return this.#services.transactions.autocommit((transaction) => {
      const found = findSlot(transaction.state, caller, named) !== undefined;
      if (found) transaction.add([{ kind: 'dropSlot', slot: named.id }]);
      return { found };
    }, caller.signal);
  }

  confirm(caller: Caller, request: replication.SlotPosition): Promise<replication.SlotPosition> {
    return this.#services.transactions.autocommit((transaction) => {
      const { position } = request;
      const slot = requireSlot(transaction.state, caller, present(request.slot));
      if (position !== slot.confirmed && backlogAfter(slot, position))
        transaction.add([{ kind: 'confirm', slot: slot.id, position }]);
      return request;
    }, caller.signal);
  }

  async *read(caller: Caller, request: replication.ReadRequest): AsyncGenerator<replication.ChangeMessage> {
    await this.#waitForChanges(caller, request);
    const label = `changes for subscription ${request.slot?.name}`;
    const call = new Call(this.#services, { ...caller, keepsTime: true }, query.Query.create(), label);
    try {
      const context = await call.context();
      const { slot, unread } = unreadIn(context.state, caller, request);
      const changes = firstCommits(unread, request.commits);
      checkReadable(context.state, context.user, [...new Set(changes.map(({ table }) => table.id))]);
      const heading = {
        position: changes.at(-1)?.position ?? request.position,
        more: changes.length < unread.length,
        firstCopy: changes.some(({ kind }) => kind === 'copy'),
        pinnedBytes: pinnedBytes(context.state, slot),
      };
      yield { message: { $case: 'heading', value: heading } };
      for (const step of stepsOf(changes, request.merge)) yield* sendStep(context, step);
      yield { message: { $case: 'end', value: {} } };
    } finally {
      call.close();
    }
  }

  async #waitForChanges(caller: Caller, request: replication.ReadRequest): Promise<void> {
    const { signal } = caller;
    for (const until = performance.now() + WAIT_MS; performance.now() < until; ) {
      if (unreadIn(await this.#services.transactions.log.head(signal), caller, request).unread.length > 0) return;
      await sleep(POLL_MS, undefined, { signal });
    }
  }
}

/** A slot can stop the writers of its tables, so reading them is not enough to have one. */
function admitSubscriber(state: ClusterState, caller: Caller): { user: Role; database: number } {
  const { user, database } = admit(state, caller);
  if (database.locked) throw new ColonnadeError('55000', `database "${database.name}" is locked`);
  if (user.admin || user.replication) return { user, database: database.id };
  throw new ColonnadeError('42501', `permission denied: user "${user.name}" may not subscribe`, {
    hint: 'An admin allows it with ALTER USER … REPLICATION.',
  });
}

function checkReadable(state: ClusterState, user: Role, tables: readonly number[]): void {
  const rights = new Rights(state, user);
  for (const table of tables.flatMap((id) => state.tables.get(id) ?? [])) {
    if (!rights.onTable(table, 'select')) throw permissionDenied(table);
    if (rights.isUnderPolicies(table))
      throw permissionDenied(table, 'A subscription gets every row, so its user must bypass row-level security.');
  }
}

function findSlot(state: ClusterState, caller: Caller, { id }: replication.SlotName): ReplicationSlot | undefined {
  const { user, database } = admitSubscriber(state, caller);
  const slot = state.replicationSlots.get(id);
  if (slot?.database !== database) return undefined;
  if (new Rights(state, user).actsAs(slot.owner)) return slot;
  throw new ColonnadeError('42501', `must be owner of replication slot ${slot.name}`);
}

function requireSlot(state: ClusterState, caller: Caller, named: replication.SlotName): ReplicationSlot {
  const slot = findSlot(state, caller, named);
  if (slot) return slot;
  throw new ColonnadeError(
    '42704',
    `replication slot "${named.name}" does not exist: it was dropped, or the publisher was restored or made anew`,
  );
}

function unreadIn(
  state: ClusterState,
  caller: Caller,
  request: replication.ReadRequest,
): { slot: ReplicationSlot; unread: readonly PublishedChange[] } {
  const slot = requireSlot(state, caller, present(request.slot));
  const unread = backlogAfter(slot, request.position);
  if (!unread) {
    throw new ColonnadeError(
      '55000',
      `the subscription's position is not in the history of replication slot "${slot.name}": one side was restored`,
    );
  }
  const dropped = slot.publications.find(({ id }) => !state.publications.has(id));
  if (dropped && unread.length === 0) throw new ColonnadeError('42704', `publication "${dropped.name}" was dropped`);
  return { slot, unread };
}
