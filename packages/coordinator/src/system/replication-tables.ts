// The system tables about publications and subscriptions.
import {
  BIGINT,
  BOOLEAN,
  type ClusterState,
  INTERVAL,
  isFull,
  pinnedBytes,
  publicationsIn,
  type ReplicationSlot,
  type Subscription,
  subscriptionsIn,
  TEXT,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { type SystemTable, systemTable } from '../statements/system-table.ts';

const SUBSCRIPTION_COLUMNS = {
  name: TEXT,
  side: TEXT,
  state: TEXT,
  publisher: TEXT,
  publications: TEXT,
  slot: TEXT,
  position: TEXT,
  lag: INTERVAL,
  pinned_bytes: BIGINT,
  last_error_code: TEXT,
  last_error: TEXT,
  last_error_position: TEXT,
};

type SubscriptionRow = Record<keyof typeof SUBSCRIPTION_COLUMNS, string | number | undefined>;

function asSubscriber(state: ClusterState, subscription: Subscription): SubscriptionRow {
  const { name, enabled, publisher, slot } = subscription;
  const { position, status } = present(state.progress.get(subscription.id));
  const lagMs = status.behindSince === undefined ? 0 : Math.max(0, Date.now() - status.behindSince);
  return {
    ...{ name, side: 'subscriber', publisher, slot, position },
    state: enabled ? status.state : 'disabled',
    publications: subscription.publications.join(', '),
    lag: enabled ? `0 0 ${lagMs * 1000}` : undefined,
    pinned_bytes: enabled ? status.pinnedBytes : undefined,
    last_error_code: status.error?.code,
    last_error: status.error?.message,
    last_error_position: status.error?.position,
  };
}

function asPublisher(state: ClusterState, slot: ReplicationSlot): SubscriptionRow {
  return {
    ...{ name: slot.name, side: 'publisher', publisher: undefined, slot: slot.name, position: slot.confirmed },
    state: isFull(state, slot) ? 'full' : slot.backlog.length > 0 ? 'behind' : 'caught up',
    publications: slot.publications.map(({ name }) => name).join(', '),
    pinned_bytes: pinnedBytes(state, slot),
    ...{ lag: undefined, last_error_code: undefined, last_error: undefined, last_error_position: undefined },
  };
}

function mirroredTables(state: ClusterState, { id, name: subscription }: Subscription) {
  return (state.progress.get(id)?.mirror?.tables ?? []).flatMap(({ target, left, columns }) => {
    const table = state.tables.get(target);
    if (!table) return [];
    const notes = columns.flatMap(({ name, note }) => (note ? [`column "${name}" ${note}`] : []));
    const note = left ? 'it was dropped at the publisher, or is no longer published' : notes.join('; ') || undefined;
    const schema_name = state.schemas.get(table.schema)?.name;
    return [{ subscription, schema_name, table_name: table.name, followed: !left, note }];
  });
}

export const REPLICATION_TABLES: readonly SystemTable[] = [
  systemTable('subscriptions', SUBSCRIPTION_COLUMNS, ({ state, database, rights }) => {
    const slots = [...state.replicationSlots.values()].filter(
      (slot) => slot.database === database.id && rights.actsAs(slot.owner),
    );
    return [
      ...(rights.admin ? subscriptionsIn(state, database.id) : []).map((subscription) =>
        asSubscriber(state, subscription),
      ),
      ...slots.map((slot) => asPublisher(state, slot)),
    ];
  }),
  systemTable(
    'subscription_tables',
    { subscription: TEXT, schema_name: TEXT, table_name: TEXT, followed: BOOLEAN, note: TEXT },
    ({ state, database, rights }) =>
      (rights.admin ? subscriptionsIn(state, database.id) : []).flatMap((subscription) =>
        mirroredTables(state, subscription),
      ),
  ),
  systemTable(
    'publications',
    { name: TEXT, owner: TEXT, all_tables: BOOLEAN, publish: TEXT, pin_limit: BIGINT },
    (context) =>
      publicationsIn(context.state, context.database.id).map(({ name, owner, allTables, operations, pinLimit }) => ({
        name,
        owner: context.state.roles.get(owner)?.name,
        all_tables: allTables,
        publish: operations.join(', '),
        pin_limit: pinLimit,
      })),
  ),
];
