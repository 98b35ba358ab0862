import { ColonnadeError, type node } from '@colonnade/protocol';
import { LockOwner, type Locks } from '@colonnade/transaction';

const MAX_LISTED_SQL = 1024;

export interface Client {
  readonly user: number;
  readonly database: number;
  /** `host:port`, unless it is unknown. */
  readonly peer?: string | undefined;
}

/** What a process shows of its session, and does to it. */
interface Served {
  readonly block: { readonly startedAt: number; readonly failed: boolean } | undefined;
  readonly settings: { readonly applicationName?: string | undefined };
  close(): void;
}

/** What PostgreSQL has a server process for: a session, or a statement that has none. It has a number, and owns locks. */
export class Process {
  readonly id: number;
  readonly locks: LockOwner;
  session: Served | undefined;
  readonly #client: Client;
  readonly #onClose: () => void;
  readonly #startedAt = Date.now();
  readonly #terminated = new AbortController();
  readonly #cancels = new Set<() => void>();
  #query: { readonly sql: string; readonly startedAt: number } | undefined;
  #changedAt = this.#startedAt;

  constructor(id: number, client: Client, locks: Locks, onClose: () => void) {
    this.id = id;
    this.#client = client;
    this.#onClose = onClose;
    const hint = 'Its coordinator was out of touch with the leader for too long. Connect again.';
    const lost = (): ColonnadeError =>
      new ColonnadeError('08006', 'terminating connection because it may have lost a lock', { hint });
    this.locks = new LockOwner(locks, id, () => this.terminate(lost()));
  }

  get peer(): string | undefined {
    return this.#client.peer;
  }

  /** Aborts with what its client is to be told. */
  get terminated(): AbortSignal {
    return this.#terminated.signal;
  }

  /** It is active, and can be cancelled, until the function that this gives is called. */
  work(cancel: () => void): () => void {
    this.#cancels.add(cancel);
    this.#changedAt = Date.now();
    return () => {
      this.#cancels.delete(cancel);
      this.#changedAt = Date.now();
    };
  }

  show(sql: string, startedAt: number): void {
    this.#query = { sql: sql.slice(0, MAX_LISTED_SQL), startedAt };
  }

  cancel(): void {
    for (const cancel of this.#cancels) cancel();
  }

  terminate(reason: ColonnadeError): void {
    this.#terminated.abort(reason);
    this.cancel();
    this.session?.close();
  }

  describe(): node.Process {
    const block = this.session?.block;
    const active = this.#cancels.size > 0;
    const idle = block ? `idle in transaction${block.failed ? ' (aborted)' : ''}` : 'idle';
    return {
      ...this.#client,
      id: this.id,
      application: this.session?.settings.applicationName ?? '',
      state: active ? 'active' : idle,
      awaited: this.locks.awaited,
      started: this.#startedAt,
      transactionStarted: block?.startedAt ?? (active ? this.#query?.startedAt : undefined),
      queryStarted: this.#query?.startedAt,
      changed: this.#changedAt,
      sql: this.#query?.sql.toWellFormed() ?? '',
    };
  }

  close(): void {
    this.locks.close();
    this.#onClose();
  }
}
