import { type ClusterState, isFull, pinnedBytes, replicationSlotsWithLoss } from '@colonnade/catalog';
import { counted, formatSize } from '@colonnade/protocol';
import type { Finding, Observed } from './conditions.ts';

/**
 * Subscriptions that somebody has to mend, and replication slots that stop the writers of their tables or have lost
 * rows.
 */
export function stalledSubscriptions({
  state,
}: {
  readonly state: ClusterState;
}): { severity: 'failing'; problem: string; remedy: string }[] {
  const label = ({ name, database }: { name: string; database: number }): string =>
    `"${name}" in database "${state.databases.get(database)?.name}"`;
  const stopped = [...state.subscriptions.values()].flatMap((subscription) => {
    const status = state.progress.get(subscription.id)?.status;
    if (!subscription.enabled || status?.state !== 'stopped') return [];
    const problem = `Subscription ${label(subscription)} has stopped with error ${status.error?.code}.`;
    return [{ problem, remedy: 'Mend the cause, which is in sys.subscriptions, and it goes on by itself.' }];
  });
  const full = [...state.replicationSlots.values()]
    .filter((slot) => isFull(state, slot))
    .map((slot) => ({
      problem: `Replication slot ${label(slot)} pins ${formatSize(pinnedBytes(state, slot))}, so writes to its tables are refused.`,
      remedy: `Let its subscriber catch up, raise the publication's pin_limit, or give it up: DROP REPLICATION SLOT ${slot.name}`,
    }));
  const broken = replicationSlotsWithLoss(state).map((slot) => ({
    problem: `No copy is left of some changes in replication slot ${label(slot)}, so its subscriber cannot go on.`,
    remedy: 'At the subscriber, drop the subscription and create it again.',
  }));
  return [...stopped, ...full, ...broken].map((finding) => ({ ...finding, severity: 'failing' }));
}

/** Their rows grow stale with no error. */
export function leftTables({ state }: Observed): Finding[] {
  return [...state.subscriptions.values()].flatMap(({ id, name }): Finding[] => {
    const left = state.progress.get(id)?.mirror?.tables.filter(({ left, target }) => left && state.tables.has(target));
    if (!left?.length) return [];
    const problem = `Subscription "${name}" has kept ${counted(left.length, 'table')} that its publisher no longer publishes.`;
    return [{ severity: 'notice', problem, remedy: 'See sys.subscription_tables, and drop what you do not need.' }];
  });
}
