import type { ClusterState } from './cluster.ts';
import type { Action, Entry } from './entries.ts';
import { NO_HISTORY } from './history/reach.ts';
import { COLLECTIONS, type Collection } from './kinds/registry.ts';
import { apply } from './replay/apply.ts';
import { Draft } from './replay/draft.ts';
import { endCommit } from './replay/history.ts';
import { NotedCommit } from './replay/noted-commit.ts';
import { dropParts } from './replay/objects.ts';
import { positionAt } from './replication/replication-slots.ts';

export const EMPTY_STATE: ClusterState = {
  version: 0,
  epochs: [],
  incarnations: new Map(),
  catalogVersion: 0,
  changedAt: new Map(),
  horizon: 0,
  counters: new Map(),
  positions: new Map(),
  spent: [],
  instalments: [],
  history: NO_HISTORY,
  retired: [],
  released: [],
  ...(Object.fromEntries(COLLECTIONS.map((collection) => [collection, new Map()])) as Record<
    Collection,
    Map<never, never>
  >),
  data: new Map(),
  progress: new Map(),
  covers: new Map(),
  replicationSlots: new Map(),
};

/** The state after `entries`. `state` is left as it was, and shares whatever they do not touch. */
export function replay(
  state: ClusterState,
  entries: readonly (Pick<Entry, 'version' | 'actions'> & Partial<Entry>)[],
): ClusterState {
  if (entries.length === 0) return state;
  const draft = new Draft(state);
  for (const { version, transaction, at, user, actions } of entries) {
    draft.state.version = version;
    draft.position = transaction && positionAt(version, transaction);
    draft.commit = at === undefined ? undefined : new NotedCommit(at);
    for (const action of actions) apply(draft, action);
    dropParts(draft);
    endCommit(draft, user);
  }
  return draft.state;
}

/** The state as it would be after some actions, at the same version. */
export function withActions(state: ClusterState, actions: readonly Action[]): ClusterState {
  return replay(state, [{ version: state.version, actions }]);
}
