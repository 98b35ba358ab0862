import { ColonnadeError, type locks, present } from '@colonnade/protocol';
import type { Locks } from './locks.ts';
import { type LockMode, nameOf } from './modes.ts';

const MAX_LOCKS = 100_000;

export interface LockRequest {
  readonly resource: locks.Resource;
  readonly mode: LockMode;
  /** What it is held until the end of. */
  readonly scope: 'session' | 'transaction';
  /** By default it does. */
  readonly waits?: boolean;
}

type Lock = Pick<LockRequest, 'resource' | 'mode'>;

interface Hold {
  readonly claim: number;
  /** A session gives a lock back as often as it took it. */
  session: number;
  transaction: boolean;
}

const keyOf = ({ resource, mode }: Lock): string => `${mode} ${nameOf(resource)}`;

/** The locks of one session, and of its transaction. */
export class LockOwner {
  /** The type of resource that it is waiting for. */
  awaited: string | undefined;
  readonly #locks: Locks;
  readonly #process: number;
  readonly #onLost: () => void;
  readonly #holds = new Map<string, Hold>();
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

  /** Gives false if it does not wait and the resource is busy. A timeout of zero is none. */
  async take(request: LockRequest, signal: AbortSignal, timeoutMs = 0): Promise<boolean> {
    const key = keyOf(request);
    if (!this.#holds.has(key)) {
      const claim = await this.#claim(request, signal, request.waits === false ? 0 : timeoutMs);
      if (claim === undefined) return false;
      if (this.#closed || this.#holds.has(key)) void this.#locks.release(claim);
      else this.#holds.set(key, { claim, session: 0, transaction: false });
    }
    if (this.#closed) throw new ColonnadeError('08003', 'the session has ended');
    const hold = present(this.#holds.get(key));
    if (request.scope === 'session') hold.session++;
    else if (!hold.transaction) {
      hold.transaction = true;
      this.#ofTransaction.push(key);
    }
    return true;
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
    { resource, mode, waits = true }: LockRequest,
    signal: AbortSignal,
    timeoutMs: number,
  ): Promise<number | undefined> {
    if (this.#holds.size >= MAX_LOCKS) throw new ColonnadeError('54000', `a session can hold ${MAX_LOCKS} locks`);
    signal.throwIfAborted();
    const waiting = new AbortController();
    const leave = (): void => waiting.abort(signal.reason);
    const expire = (): void => waiting.abort(new ColonnadeError('55P03', 'canceling statement due to lock timeout'));
    const timer = timeoutMs > 0 ? setTimeout(expire, timeoutMs) : undefined;
    signal.addEventListener('abort', leave);
    this.awaited = resource.type;
    try {
      return await this.#locks.take({ process: this.#process, resource, mode, waits }, this.#onLost, waiting.signal);
    } finally {
      this.awaited = undefined;
      signal.removeEventListener('abort', leave);
      clearTimeout(timer);
    }
  }

  #change(key: string, change: Partial<Hold>): void {
    const hold = Object.assign(present(this.#holds.get(key)), change);
    if (hold.session > 0 || hold.transaction) return;
    this.#holds.delete(key);
    this.#released = this.#locks.release(hold.claim);
  }
}
