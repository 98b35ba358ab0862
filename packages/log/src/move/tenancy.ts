// The log moves by one commit, which names its next home. Its leader first copies the whole log there, with that commit,
// and then appends the commit here. No node opens the copy before it has seen the commit, and no leader that has the commit
// serves from here. So two back ends never both acknowledge, and a move that is cut short has either happened or not.
import { type ClusterState, logGenerationOf } from '@colonnade/catalog';
import { type ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import { MemoryLog } from '../copy/memory-log.ts';
import type { Gate, Leader } from '../leader.ts';
import type { Leadership } from '../leadership.ts';
import { type LogStore, notLeader, type Tail } from '../log-store.ts';
import { repeat } from '../repeat.ts';

const CONFIRM_MS = 200;

export interface Mover {
  /** Makes the log durable in the home that the state names. */
  copy(log: MemoryLog, state: ClusterState): Promise<void>;
  /** Is told, at least once, of a committed state that names another home. */
  moved(state: ClusterState): void;
}

/** Stands between one back end and the node's leadership, for as long as that back end has the log. */
export class Tenancy implements Gate {
  readonly #name: string;
  readonly #generation: number;
  readonly #mover: Mover;
  #leadership: Leadership | undefined;
  #confirming: AbortController | undefined;

  constructor(name: string, generation: number, leadership: Leadership, mover: Mover) {
    this.#name = name;
    this.#generation = generation;
    this.#leadership = leadership;
    this.#mover = mover;
  }

  get obstacle(): ColonnadeError | undefined {
    return this.#leadership?.obstacle;
  }

  set obstacle(obstacle: ColonnadeError | undefined) {
    if (this.#leadership) this.#leadership.obstacle = obstacle;
  }

  /** The epoch of one who finds the log gone is in no history, so nobody may hear of it. It only makes sure of the move. */
  begin(leader: Leader): void {
    this.end();
    if (!this.#leadership) return;
    if (this.#hasLeft(leader.latest)) {
      this.#confirming = new AbortController();
      void repeat(() => leader.head(), CONFIRM_MS, this.#confirming.signal);
    } else this.#leadership.begin(leader);
  }

  end(): void {
    this.#confirming?.abort();
    this.#leadership?.end();
  }

  /** Whatever the back end still does has no effect on the next one. */
  close(): void {
    this.end();
    this.obstacle = undefined;
    this.#leadership = undefined;
  }

  requireHere({ state }: LogStore): void {
    if (!this.#hasLeft(state)) return;
    this.#mover.moved(state);
    throw notLeader(this.#name, 'the log has moved');
  }

  beforeAppend({ file }: LogStore, { entries, encoded, state }: Tail): Promise<void> | undefined {
    if (!this.#hasLeft(state)) return undefined;
    // The store's own may be trimmed meanwhile.
    const log = new MemoryLog();
    log.rebase(file.checkpoint);
    log.add([...file.links, ...file.linksFor(encoded, entries)]);
    // The other commits of the batch are asked for again.
    return this.#mover.copy(log, state).catch((error: unknown) => {
      throw notLeader(this.#name, `it could not be moved: ${toColonnadeError(error).message}`);
    });
  }

  #hasLeft(state: ClusterState): boolean {
    return logGenerationOf(state) > this.#generation;
  }
}
