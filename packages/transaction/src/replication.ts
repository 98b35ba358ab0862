// What the leader asks of a subscriber's progress, of a publisher's replication slots, and of writes that those must
// keep.
import { isDeepStrictEqual } from 'node:util';
import {
  type Action,
  type ClusterState,
  type DataAction,
  type ProgressAction,
  pinnedBytes,
  publicationsSending,
  type ReplicationSlotAction,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';

export function checkReplication(state: ClusterState, action: Action): void {
  if (action.kind === 'progress') checkProgress(state, action);
  else if (action.kind === 'putSlot') checkSlot(state, action);
  else if ('cause' in action) checkRoomInBacklogs(state, action);
}

/** Of two workers that start from one point, only one commits. So each change is applied once. */
function checkProgress(state: ClusterState, { subscription, revision, from }: ProgressAction): void {
  const altered = revision !== undefined && state.subscriptions.get(subscription)?.revision !== revision;
  const { position, copies } = state.progress.get(subscription) ?? {};
  if (altered || (from && !isDeepStrictEqual(from, { position, copies })))
    throw new ColonnadeError('40001', 'the subscription has been altered, or another worker has applied its changes');
}

function checkSlot(state: ClusterState, action: ReplicationSlotAction & { kind: 'putSlot' }): void {
  const { id, database, name } = action.slot;
  const twin = [...state.replicationSlots.values()].find((slot) => slot.database === database && slot.name === name);
  const isNew = action.confirmed !== undefined;
  if (isNew && twin) {
    throw new ColonnadeError('42710', `replication slot "${name}" already exists`, {
      hint: "Name another with WITH (slot_name = '…'). If its subscription is gone, run DROP REPLICATION SLOT at the publisher.",
    });
  }
  if (!state.databases.has(database) || (!isNew && twin?.id !== id))
    throw new ColonnadeError('42704', `replication slot "${name}" does not exist`);
}

/** A backlog may be the only copy of its rows, so a full one stops the writers and never loses a change. */
function checkRoomInBacklogs(state: ClusterState, action: DataAction): void {
  for (const slot of state.replicationSlots.values()) {
    const full = publicationsSending(state, slot, action).find(({ pinLimit }) => pinnedBytes(state, slot) > pinLimit);
    if (!full) continue;
    throw new ColonnadeError(
      '53400',
      `cannot write to table "${state.tables.get(action.table)?.name}": subscription "${slot.name}" is too far behind`,
      {
        detail: `It pins ${pinnedBytes(state, slot)} bytes, and publication "${full.name}" allows ${full.pinLimit}.`,
        hint: "Let it catch up, raise the publication's pin_limit, or give it up with DROP REPLICATION SLOT.",
      },
    );
  }
}
