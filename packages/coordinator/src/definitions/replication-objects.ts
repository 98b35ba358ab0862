// What publications and subscriptions ask of other statements.
import { type Action, type ClusterState, drop, publicationsIn } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';

/** The first publication, subscription or replication slot that the role owns. */
export function replicationOwnedBy(state: ClusterState, role: number): string | undefined {
  return labelAmong(state, ['publications', 'subscriptions', 'replicationSlots'], ({ owner }) => owner === role);
}

/** A subscription has a slot on another server, and a slot may have the only copy of some rows, so both go first. */
export function dropReplicationIn(state: ClusterState, id: number): Action[] {
  const found = labelAmong(state, ['subscriptions', 'replicationSlots'], ({ database }) => database === id);
  if (found)
    throw new ColonnadeError('55006', `database "${state.databases.get(id)?.name}" still has ${found}`, {
      hint: 'Drop that first.',
    });
  return publicationsIn(state, id).map((publication) => drop('publications', publication.id));
}

const LABELS = { publications: 'publication', subscriptions: 'subscription', replicationSlots: 'replication slot' };

function labelAmong(
  state: ClusterState,
  kinds: readonly (keyof typeof LABELS)[],
  test: (object: { readonly owner: number; readonly database: number }) => boolean,
): string | undefined {
  return kinds.flatMap((kind) =>
    [...state[kind].values()].filter(test).map(({ name }) => `${LABELS[kind]} "${name}"`),
  )[0];
}
