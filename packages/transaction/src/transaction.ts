import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Action, type ClusterState, type Proposal, withActions } from '@colonnade/catalog';
import type { CommitLog } from '@colonnade/log';
import { hasCode } from '@colonnade/protocol';
import { clashes } from './claims.ts';
import { rebase } from './rebase.ts';
import { schemasBefore } from './schema-usage.ts';
import { isTableLocked, TABLE_HELD } from './validator.ts';

const HELD_RETRY_MS = 20;

/** A snapshot, and actions that nobody else sees until they commit. */
export class Transaction {
  id: string = randomUUID();
  /** Its first snapshot, which the horizon does not pass until it is closed. */
  readonly startedAt: number;
  readonly close: () => void;
  /** The name of the user whose it is. */
  user: string | undefined;
  /** It commits only if these have not been taken from its session. */
  locks: Proposal['locks'];
  /** Whether it has run an upsert, which loses to a key that another takes, and does not fail on it. */
  resolvesConflicts = false;
  /** Whether its commit fails on a locked table, so that its statement can wait in the lock's queue. */
  queuesForTables = false;
  /** The kinds of constraint of which it has put off a check until its commit. */
  readonly deferred = new Set<'keys' | 'references'>();
  readonly #log: Pick<CommitLog, 'commit'>;
  #snapshot: ClusterState;
  #state: ClusterState;
  #actions: Action[] = [];

  constructor(log: Pick<CommitLog, 'commit'>, snapshot: ClusterState, unpin: () => void) {
    this.#log = log;
    this.#snapshot = snapshot;
    this.#state = snapshot;
    this.startedAt = snapshot.version;
    this.close = unpin;
  }

  get snapshot(): ClusterState {
    return this.#snapshot;
  }

  /** The snapshot, with this transaction's own actions. */
  get state(): ClusterState {
    return this.#state;
  }

  get actions(): readonly Action[] {
    return this.#actions;
  }

  /** The ids of the tables that it makes. */
  get created(): readonly number[] {
    return this.#proposal(this.#actions).created;
  }

  /** Whether its snapshot has moved past a commit that may have taken one of its keys. */
  get keysInDoubt(): boolean {
    return this.#actions.some((action) => action.kind === 'claimKeys' && clashes(this.#snapshot, action));
  }

  add(actions: readonly Action[]): void {
    for (const action of actions) this.#actions.push(action);
    this.#state = withActions(this.#state, actions);
  }

  /** Keeps the first so many actions. */
  rollBackTo(count: number): void {
    this.#reset(this.#snapshot, this.#actions.slice(0, count));
  }

  /** Moves on to a later snapshot. Throws 40001 if its actions do not fit there. */
  advance(head: ClusterState): void {
    if (head.version > this.#snapshot.version) this.#reset(head, rebase(head, this.#proposal(this.#actions)));
  }

  /** Records that every key that it claims is free at its snapshot. */
  keysChecked(): void {
    const checkedAt = this.#snapshot.version;
    this.#actions = this.#actions.map((action) => (action.kind === 'claimKeys' ? { ...action, checkedAt } : action));
  }

  /** It waits while the leader holds one of its tables for another transaction. Afterwards it has no actions. */
  async commit(signal?: AbortSignal): Promise<void> {
    while (this.#actions.length > 0) {
      try {
        await this.#log.commit(this.#proposal(this.#actions));
        this.rollBackTo(0);
      } catch (error) {
        if (!hasCode(error, TABLE_HELD) || (this.queuesForTables && isTableLocked(error))) throw error;
        await sleep(HELD_RETRY_MS, undefined, { signal });
      }
    }
  }

  /** Tells the leader that it will not ask again, which frees any table that it holds. */
  async withdraw(): Promise<void> {
    const empty = this.#proposal([]);
    // An id commits once, so a later try under this one would be taken for done.
    this.id = randomUUID();
    await this.#log.commit(empty);
  }

  #reset(snapshot: ClusterState, actions: readonly Action[]): void {
    this.#snapshot = snapshot;
    this.#state = snapshot;
    this.#actions = [];
    if (actions.length > 0) this.add(actions);
  }

  #proposal(actions: readonly Action[]): Proposal {
    const { tables, version: snapshot } = this.#snapshot;
    const put = actions.flatMap((action) =>
      action.kind === 'put' && action.into === 'tables' ? [action.object.id] : [],
    );
    return {
      transaction: this.id,
      startedAt: this.startedAt,
      snapshot,
      created: put.filter((id) => !tables.has(id)),
      actions,
      user: this.user,
      locks: this.locks,
      schemasBefore: schemasBefore(this.#snapshot, actions),
    };
  }
}
