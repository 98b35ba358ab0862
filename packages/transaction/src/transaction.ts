import { randomUUID } from 'node:crypto';
import { type Action, type ClusterState, fold } from '@colonnade/catalog';
import type { CommitLog } from '@colonnade/log';

/** A snapshot, and actions that nobody else sees until they commit. Dropping one rolls it back. */
export class Transaction {
  readonly id: string;
  readonly #snapshot: number;
  readonly #actions: Action[] = [];
  #state: ClusterState;

  constructor(snapshot: ClusterState, id: string = randomUUID()) {
    this.id = id;
    this.#snapshot = snapshot.version;
    this.#state = snapshot;
  }

  /** The snapshot, with this transaction's own actions. */
  get state(): ClusterState {
    return this.#state;
  }

  get hasActions(): boolean {
    return this.#actions.length > 0;
  }

  add(actions: readonly Action[]): void {
    for (const action of actions) this.#actions.push(action);
    this.#state = fold(this.#state, [{ version: this.#snapshot, actions }]);
  }

  async commit(log: CommitLog): Promise<void> {
    if (this.hasActions) await log.commit({ transaction: this.id, snapshot: this.#snapshot, actions: this.#actions });
  }
}
