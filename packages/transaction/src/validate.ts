import { type ClusterState, dataOf, type Proposal } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';

/** Throws 40001 if something that the transaction relied on has changed since its snapshot. */
export function validate(state: ClusterState, { snapshot, actions }: Proposal): void {
  const created = new Set<number>();
  for (const action of actions) {
    if (action.kind === 'put' || action.kind === 'drop') {
      // Changes to the catalog take turns, which keeps names and ids unique and dependencies whole.
      if (state.catalogVersion > snapshot) throw conflict('the catalog was changed');
      if (action.kind === 'put' && action.into === 'tables') created.add(action.object.id);
      continue;
    }
    const table = state.tables.get(action.table);
    if (!table && !created.has(action.table)) throw conflict('a table was dropped');
    const { writtenAt, constrainedAt } = dataOf(state, action.table);
    if (action.kind === 'addSegments' && constrainedAt > snapshot) throw conflict(`table "${table?.name}" was altered`);
    if (action.kind === 'constrain' && writtenAt > snapshot) throw conflict(`table "${table?.name}" was written`);
  }
}

function conflict(what: string): ColonnadeError {
  return new ColonnadeError('40001', `could not serialize access: ${what} by a concurrent transaction`, {
    hint: 'Run the transaction again.',
  });
}
