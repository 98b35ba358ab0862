import type { ClusterState, RowSet } from '@colonnade/catalog';
import { conflict, type Grant, type LockOwner } from '@colonnade/transaction';
import type { Block } from './session.ts';

/** By their tables' ids. */
export type FoundRows = ReadonlyMap<number, RowSet>;

/** The states in which a statement began its first start, and this one. */
export interface Restart {
  readonly first: ClusterState;
  readonly latest: ClusterState;
}

/** A statement that has waited for a lock starts again from a later snapshot, and keeps the lock. This lasts through its starts. */
export class StatementLocks {
  /** Whether nothing has been made of its snapshot that a later one could contradict. */
  readonly canMove: boolean;
  readonly readCommitted: boolean;
  /** The rows that each UPDATE or DELETE in it found first, by its parse tree. */
  readonly found = new Map<object, FoundRows>();
  /** Only at READ COMMITTED, once it has started again. */
  restart: Restart | undefined;
  #first: ClusterState | undefined;
  /** The locks of earlier starts that this one has not asked for. */
  #spare = new Set<string>();
  #owner: { readonly locks: LockOwner; readonly mark: number } | undefined;
  #restarts = false;

  constructor(block: Block | undefined, isolation: Block['isolation'] | undefined) {
    this.readCommitted = (block?.isolation ?? isolation) === 'readCommitted';
    this.canMove = !block || this.readCommitted || (!block.hasRead && !block.transaction?.actions.length);
  }

  starting(state: ClusterState): void {
    this.restart = this.#first && { first: this.#first, latest: state };
    if (this.readCommitted) this.#first ??= state;
  }

  /** After a wait for a whole table, PostgreSQL has yet to read anything. So the next start counts as the first. */
  forgetFirst(): void {
    this.#first = undefined;
    this.found.clear();
  }

  /** Comes before each lock is asked for. */
  asking(locks: LockOwner): void {
    this.#owner ??= { locks, mark: locks.mark };
  }

  /** Throws if the statement is to start again. */
  granted({ key, stale }: Grant): void {
    this.#spare.delete(key);
    if (!stale || !this.canMove) return;
    this.#restarts = true;
    throw conflict('a lock was held');
  }

  /** `attempt` is told whether it must first undo the one before, and move the snapshot. */
  async run<T>(attempt: (again: boolean) => Promise<T>): Promise<T> {
    for (let again = false; ; again = true) {
      try {
        const result = await attempt(again);
        for (const key of this.#spare) this.#owner?.locks.releaseEarly(key);
        return result;
      } catch (error) {
        if (!this.#restarts) throw error;
        this.#restarts = false;
        this.#spare = new Set(this.#owner?.locks.partsSince(this.#owner.mark));
      }
    }
  }
}
