import { type ClusterState, type EnforcedKey, keysFrom, keysTo, type Reference } from '@colonnade/catalog';
import { groupBy } from '@colonnade/protocol';
import type { Addition, Deletion } from './touched-rows.ts';

/** Each key that added rows must meet, or that may refer to deleted ones, with those actions. */
export function keysTouchedBy<A extends Addition | Deletion>(
  state: ClusterState,
  actions: readonly A[],
): { key: EnforcedKey; actions: A[] }[] {
  const found = new Map<Reference, { key: EnforcedKey; actions: A[] }>();
  for (const [id, own] of groupBy(actions, ({ table }) => table)) {
    const table = state.tables.get(id);
    for (const key of table ? (own[0]?.kind === 'deleteRows' ? keysTo : keysFrom)(state, table) : [])
      found.set(key.reference, { key, actions: [...(found.get(key.reference)?.actions ?? []), ...own] });
  }
  return [...found.values()];
}
