// These statements change another server too, so they commit by themselves, and never run twice.
import {
  type Catalog,
  drop,
  type Progress,
  type PublishedName,
  put,
  type Subscription,
  subscriptionsIn,
} from '@colonnade/catalog';
import {
  type DefinitionContext,
  type Descriptors,
  missing,
  requireAdmin,
  type StatementContext,
  type Using,
  type WriteContext,
} from '@colonnade/coordinator';
import { ColonnadeError, hasCode, present, toColonnadeError } from '@colonnade/protocol';
import { takeTargets } from '../apply/targets.ts';
import { Definer } from '../mirror/definer.ts';
import { makeFirstTables, noticesOf } from '../mirror/first-tables.ts';
import type { OpenPublisher, Publisher } from '../subscribe/publisher.ts';
import { awaitCopies, mustAwaitCopies } from './await-copies.ts';
import type { CommandOf } from './command.ts';

/** For taking back a slot, which must go on when the statement has been cancelled. */
const UNDO_MS = 10_000;

export async function createSubscription(
  context: StatementContext,
  { name, connection, publications, slot, enabled, copy, createTables }: CommandOf<'createSubscription'>,
  open: OpenPublisher,
  descriptors: Descriptors,
): Promise<void> {
  requireAdmin(context, 'create a subscription');
  refuseInBlock(context, 'CREATE SUBSCRIPTION');
  const database = context.database.id;
  checkNewName(context.state, database, name);
  const sealedConnection = context.services.seal(connection);
  const id = await context.newId();
  await using(open(sealedConnection, context.signal), async (publisher) => {
    const all = await publisher.listTables(publications);
    const shapes = createTables ? await publisher.describe(publications) : undefined;
    const listed = shapes ? [] : all;
    const targets = takeTargets(context.state, { database, tables: [], targets: [] }, listed);
    const request = { slot, publications, tables: namesOf(listed), copy: copy && !shapes, leaving: [] };
    const { origin, tables, ...start } = await publisher.createSlot(request);
    const named = { id, database, name, owner: context.actor.id, revision: 0, enabled, targets, released: [] };
    const subscription = { ...named, sealedConnection, publisher: publisher.name, publications, slot, origin, tables };
    const progress: Progress = { ...start, copies: {}, status: { state: 'copying', behindSince: Date.now() } };
    let made = false;
    try {
      const waits = await mustAwaitCopies(publisher, subscription, progress);
      const mirror = await context.services.transactions.autocommit(async (transaction) => {
        checkNewName(transaction.state, database, name);
        if (!transaction.state.databases.has(database)) throw new ColonnadeError('3D000', 'the database was destroyed');
        if (transaction.state.replicationSlots.get(origin)?.database === database)
          throw new ColonnadeError('42P17', 'a database cannot subscribe to itself');
        const within = Object.create(context, { transaction: { value: transaction }, notices: { value: [] } });
        const mirror = shapes && (await makeFirstTables(new Definer(within, descriptors), shapes));
        transaction.add([
          put('subscriptions', subscription),
          { kind: 'progress', subscription: id, progress: { ...progress, mirror } },
        ]);
        return mirror;
      });
      made = true;
      if (mirror && shapes) context.notices.push(...noticesOf(mirror, shapes));
      if (shapes?.locale && !context.database.collation)
        context.notices.push(
          `text sorts by locale "${shapes.locale}" at the publisher, and by code point in this database`,
        );
      // Its temporary slot ends with the connection, and the copy needs one.
      if (waits) await publisher.close().then(() => awaitCopies(context, id));
    } catch (error) {
      if (hasCode(error, '08007')) throw error;
      if (made) await forget(context, id);
      const undo = open(sealedConnection, AbortSignal.timeout(UNDO_MS));
      await using(undo, (again) => again.dropSlot(subscription, progress)).catch(() => {});
      throw error;
    }
  });
  context.notices.push(`created replication slot "${slot}" on publisher`);
}

export async function dropSubscription(
  context: WriteContext & Using<'transactions'>,
  { name, ifExists }: CommandOf<'dropSubscription'>,
  open: OpenPublisher,
): Promise<void> {
  requireAdmin(context, 'drop a subscription');
  const subscription = findSubscription(context.state, context.database.id, name);
  if (!subscription) return void missing(context, ifExists, '42704', `subscription "${name}"`);
  const { id, slot, sealedConnection, restored } = subscription;
  if (restored && slot !== undefined)
    context.notices.push(`replication slot "${slot}" is left on publisher, for the subscription that was backed up`);
  if (restored || slot === undefined) return context.transaction.add([drop('subscriptions', id)]);
  refuseInBlock(context, 'DROP SUBSCRIPTION');
  const found = await using(open(sealedConnection, context.signal).catch(withWayOut), async (publisher) => {
    // PostgreSQL drops no slot that a worker is reading.
    await commitRevision(context, subscription, { enabled: false });
    return publisher.dropSlot(subscription, progressOf(context, subscription)).catch(withWayOut);
  });
  await forget(context, id);
  context.notices.push(
    found
      ? `dropped replication slot "${slot}" on publisher`
      : `publisher ${subscription.publisher} does not have the subscription's replication slot "${slot}"`,
  );
}

function forget({ services }: Using<'transactions'>, id: number): Promise<void> {
  return services.transactions.autocommit((transaction) => transaction.add([drop('subscriptions', id)]));
}

export function progressOf({ state }: Pick<StatementContext, 'state'>, { id }: Subscription): Progress {
  return present(state.progress.get(id));
}

export function requireSlot({ slot, name }: Subscription): string {
  if (slot !== undefined) return slot;
  throw new ColonnadeError('55000', `subscription "${name}" has no replication slot, and can only be dropped`);
}

export function namesOf(tables: readonly PublishedName[]): PublishedName[] {
  return tables.map(({ id, schema, name }) => ({ id, schema, name }));
}

export function commitRevision(
  { services }: Using<'transactions'>,
  old: Subscription,
  changes: Partial<Subscription>,
): Promise<void> {
  return services.transactions.autocommit((transaction) => {
    if (transaction.state.subscriptions.get(old.id)?.revision !== old.revision) throw alteredMeanwhile(old);
    transaction.add([put('subscriptions', revised(old, changes))]);
  });
}

export function alteredMeanwhile({ name }: Subscription): ColonnadeError {
  return new ColonnadeError('55006', `subscription "${name}" was altered meanwhile: run the statement again`);
}

export function revised(old: Subscription, changes: Partial<Subscription>): Subscription {
  return { ...old, ...changes, revision: old.revision + 1 };
}

export async function using<T>(opening: Promise<Publisher>, work: (publisher: Publisher) => Promise<T>): Promise<T> {
  const publisher = await opening;
  return work(publisher).finally(() => publisher.close());
}

export function findSubscription(catalog: Catalog, database: number, name: string): Subscription | undefined {
  return subscriptionsIn(catalog, database).find((subscription) => subscription.name === name);
}

export function checkNewName(catalog: Catalog, database: number, name: string): void {
  if (findSubscription(catalog, database, name))
    throw new ColonnadeError('42710', `subscription "${name}" already exists`);
}

export function refuseInBlock({ session, transaction }: DefinitionContext, statement: string): void {
  if (session?.block && (!session.block.implicit || transaction.actions.length > 0))
    throw new ColonnadeError('25001', `${statement} cannot run inside a transaction block`);
}

function withWayOut(thrown: unknown): never {
  const { code, message, detail } = toColonnadeError(thrown);
  throw new ColonnadeError(code, message, {
    detail,
    hint: 'To leave its slot at the publisher, first run ALTER SUBSCRIPTION … DISABLE, and … SET (slot_name = NONE).',
  });
}
