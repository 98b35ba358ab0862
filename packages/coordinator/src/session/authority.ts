import { type Catalog, type ClusterState, withActions } from '@colonnade/catalog';
import type { Transaction } from '@colonnade/transaction';

export type Authority = Catalog & Pick<ClusterState, 'catalogVersion'>;

/** A transaction's catalog, with the roles, grants and policies of the head, but for those that it has changed itself. */
export function authorityFor({ state, actions }: Transaction, head: ClusterState): Authority {
  if (head.catalogVersion <= state.version) return state;
  const latest = withActions(
    head,
    actions.filter((action) => action.kind === 'put' || (action.kind === 'drop' && action.from === 'rowPolicies')),
  );
  return { ...latest, schemas: new Map([...state.schemas, ...latest.schemas]) };
}
