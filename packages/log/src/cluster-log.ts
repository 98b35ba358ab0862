import { setTimeout as sleep } from 'node:timers/promises';
import { type ClusterState, isMoving, type Proposal, refusalOf } from '@colonnade/catalog';
import { abortable, ColonnadeError, hasCode, type node, toColonnadeError } from '@colonnade/protocol';
import type { AddressBook } from './address-book.ts';
import type { CommitLog } from './commit-log.ts';
import { rolledBack, type Seen } from './etcd/seen.ts';
import type { Leader } from './leader.ts';
import { LeaderFinder } from './leader-finder.ts';
import type { Leadership } from './leadership.ts';
import { LogCache } from './log-cache.ts';
import type { Transport } from './log-service.ts';
import { outcomeUnknown } from './log-store.ts';
import { RemoteLeader } from './remote-leader.ts';
import { hasComeBy } from './terms.ts';

const RETRY_MS = 100;
const WATCH_MS = 250;
/** An idle node follows the log too, so that it knows the cluster's nodes when the leader is lost. */
const REFRESH_MS = 2000;
/** Each means that the call did not reach a leader, or that its answer did not come back. */
const UNANSWERED = ['08001', '08006'];
/** Conflicts, and a record's size: these refuse every attempt of a commit, an earlier one that is on its way too. */
const LASTING_REFUSALS = ['40001', '40P02', '54000'];

export interface ClusterLogOptions {
  readonly self: node.Member;
  readonly leadership: Leadership;
  readonly book: AddressBook;
  readonly transport: Transport;
  /** How long a call waits for a leader. */
  readonly patienceMs: number;
  /** On etcd, how far this node has seen the log go. */
  readonly seen?: Seen | undefined;
}

type AnyLeader = Leader | RemoteLeader;

/** The log as one node uses it: through the leader of the moment, which may be this node or another. */
export class ClusterLog implements CommitLog {
  readonly #options: ClusterLogOptions;
  readonly #cache = new LogCache(() => this.#options.seen?.sighting);
  readonly #finder: LeaderFinder;
  readonly #watchers: ((head: ClusterState) => void)[] = [];
  readonly #timers: NodeJS.Timeout[];
  #closed = false;

  constructor(options: ClusterLogOptions) {
    this.#options = options;
    this.#finder = new LeaderFinder(options.self, options.book, options.transport, this.#cache);
    this.#timers = [
      setInterval(() => this.#finder.searchIfSilent(), WATCH_MS),
      setInterval(() => this.#read((leader) => this.#headOf(leader), undefined, 0).catch(() => {}), REFRESH_MS),
    ];
  }

  head(signal?: AbortSignal): Promise<ClusterState> {
    return this.#read((leader) => this.#headOf(leader), signal);
  }

  status(signal?: AbortSignal): Promise<node.LogStatus> {
    return this.#read((leader) => leader.status(), signal);
  }

  /** Every leader commits a transaction id once, so asking again is safe, whoever is asked. */
  async commit(proposal: Proposal): Promise<number> {
    let deadline: number | undefined;
    let inDoubt = false;
    for (let failures = 0; ; failures++) {
      let leader: AnyLeader | undefined;
      try {
        leader = this.#current();
        deadline ??= leader ? undefined : this.#deadline();
        leader ??= await this.#find(deadline ?? 0, undefined);
        return await leader.commit(proposal);
      } catch (error) {
        if (hasCode(error, ...LASTING_REFUSALS)) throw error;
        inDoubt ||= hasCode(error, '08006', '08007');
        if (!inDoubt && !hasCode(error, ...UNANSWERED)) throw error;
        this.#finder.doubt(leader);
        deadline ??= this.#deadline();
        if (this.#isPast(deadline) && !mayHaveMovedOn(leader, error, failures))
          throw inDoubt ? outcomeUnknown(toColonnadeError(error)) : error;
        if (failures > 0) await sleep(RETRY_MS);
      }
    }
  }

  /** Calls the node that keeps the log. The call must be one that can be repeated. */
  callLeader<T>(call: (leader: node.NodeAddress) => Promise<T>, patienceMs?: number): Promise<T> {
    const { self } = this.#options;
    return this.#read((leader) => call(leader instanceof RemoteLeader ? leader.node : self), undefined, patienceMs);
  }

  /** Shows it each head before its reader gets that. */
  watch(watcher: (head: ClusterState) => void): void {
    this.#watchers.push(watcher);
  }

  /** See `Leadership`. */
  whileLeader(start: (leader: Leader) => () => unknown): () => Promise<void> {
    return this.#options.leadership.whileLeader(start);
  }

  close(): void {
    this.#closed = true;
    for (const timer of this.#timers) clearInterval(timer);
    this.#finder.close();
  }

  async #headOf(leader: AnyLeader): Promise<ClusterState> {
    const { self, book, seen } = this.#options;
    const earlier = seen?.sighting;
    const state = await leader.head();
    if (earlier && !hasComeBy(state, earlier.point)) throw rolledBack(earlier);
    // A leader's store notes its own commits.
    if (leader instanceof RemoteLeader) seen?.note(this.#cache.point);
    book.update(state);
    for (const watcher of this.#watchers) watcher(state);
    const refusal = refusalOf(state, self);
    if (refusal) throw refusal;
    // Until the log has it here, the node of its name is another, whose rows it must not take.
    if (isMoving(state, self))
      throw new ColonnadeError('53000', `node "${self.name}" has moved, and the cluster has yet to admit it`);
    return state;
  }

  async #read<T>(
    work: (leader: AnyLeader) => Promise<T>,
    signal: AbortSignal | undefined,
    patienceMs?: number,
  ): Promise<T> {
    const deadline = this.#deadline(patienceMs);
    for (let failures = 0; ; failures++) {
      const leader = this.#current() ?? (await this.#find(deadline, signal));
      try {
        return await abortable(work(leader), signal);
      } catch (error) {
        // 53000 is from a leader that cannot tell whether it has been succeeded.
        if (signal?.aborted || !hasCode(error, ...UNANSWERED, '53000')) throw error;
        this.#finder.doubt(leader);
        const justDeposed = !(leader instanceof RemoteLeader) && leader !== this.#options.leadership.current;
        if (this.#isPast(deadline) && !justDeposed && !mayHaveMovedOn(leader, error, failures)) throw error;
        if (failures > 0) await abortable(sleep(RETRY_MS), signal);
      }
    }
  }

  #current(): AnyLeader | undefined {
    return this.#options.leadership.current ?? this.#finder.current;
  }

  async #find(deadline: number, signal: AbortSignal | undefined): Promise<AnyLeader> {
    const start = performance.now();
    for (;;) {
      if (this.#closed) throw new ColonnadeError('57P01', `node "${this.#options.self.name}" is stopping`);
      await abortable(this.#finder.search(), signal);
      const leader = this.#current();
      if (leader) return leader;
      if (this.#isPast(deadline) && this.#finder.askedAllSince(start))
        throw this.#finder.notFound(this.#options.leadership.obstacle);
    }
  }

  #deadline(patienceMs = this.#options.patienceMs): number {
    return performance.now() + patienceMs;
  }

  #isPast(deadline: number): boolean {
    return this.#closed || performance.now() >= deadline;
  }
}

/** However short the wait, a leader that was merely remembered is looked for once more. */
function mayHaveMovedOn(leader: AnyLeader | undefined, error: unknown, failures: number): boolean {
  return leader !== undefined && failures === 0 && hasCode(error, '08001');
}
