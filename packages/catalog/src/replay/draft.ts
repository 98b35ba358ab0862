import { type ClusterState, dataOf, type TableData } from '../cluster.ts';
import type { Collection } from '../kinds/registry.ts';
import type { Segment } from '../segments.ts';
import type { NotedCommit } from './noted-commit.ts';

/** A state that is being replayed. It copies each map and list at most once, so a replay takes time in proportion to its entries. */
export class Draft {
  readonly state: { -readonly [K in keyof ClusterState]: ClusterState[K] };
  /** Of the entry that is being replayed, if it is a commit. Nothing else is published. */
  position: string | undefined;
  /** Only while an entry that has a time is being replayed. */
  commit: NotedCommit | undefined;
  /** The ids of the objects that this entry has dropped, whose parts have yet to go. */
  readonly dropped: number[] = [];
  readonly #own = new WeakSet<object>();

  constructor(state: ClusterState) {
    this.state = { ...state };
  }

  update(table: number, changes: Partial<TableData>): void {
    this.map('data').set(table, { ...dataOf(this.state, table), ...changes });
  }

  retire(table: number, segments: readonly Segment[]): void {
    const { state } = this;
    state.retired = this.appended(state.retired, [{ version: state.version, table, segments }]);
  }

  appended<T>(list: readonly T[], items: readonly T[]): T[] {
    const owned = this.#owned(list, () => [...list]);
    for (const item of items) owned.push(item);
    return owned;
  }

  map(
    name:
      | Collection
      | 'data'
      | 'changedAt'
      | 'counters'
      | 'positions'
      | 'incarnations'
      | 'progress'
      | 'covers'
      | 'replicationSlots',
  ): Map<string | number, unknown> {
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
