import { randomUUID } from 'node:crypto';
import {
  type Action,
  type ClusterState,
  disksForRows,
  type Entry,
  encodeEntry,
  nextCommitTime,
  type Proposal,
  replay,
} from '@colonnade/catalog';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import { coalesceTurn } from './coalesce.ts';
import type { LogStore, Tail } from './log-store.ts';
import { epochOf } from './terms.ts';

const MAX_ENTRY_BYTES = 24 * 2 ** 20;
/** With its last entry, a batch still fits one message. */
const BATCH_BYTES = 4 * 2 ** 20;
/** The log is trimmed when that would drop so many entries, or so many bytes. */
const TRIM = { entries: 2000, bytes: 32 * 2 ** 20 };

/** Gives the proposal's actions as they apply to this state, or throws if they do not. */
export type Validator = (state: ClusterState, proposal: Proposal) => readonly Action[];

/** Keeps a leader from serving a log that has moved to another back end. */
export interface Gate {
  /** Throws if it has. The store has just been confirmed. */
  requireHere(store: LogStore): void;
  /** If these entries move it, copies it there with them. They are appended only if that succeeds. */
  beforeAppend(store: LogStore, tail: Tail): Promise<void> | undefined;
}

interface Waiting {
  readonly proposal: Proposal;
  readonly resolve: (version: number | Promise<number>) => void;
  readonly reject: (error: unknown) => void;
}

interface Batch {
  readonly entries: Entry[];
  readonly encoded: string[];
  readonly versions: Map<string, number>;
  state: ClusterState;
  bytes: number;
}

/** Validates and orders commits, for one epoch. */
export class Leader {
  readonly name: string;
  readonly #store: LogStore;
  readonly #validate: Validator;
  readonly #gate: Gate | undefined;
  readonly #flush = coalesceTurn(() => this.#commitWaiting());
  readonly #waiting: Waiting[] = [];

  constructor(name: string, store: LogStore, validate: Validator, gate?: Gate) {
    this.#gate = gate;
    this.name = name;
    this.#store = store;
    this.#validate = validate;
  }

  get epoch(): number {
    return epochOf(this.#store.term);
  }

  /** What has committed as far as this leader knows. Unlike `head`, it needs no other node's word, and may be stale. */
  get latest(): ClusterState {
    return this.#store.state;
  }

  /** See `LogStore`. */
  get disputed(): boolean {
    return this.#store.disputed;
  }

  async head(): Promise<ClusterState> {
    await this.#store.confirm();
    this.#gate?.requireHere(this.#store);
    return this.#store.state;
  }

  async page(position: node.LogPosition): Promise<node.LogPage> {
    await this.#store.confirm();
    this.#gate?.requireHere(this.#store);
    return this.#store.file.page(position);
  }

  commit(proposal: Proposal): Promise<number> {
    return present(this.commitEach([proposal])[0]);
  }

  /** They share an append, and each commits or fails by itself. */
  commitEach(proposals: readonly Proposal[]): Promise<number>[] {
    const outcomes = proposals.map(
      (proposal) => new Promise<number>((resolve, reject) => this.#waiting.push({ proposal, resolve, reject })),
    );
    void this.#flush();
    return outcomes;
  }

  async status(): Promise<node.LogStatus> {
    const copies = await this.#store.describe();
    return { leader: this.name, epoch: this.epoch, head: (await this.head()).version, ...copies };
  }

  /** Trims the log to its horizon, if that drops enough, or rows that have been erased. */
  async trim(least = TRIM): Promise<void> {
    const { file, state } = this.#store;
    const erases = file.base < state.history.erased && state.history.erased <= state.horizon;
    if (erases || state.horizon - file.base >= least.entries || file.bytesUpTo(state.horizon) >= least.bytes)
      await this.#store.trim(state.horizon);
  }

  /** A refusal is given only once its batch has committed: until then, an earlier attempt of the same may still do so. */
  async #commitWaiting(): Promise<void> {
    const store = this.#store;
    const taken = this.#waiting.splice(0);
    try {
      await store.confirm();
      this.#gate?.requireHere(store);
      store.prepare?.();
      const batch: Batch = { entries: [], encoded: [], versions: new Map(), state: store.state, bytes: 0 };
      const verdicts: (() => void)[] = [];
      for (const waiting of taken) if (batch.bytes < BATCH_BYTES) verdicts.push(this.#judge(waiting, batch));
      const later = taken.splice(verdicts.length);
      this.#waiting.unshift(...later);
      if (later.length > 0) void this.#flush();
      const copying = this.#gate?.beforeAppend(store, batch);
      if (copying) await copying;
      if (batch.entries.length === 0 && !store.settled) this.#add(batch, randomUUID(), []);
      if (batch.entries.length > 0) await store.append(batch);
      store.file.noteState(store.state);
      for (const deliver of verdicts) deliver();
    } catch (error) {
      for (const { reject } of taken) reject(error);
    }
  }

  #judge({ proposal, resolve, reject }: Waiting, batch: Batch): () => void {
    const { transaction } = proposal;
    try {
      const disks = disksForRows(batch.state, proposal.actions);
      const version =
        batch.versions.get(transaction) ??
        this.#store.file.versionOf(transaction) ??
        this.#add(batch, transaction, this.#validate(batch.state, proposal), proposal.user);
      return () => resolve(this.#store.spread?.(version, disks).then(() => version) ?? version);
    } catch (error) {
      return () => reject(error);
    }
  }

  #add(batch: Batch, transaction: string, actions: readonly Action[], user?: string): number {
    const at = nextCommitTime(batch.state, Date.now());
    const entry = { version: batch.state.version + 1, term: this.#store.term, transaction, at, user, actions };
    const encoded = encodeEntry(entry);
    const bytes = Buffer.byteLength(encoded);
    if (bytes > MAX_ENTRY_BYTES) throw tooLarge();
    const state = replay(batch.state, [entry]);
    if (state.nodes !== batch.state.nodes) this.#store.check?.(state);
    batch.state = state;
    batch.bytes += bytes;
    batch.entries.push(entry);
    batch.encoded.push(encoded);
    batch.versions.set(transaction, entry.version);
    return entry.version;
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
