// What publications and subscriptions ask of other statements.
import { type ClusterState, subscriptionsIn } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';

/**
 * A subscription has a replication slot on another server, and a slot may have the only copy of some rows, so both go
 * first.
 */
export function checkNoReplicationIn(state: ClusterState, id: number): void {
  const [subscription] = subscriptionsIn(state, id);
  const slot = [...state.replicationSlots.values()].find(({ database }) => database === id);
  const found = subscription ? `subscription "${subscription.name}"` : slot && `replication slot "${slot.name}"`;
  if (found)
    throw new ColonnadeError('55006', `database "${state.databases.get(id)?.name}" still has ${found}`, {
      hint: 'Drop that first.',
    });
}
