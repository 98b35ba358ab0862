import { type ClusterState, hasSegments, publishes, replicaKey, type Table } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';

const VERBS = { update: 'update', delete: 'delete from' };

/** A subscriber finds the row by a key, so a table that has none cannot publish the change. */
export function checkReplicaKey(state: ClusterState, table: Table, operation: 'update' | 'delete'): void {
  const publication = [...state.publications.values()].find(
    (candidate) => candidate.operations.includes(operation) && publishes(state, candidate, table),
  );
  if (!publication || !hasSegments(table) || table.replicaIdentity === 'full' || replicaKey(table)) return;
  throw new ColonnadeError(
    '55000',
    `cannot ${VERBS[operation]} table "${table.name}" because it does not have a replica identity and publishes ${operation}s`,
    {
      hint: `Give it a primary key or a unique index, or leave ${operation} out of publication "${publication.name}".`,
    },
  );
}
