import { setTimeout as sleep } from 'node:timers/promises';
import type { SubscribedTable, Subscription, Target } from '@colonnade/catalog';
import type { NameContext, ReadContext, Using, WriteContext } from '@colonnade/coordinator';
import { ColonnadeError, hasCode, unsupported } from '@colonnade/protocol';
import type { SubscriptionChange } from '@colonnade/sql';
import { checkSameTargets, takeTargets } from '../apply/targets.ts';
import { uncopied } from '../postgres/first-copies.ts';
import type { OpenPublisher, Publisher, SlotRequest } from '../subscribe/publisher.ts';
import { awaitCopies, mustAwaitCopies } from './await-copies.ts';
import {
  alteredMeanwhile,
  commitRevision,
  namesOf,
  progressOf,
  refuseInBlock,
  requireSlot,
  revised,
  using,
} from './subscriptions.ts';

const RETRY_MS = 200;

export type Refresh = Extract<SubscriptionChange, { readonly copy: boolean }>;

export async function refresh(
  context: WriteContext & Using<'transactions'>,
  old: Subscription,
  change: Refresh,
  open: OpenPublisher,
): Promise<void> {
  refuseInBlock(context, 'ALTER SUBSCRIPTION with a refresh');
  const slot = requireSlot(old);
  if (old.restored) {
    throw new ColonnadeError('55000', `subscription "${old.name}" was restored, and its slot is still the original's`, {
      hint: 'If it is to replace the original, enable it first.',
    });
  }
  const publications = publicationsAfter(old, change);
  const progress = progressOf(context, old);
  if (progress.mirror) {
    if (!change.copy) throw unsupported('create_tables with copy_data = false');
    await using(open(old.sealedConnection, context.signal), (publisher) => publisher.describe(publications));
    return commitRevision(context, old, { publications });
  }
  const waits = await using(open(old.sealedConnection, context.signal), async (publisher) => {
    const listed = await publisher.listTables(publications);
    const targets = takeTargets(context.state, old, listed);
    if (change.copy) checkSameTargets(context.state, old.targets, targets);
    const unlisted = (id: number): boolean => !listed.some((table) => table.id === id);
    const current = await keepReleased(context, old, old.released.filter(unlisted));
    // Only SET and DROP ask to be rid of a table.
    const leaving = change.kind === 'add' ? leavingTables(context, old, targets) : [];
    const request = { slot, publications, tables: namesOf(listed), copy: change.copy, leaving };
    const tables = await refreshOnceRead(context, publisher, request, current);
    const waits = await mustAwaitCopies(publisher, { ...old, tables, publications }, progress);
    const released = [...current.released, ...old.tables.map(({ id }) => id).filter(unlisted)];
    await commitRevision(context, current, { publications, tables, targets, released });
    return waits;
  });
  if (waits) await awaitCopies(context, old.id);
}

/** Those whose rows would still have somewhere to go. */
function leavingTables(context: NameContext, old: Subscription, targets: readonly Target[]): number[] {
  const waiting = uncopied(old.tables, progressOf(context, old).copies);
  return old.targets
    .filter(({ table }) => context.state.tables.has(table) && !targets.some((target) => target.table === table))
    .map(({ source }) => source)
    .filter(
      (source) => !targets.some((target) => target.source === source) && !waiting.some(({ id }) => id === source),
    );
}

/** A table that was dropped at the publisher may have left the only copy of its rows in the slot. */
async function refreshOnceRead(
  { services, signal }: ReadContext & Using<'transactions'>,
  publisher: Publisher,
  request: SlotRequest,
  subscription: Subscription,
): Promise<readonly SubscribedTable[]> {
  for (; ; await sleep(RETRY_MS)) {
    const state = await services.transactions.log.head(signal);
    if (state.subscriptions.get(subscription.id)?.revision !== subscription.revision)
      throw alteredMeanwhile(subscription);
    const progress = progressOf({ state }, subscription);
    try {
      return await publisher.refreshSlot(request, subscription, progress);
    } catch (error) {
      if (!hasCode(error, '55006') || !subscription.enabled || progress.status.state === 'stopped') throw error;
    }
  }
}

/** A table that comes back must not be passed over once the slot may have its first copy. */
async function keepReleased(
  context: Using<'transactions'>,
  old: Subscription,
  released: readonly number[],
): Promise<Subscription> {
  if (released.length === old.released.length) return old;
  await commitRevision(context, old, { released });
  return revised(old, { released });
}

function publicationsAfter(
  { name, publications: old }: Subscription,
  { kind, publications }: Refresh,
): readonly string[] {
  if (kind === 'set') return publications;
  const wrong = publications.find((publication) => old.includes(publication) === (kind === 'add'));
  if (wrong !== undefined) {
    if (kind === 'add')
      throw new ColonnadeError('42710', `publication "${wrong}" is already in subscription "${name}"`);
    throw new ColonnadeError('42P17', `publication "${wrong}" is not in subscription "${name}"`);
  }
  const after = kind === 'add' ? [...old, ...publications] : old.filter((kept) => !publications.includes(kept));
  if (after.length > 0) return after;
  throw new ColonnadeError('42P17', 'cannot drop all the publications from a subscription');
}
