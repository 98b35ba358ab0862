import { type ClusterState, type Collection, NO_DATA, type TableData } from './cluster.ts';
import type { Action, Entry } from './entries.ts';
import type { Segment } from './segments.ts';

export const EMPTY_STATE: ClusterState = {
  version: 0,
  catalogVersion: 0,
  nextId: 1,
  nodes: new Map(),
  shards: new Map(),
  layouts: new Map(),
  roles: new Map(),
  databases: new Map(),
  schemas: new Map(),
  tables: new Map(),
  data: new Map(),
};

/** The state after `entries`. `state` is left as it was, and shares whatever they do not touch. */
export function fold(state: ClusterState, entries: readonly Omit<Entry, 'transaction'>[]): ClusterState {
  if (entries.length === 0) return state;
  const draft = new Draft(state);
  for (const { version, actions } of entries) {
    draft.state.version = version;
    for (const action of actions) draft.apply(action);
  }
  return draft.state;
}

/** Copies each map and list at most once, so a fold takes time in proportion to its entries. */
class Draft {
  readonly state: { -readonly [K in keyof ClusterState]: ClusterState[K] };
  readonly #own = new Set<object>();

  constructor(state: ClusterState) {
    this.state = { ...state };
  }

  apply(action: Action): void {
    const { state } = this;
    switch (action.kind) {
      case 'put':
        this.#map(action.into).set(action.into === 'nodes' ? action.object.name : action.object.id, action.object);
        if (action.into !== 'nodes' && action.into !== 'shards') {
          state.nextId = Math.max(state.nextId, action.object.id + 1);
        }
        state.catalogVersion = state.version;
        return;
      case 'drop':
        this.#map(action.from).delete(action.key);
        if (action.from === 'tables') this.#map('data').delete(action.key);
        state.catalogVersion = state.version;
        return;
      case 'addSegments': {
        const segments = this.#segments(action.table);
        for (const segment of action.segments) segments.push(segment);
        this.#update(action.table, { segments, writtenAt: state.version });
        return;
      }
      case 'constrain':
        this.#update(action.table, { constrainedAt: state.version });
        return;
    }
  }

  #update(table: number, changes: Partial<TableData>): void {
    this.#map('data').set(table, { ...(this.state.data.get(table) ?? NO_DATA), ...changes });
  }

  #segments(table: number): Segment[] {
    const { segments } = this.state.data.get(table) ?? NO_DATA;
    return this.#owned(segments, () => [...segments]);
  }

  #map(name: Collection | 'data'): Map<string | number, unknown> {
    const current: ReadonlyMap<string | number, unknown> = this.state[name];
    const map = this.#owned(current, () => new Map(current));
    Object.assign(this.state, { [name]: map });
    return map;
  }

  #owned<T extends object>(current: object, copy: () => T): T {
    const owned = this.#own.has(current) ? (current as T) : copy();
    this.#own.add(owned);
    return owned;
  }
}
