import {
  type ClusterState,
  type Job,
  pinnedBytes,
  type ReplicationSlot,
  type SubscriptionStatus,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { type Figure, tally } from './figure.ts';

const jobsOf = (state: ClusterState, wanted: Job['status']): Job[] =>
  [...state.jobs.values()].filter(({ status }) => status === wanted);

/** Of the subscriptions that are enabled. */
const statusesOf = (state: ClusterState): SubscriptionStatus[] =>
  [...state.subscriptions.values()].flatMap(({ id, enabled }) =>
    enabled ? present(state.progress.get(id)).status : [],
  );

function fullness(state: ClusterState, slot: ReplicationSlot): number {
  const limits = slot.publications.flatMap(({ id }) => state.publications.get(id)?.pinLimit ?? []);
  return pinnedBytes(state, slot) / Math.max(1, Math.min(...limits));
}

/** Jobs and replication, in all databases together. */
export const BACKGROUND_FIGURES: readonly Figure<ClusterState>[] = [
  { name: 'jobs_running', help: 'Jobs that have not ended', read: (state) => jobsOf(state, 'running').length },
  {
    name: 'job_remaining_bytes',
    help: 'What running jobs have yet to copy',
    read: (state) => jobsOf(state, 'running').reduce((sum, { remaining }) => sum + remaining, 0),
  },
  {
    name: 'job_failure_timestamp_seconds',
    help: 'When a job last failed, or 0',
    read: (state) => Math.max(0, ...jobsOf(state, 'failed').map(({ endedAt = 0 }) => endedAt / 1000)),
  },
  {
    name: 'subscriptions',
    help: 'Subscriptions that are enabled',
    label: 'state',
    read: (state) =>
      tally(
        ['copying', 'streaming', 'waiting', 'stopped'],
        statusesOf(state).map((status) => status.state),
      ),
  },
  {
    name: 'subscription_lag_seconds',
    help: 'The largest lag of a subscription',
    read: (state) =>
      Math.max(0, ...statusesOf(state).map(({ behindSince = Date.now() }) => (Date.now() - behindSince) / 1000)),
  },
  {
    name: 'publication_pinned_ratio',
    help: 'The largest part of a pin_limit that a subscriber has left unread. Above 1, writes are refused',
    read: (state) => Math.max(0, ...[...state.replicationSlots.values()].map((slot) => fullness(state, slot))),
  },
];
