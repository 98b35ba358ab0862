import type { ClusterState, Proposal, RowSet } from '@colonnade/catalog';
import { ColonnadeError, type locks, present } from '@colonnade/protocol';
import { conflict } from '../conflict.ts';
import type { Locks } from './locks.ts';
import { type LockMode, nameOf, ROW_MODES } from './modes.ts';
import { successorsOf } from './successors.ts';

const MAX_LOCKS = 100_000;

export interface LockRequest {
  readonly resource: locks.Resource;
  readonly mode: LockMode;
  /** What it is held until the end of. */
  readonly scope: 'session' | 'transaction';
  /** By default it does. */
  readonly waits?: boolean;
  /** `locks.proto` says what these three mean. */
  readonly implicit?: boolean;
  readonly transaction?: string;
  readonly part?: (Omit<locks.Part, 'ids'> & { readonly ids: RowSet }) | undefined;
  /** Nobody could tell that it was held, so no client waits for its release. */
  readonly fleeting?: boolean;
  /** By default the session ends. */
  readonly onLost?: () => void;
}

export interface Grant {
  readonly key: string;
  /** What was read before it was granted may be out of date. */
  readonly stale: boolean;
  readonly ids: RowSet;
  readonly busy: RowSet;
}

type Lock = Pick<LockRequest, 'resource' | 'mode' | 'implicit' | 'part'>;

interface Hold {
  readonly claim: number;
  readonly request: LockRequest;
  /** A session gives a lock back as often as it took it. */
  session: number;
  transaction: boolean;
}

const keyOf = ({ resource, mode, implicit, part }: Lock): string =>
  `${mode} ${nameOf(resource)} ${implicit} ${part?.ids}`;

/** The locks of one session, and of its transaction. */
export class LockOwner {
  /** The type of resource that it is waiting for. */
  awaited: string | undefined;
  /** That of the locks that it asked for, and that its transaction relies on even if they have been lost since. */
  tenure: Proposal['locks'];
  readonly #locks: Locks;
  readonly #process: number;
  readonly #onLost: () => void;
  readonly #holds = new Map<string, Hold>();
  /** The rows that it has asked to be kept as they are. */
  readonly #relied = new Map<string, LockRequest>();
  /** In the order in which they were taken. */
  readonly #ofTransaction: string[] = [];
  #released: Promise<void> | undefined;
  #closed = false;

  /** `onLost` must end the session, which can no longer be sure of a lock that it took. */
  constructor(locks: Locks, process: number, onLost: () => void) {
    this.#locks = locks;
    this.#process = process;
    this.#onLost = onLost;
  }

  /** The present place among the transaction's locks, for `releaseSince`. */
  get mark(): number {
    return this.#ofTransaction.length;
  }

  get holdsAny(): boolean {
    return this.#holds.size > 0;
  }

  /** Gives nothing if it does not wait and the resource is busy. A timeout of zero is none. */
  async take(request: LockRequest, signal: AbortSignal, timeoutMs = 0): Promise<Grant | undefined> {
    let grant: Grant = { key: keyOf(request), stale: false, ids: request.part?.ids ?? [], busy: [] };
    if (request.implicit && this.#holds.size >= MAX_LOCKS / 2) return grant;
    if (!this.#holds.has(grant.key)) {
      let lost = false;
      const onLost = (): void => {
        lost = true;
        this.#lose(request, grant.key);
      };
      const verdict = await this.#claim(request, onLost, signal, request.waits === false ? 0 : timeoutMs);
      if (!verdict) return undefined;
      const ids: RowSet = verdict.ids === undefined ? grant.ids : JSON.parse(verdict.ids);
      const granted = { ...request, part: request.part && { ...request.part, ids } };
      grant = { key: keyOf(granted), stale: verdict.stale === true, ids, busy: JSON.parse(verdict.busy ?? '[]') };
      if (lost && !this.#closed) return grant;
      if (this.#closed || this.#holds.has(grant.key)) void this.#locks.release(verdict.claim);
      else this.#keep(grant.key, { claim: verdict.claim, request: granted, session: 0, transaction: false });
    }
    if (this.#closed) throw new ColonnadeError('08003', 'the session has ended');
    const hold = present(this.#holds.get(grant.key));
    if (request.scope === 'session') hold.session++;
    else if (!hold.transaction) {
      hold.transaction = true;
      this.#ofTransaction.push(grant.key);
    }
    return grant;
  }

  /** The keys of the locks of rows and keys that the transaction has taken since a mark. */
  partsSince(mark: number): string[] {
    return this.#ofTransaction.slice(mark).filter((key) => this.#holds.get(key)?.request.part);
  }

  /** For one that the transaction has turned out not to need. */
  releaseEarly(key: string): void {
    this.#change(key, { transaction: false });
  }

  /** Comes before a snapshot moves on. A writer may have got past a lock, and its change must not be overwritten. */
  checkRowsUnchanged(head: ClusterState, version: number): void {
    for (const { resource, part } of this.#relied.values())
      if (part && successorsOf(head, present(resource.table), version, part.ids).changed)
        throw conflict('a locked row was updated or deleted');
  }

  /** Gives false if the session does not hold it. */
  release(lock: Lock): boolean {
    const hold = this.#holds.get(keyOf(lock));
    if (!hold?.session) return false;
    this.#change(keyOf(lock), { session: hold.session - 1 });
    return true;
  }

  releaseOfSession(): void {
    for (const key of this.#holds.keys()) this.#change(key, { session: 0 });
  }

  releaseSince(mark: number): void {
    for (const key of this.#ofTransaction.splice(mark)) this.#change(key, { transaction: false });
    if (mark === 0) this.tenure = this.holdsAny ? this.#locks.tenure : undefined;
  }

  /** To be awaited before a statement runs, so that it does not rely on a lock that has been lost. */
  confirm(signal: AbortSignal): Promise<void> | undefined {
    return this.#holds.size > 0 ? this.#locks.confirm(signal) : undefined;
  }

  /** To be awaited before a client is answered, so that whoever it tells can take what it has released. */
  get released(): Promise<void> | undefined {
    return this.#released;
  }

  close(): void {
    this.#closed = true;
    this.releaseSince(0);
    this.releaseOfSession();
  }

  async #claim(
    { resource, mode, waits = true, implicit, transaction, part }: LockRequest,
    onLost: () => void,
    signal: AbortSignal,
    timeoutMs: number,
  ): Promise<locks.Verdict | undefined> {
    if (this.#holds.size >= MAX_LOCKS) throw new ColonnadeError('54000', `a session can hold ${MAX_LOCKS} locks`);
    signal.throwIfAborted();
    const waiting = new AbortController();
    const leave = (): void => waiting.abort(signal.reason);
    const expire = (): void => waiting.abort(new ColonnadeError('55P03', 'canceling statement due to lock timeout'));
    const timer = timeoutMs > 0 ? setTimeout(expire, timeoutMs) : undefined;
    signal.addEventListener('abort', leave);
    this.awaited = resource.type;
    try {
      const claim = { process: this.#process, resource, mode, waits, implicit, transaction };
      const some = part && { ...part, ids: JSON.stringify(part.ids) };
      return await this.#locks.take({ ...claim, part: some }, onLost, waiting.signal);
    } finally {
      this.awaited = undefined;
      signal.removeEventListener('abort', leave);
      clearTimeout(timer);
    }
  }

  #keep(key: string, hold: Hold): void {
    const { request } = hold;
    this.#holds.set(key, hold);
    if (!request.implicit) this.tenure ??= this.#locks.tenure;
    if (request.part && !request.implicit && request.mode !== ROW_MODES.keyShare) this.#relied.set(key, request);
  }

  #lose({ onLost = this.#onLost }: LockRequest, key: string): void {
    this.#change(key, { session: 0, transaction: false });
    onLost();
  }

  #change(key: string, change: Partial<Hold>): void {
    const hold = this.#holds.get(key);
    if (!hold) return;
    Object.assign(hold, change);
    if (hold.session > 0 || hold.transaction) return;
    this.#holds.delete(key);
    this.#relied.delete(key);
    const released = this.#locks.release(hold.claim);
    if (!hold.request.fleeting) this.#released = released;
  }
}
