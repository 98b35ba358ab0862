import {
  type Action,
  type ClusterState,
  dataNodes,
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

const MAX_ENTRY_BYTES = 24 * 2 ** 20;

export interface KeeperOptions {
  readonly name: string;
  readonly file: LogFile;
  /** Gives the proposal's actions as they apply to this state, or throws if they do not. */
  readonly validate: (state: ClusterState, proposal: Proposal) => readonly Action[];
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
  #state: ClusterState;
  #tail: Tail | undefined;
  #term: number;
  /** After a failed write the file may or may not hold the batch, and only reading it again at a restart can tell. */
  #broken: ColonnadeError | undefined;

  constructor(options: KeeperOptions) {
    this.#options = options;
    const { file } = options;
    this.#term = ++file.term;
    this.#state = file.stateAt(file.head);
  }

  async head(): Promise<ClusterState> {
    return this.#state;
  }

  entriesAfter({ version, checkpointPart }: node.LogPosition): node.LogEntries {
    const { file } = this.#options;
    const head = this.#state.version;
    if (version >= head) return { head, entries: [] };
    if (version < file.base) return { head, entries: [], checkpoint: file.checkpointPart(checkpointPart) };
    return { head, entries: file.after(version).slice(0, head - version) };
  }

  /** Trims the log to its horizon, if that drops at least so many entries. Followers do the same in their turn. */
  trim(entries: number): void {
    const { file } = this.#options;
    if (!this.#broken && this.#state.horizon - file.base >= entries) file.trim(this.#state.horizon);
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
      const { transaction } = waiting.proposal;
      const repeated = entries.get(transaction)?.version ?? this.#options.file.versionOf(transaction);
      try {
        if (repeated === undefined) {
          const entry = {
            version: state.version + 1,
            transaction,
            actions: this.#options.validate(state, waiting.proposal),
          };
          if (encodeEntry(entry).length > MAX_ENTRY_BYTES) throw tooLarge();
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
      this.#onDisk(() => {
        this.#term = ++this.#options.file.term;
      });
      const reasons = (failure as AggregateError).errors.map((error) => toColonnadeError(error).message);
      throw new ColonnadeError('53000', `a commit needs a second data node: ${reasons.join('; ')}`, {
        detail: 'Nothing was committed.',
      });
    }
    this.#tail = undefined;
    try {
      this.#onDisk(() => this.#options.file.write(tail.entries));
    } catch (error) {
      const { message, hint } = error as ColonnadeError;
      throw new ColonnadeError('08007', `the outcome of the commit is unknown: ${message}`, { hint });
    }
    this.#state = tail.state;
  }

  #onDisk(change: () => void): void {
    try {
      change();
    } catch (cause) {
      const message = `node "${this.#options.name}" could not write its commit log: ${(cause as Error).message}`;
      this.#broken = new ColonnadeError('58030', message, { cause, hint: 'Mend its disk, and start it again.' });
      throw this.#broken;
    }
  }

  async #push(name: string): Promise<void> {
    const { file, append } = this.#options;
    const follower = present(this.#followers.get(name));
    const after = (version: number): node.AppendRequest => ({
      term: this.#term,
      afterVersion: version,
      afterTransaction: file.transactionAt(version),
      entries: [],
      trimTo: file.base,
    });
    for (let checkpointPart = 0; ; ) {
      const { entries: pending, state } = this.#tail ?? { entries: [], state: this.#state };
      if (follower.matched === state.version) return;
      const target = present(state.nodes.get(name));
      const version = Math.min(follower.matched ?? Infinity, this.#state.version);
      const { entries: stored, head, checkpoint } = this.entriesAfter({ version, checkpointPart });
      if (checkpoint) {
        await append(target, { ...after(file.base), checkpoint });
        checkpointPart = (checkpoint.index + 1) % checkpoint.count;
        // The next request finds out how far that has brought it.
        if (checkpointPart === 0) follower.matched = undefined;
        continue;
      }
      const entries = version + stored.length === head ? [...stored, ...pending.map(encodeEntry)] : stored;
      const request = { ...after(version), entries };
      const { resendAfter } = await append(target, request);
      if (request.term === this.#term) follower.matched = resendAfter ?? version + entries.length;
    }
  }
}

function tooLarge(): ColonnadeError {
  return new ColonnadeError(
    '54000',
    `the transaction's record in the commit log would exceed ${MAX_ENTRY_BYTES / 2 ** 20} MB`,
    {
      hint: 'That takes millions of scattered deletes or updates. Do them in several transactions.',
    },
  );
}
