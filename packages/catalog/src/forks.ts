import type { ClusterState } from './cluster.ts';
import { type Action, drop, put } from './entries.ts';

/**
 * What a fork does before it first serves. As after a restore, it leaves the original's replication slots and cube
 * clusters alone.
 */
export function actionsToDetach(state: ClusterState, cluster: string): Action[] {
  if ([...state.incarnations.values()].some((incarnation) => incarnation.cluster === cluster)) return [];
  const attached = <T extends { readonly restored?: boolean | undefined }>(all: ReadonlyMap<number, T>): T[] =>
    [...all.values()].filter(({ restored }) => !restored);
  return [
    ...attached(state.subscriptions).map((old) => put('subscriptions', { ...old, enabled: false, restored: true })),
    ...attached(state.cubeClusters).map((old) => put('cubeClusters', { ...old, restored: true })),
    ...[...state.cubeLinks.keys()].map((id) => drop('cubeLinks', id)),
  ];
}
