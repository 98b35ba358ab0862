import { type Progress, put, type Subscription } from '@colonnade/catalog';
import {
  type DefinitionContext,
  requireAdmin,
  requireRole,
  type Using,
  type WriteContext,
} from '@colonnade/coordinator';
import { ColonnadeError } from '@colonnade/protocol';
import type { SubscriptionChange } from '@colonnade/sql';
import { publisherName } from '../subscribe/open-publisher.ts';
import type { OpenPublisher } from '../subscribe/publisher.ts';
import type { CommandOf } from './command.ts';
import { type Refresh, refresh } from './refresh-subscription.ts';
import { checkNewName, findSubscription, progressOf, requireSlot, revised } from './subscriptions.ts';

export async function alterSubscription(
  context: WriteContext & Using<'seal' | 'transactions'>,
  { name, change }: CommandOf<'alterSubscription'>,
  open: OpenPublisher,
): Promise<void> {
  requireAdmin(context, 'alter a subscription');
  const old = findSubscription(context.state, context.database.id, name);
  if (!old) throw new ColonnadeError('42704', `subscription "${name}" does not exist`);
  if ('publications' in change) await refresh(context, old, change, open);
  else context.transaction.add([put('subscriptions', revised(old, changed(context, old, change)))]);
}

function changed(
  context: DefinitionContext & Using<'seal'>,
  old: Subscription,
  change: Exclude<SubscriptionChange, Refresh>,
): Partial<Subscription> {
  switch (change.kind) {
    case 'enable':
      if (change.enabled) requireSlot(old);
      if (change.enabled !== old.enabled)
        context.transaction.add([
          { kind: 'progress', subscription: old.id, progress: switched(old, progressOf(context, old)) },
        ]);
      return { enabled: change.enabled, restored: old.restored && !change.enabled };
    case 'connection':
      return {
        publisher: publisherName(change.connection),
        sealedConnection: context.services.seal(change.connection),
      };
    case 'skip':
      return {
        skip: change.position === undefined ? undefined : stoppedAt(old, progressOf(context, old), change.position),
      };
    case 'forgetSlot':
      if (old.enabled) throw new ColonnadeError('55000', 'cannot set slot_name = NONE for enabled subscription');
      return { slot: undefined };
    case 'rename':
      checkNewName(context.state, old.database, change.to);
      return { name: change.to };
    case 'owner': {
      const owner = requireRole(context, change.to);
      if (!owner.admin) throw new ColonnadeError('42501', 'permission denied: only an admin may own a subscription');
      return { owner: owner.id };
    }
  }
}

/** It falls behind while it is disabled. And the original of a restored one may have read on before an upgrade. */
function switched({ restored }: Subscription, { status, history }: Progress): Partial<Progress> {
  const behind = { status: { ...status, behindSince: status.behindSince ?? Date.now() } };
  return restored && history ? { ...behind, history: { ...history, xid: undefined } } : behind;
}

/** Only the commit that has failed may be skipped, so a slip of the hand loses no other. */
function stoppedAt({ name }: Subscription, { status }: Progress, given: string): string {
  const position = status.error?.position;
  if (position?.toLowerCase() === given.toLowerCase()) return position;
  throw new ColonnadeError('22023', `subscription "${name}" has not stopped at the transaction "${given}"`, {
    hint: 'Give the last_error_position of sys.subscriptions.',
  });
}
