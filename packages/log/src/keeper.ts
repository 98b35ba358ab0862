import {
  type ClusterState,
  dataNodes,
  decodeEntry,
  EMPTY_STATE,
  type Entry,
  encodeEntry,
  fold,
  type Node,
  type Proposal,
} from '@colonnade/catalog';
import { ColonnadeError, type node, present, toColonnadeError } from '@colonnade/protocol';
import { coalesce } from './coalesce.ts';
import type { CommitLog } from './commit-log.ts';
import type { LogFile } from './log-file.ts';

export interface KeeperOptions {
  readonly name: string;
  readonly file: LogFile;
  /** Throws if the proposal may not follow the state. */
  readonly validate: (state: ClusterState, proposal: Proposal) => void;
  readonly append: (follower: Node, request: node.AppendRequest) => Promise<node.AppendReply>;
}

interface Waiting {
  readonly proposal: Proposal;
  readonly resolve: (version: number) => void;
  readonly reject: (error: unknown) => void;
}

/** Entries on their way to a second disk, and the state that they lead to. */
interface Tail {
  readonly entries: readonly Entry[];
  readonly state: ClusterState;
}

/**
 * Validates and orders commits. A batch goes to a follower's disk first and to the keeper's own second. So whatever
 * the keeper's file holds is on two disks and committed, and a restart has nothing to settle.
 */
export class Keeper implements CommitLog {
  readonly #options: KeeperOptions;
  readonly #followers = new Map<string, { matched: number | undefined; readonly push: () => Promise<void> }>();
  readonly #flush = coalesce(() => this.#commitWaiting());
  #waiting: Waiting[] = [];
  #state: ClusterState = EMPTY_STATE;
  #tail: Tail | undefined;
  #term: number;
  /** After a failed write the file may or may not hold the batch, and only reading it again at a restart can tell. */
  #broken: ColonnadeError | undefined;

  constructor(options: KeeperOptions) {
    this.#options = options;
    const { file } = options;
    this.#term = ++file.term;
    const { head } = file;
    while (this.#state.version < head)
      this.#state = fold(this.#state, file.after(this.#state.version).map(decodeEntry));
  }

  async head(): Promise<ClusterState> {
    return this.#state;
  }

  entriesAfter(version: number): node.LogEntries {
    const head = this.#state.version;
    return { head, entries: version < head ? this.#options.file.after(version).slice(0, head - version) : [] };
  }

  commit(proposal: Proposal): Promise<number> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ proposal, resolve, reject });
      void this.#flush();
    });
  }

  /** Brings a follower's copy up to date. */
  catchUp(name: string): Promise<void> {
    const follower = this.#followers.get(name) ?? { matched: undefined, push: coalesce(() => this.#push(name)) };
    this.#followers.set(name, follower);
    return follower.push();
  }

  async #commitWaiting(): Promise<void> {
    const batch = this.#waiting;
    this.#waiting = [];
    try {
      if (this.#broken) throw this.#broken;
      const { tail, versions } = this.#order(batch);
      if (tail.entries.length > 0) await this.#append(tail);
      for (const [waiting, version] of versions) waiting.resolve(version);
    } catch (error) {
      for (const waiting of batch) waiting.reject(error);
    }
  }

  #order(batch: readonly Waiting[]): { tail: Tail; versions: Map<Waiting, number> } {
    const entries = new Map<string, Entry>();
    const versions = new Map<Waiting, number>();
    let state = this.#state;
    for (const waiting of batch) {
      const { transaction, actions } = waiting.proposal;
      const repeated = entries.get(transaction)?.version ?? this.#options.file.versionOf(transaction);
      try {
        if (repeated === undefined) {
          this.#options.validate(state, waiting.proposal);
          const entry = { version: state.version + 1, transaction, actions };
          state = fold(state, [entry]);
          entries.set(transaction, entry);
        }
        versions.set(waiting, repeated ?? state.version);
      } catch (error) {
        waiting.reject(error);
      }
    }
    return { tail: { entries: [...entries.values()], state }, versions };
  }

  async #append(tail: Tail): Promise<void> {
    const followers = dataNodes(tail.state).filter(({ name }) => name !== this.#options.name);
    this.#tail = tail;
    try {
      if (followers.length > 0) await Promise.any(followers.map(({ name }) => this.catchUp(name)));
    } catch (failure) {
      this.#tail = undefined;
      for (const follower of this.#followers.values()) follower.matched = undefined;
      this.#term = ++this.#options.file.term;
      const reasons = (failure as AggregateError).errors.map((error) => toColonnadeError(error).message);
      throw new ColonnadeError('53000', `a commit needs a second data node: ${reasons.join('; ')}`, {
        detail: 'Nothing was committed.',
      });
    }
    this.#tail = undefined;
    try {
      this.#options.file.write(tail.entries);
    } catch (cause) {
      const message = `node "${this.#options.name}" could not write its commit log: ${(cause as Error).message}`;
      const hint = 'Mend its disk, and start it again.';
      this.#broken = new ColonnadeError('58030', message, { cause, hint });
      throw new ColonnadeError('08007', `the outcome of the commit is unknown: ${message}`, { cause, hint });
    }
    this.#state = tail.state;
  }

  async #push(name: string): Promise<void> {
    const follower = present(this.#followers.get(name));
    for (;;) {
      const { entries: pending, state } = this.#tail ?? { entries: [], state: this.#state };
      if (follower.matched === state.version) return;
      const term = this.#term;
      const afterVersion = Math.min(follower.matched ?? Infinity, this.#state.version);
      const { entries: stored, head } = this.entriesAfter(afterVersion);
      const entries = afterVersion + stored.length === head ? [...stored, ...pending.map(encodeEntry)] : stored;
      const afterTransaction = this.#options.file.transactionAt(afterVersion);
      const request = { term, afterVersion, afterTransaction, entries };
      const { resendAfter } = await this.#options.append(present(state.nodes.get(name)), request);
      if (term === this.#term) follower.matched = resendAfter ?? afterVersion + entries.length;
    }
  }
}
