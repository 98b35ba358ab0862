import { PassThrough } from 'node:stream';
import type { Lease } from '@colonnade/log';
import type { locks } from '@colonnade/protocol';

/** The lock table of the node that is thought to lead. */
export interface LockService {
  /** The same for as long as the leader is. */
  readonly leader: string;
  link(changes: AsyncIterable<locks.Changes>, signal: AbortSignal): AsyncIterable<locks.Verdicts>;
  list(signal: AbortSignal): Promise<locks.Listing>;
}

/** One call to a leader. What is changed in one turn of the event loop goes as one message. */
export class LockLink {
  readonly leader: string;
  /** Resolves when it has broken, or been closed. */
  readonly ended: Promise<void>;
  readonly #lease: Lease;
  readonly #messages = new PassThrough({ objectMode: true });
  readonly #closing = new AbortController();
  readonly #unanswered: { renew(): void; resolve(): void }[] = [];
  #next: { readonly changes: locks.Changes; readonly answered: Promise<void> } | undefined;

  constructor(service: LockService, lease: Lease, hear: (verdict: locks.Verdict) => void) {
    this.leader = service.leader;
    this.#lease = lease;
    this.ended = this.#listen(service, hear)
      .catch(() => {})
      .finally(() => this.close());
  }

  get isAnswering(): boolean {
    return this.#unanswered.length === 0;
  }

  /** Resolves when the leader has carried it out, or the link has ended. */
  send(change: (changes: locks.Changes) => void = () => {}): Promise<void> {
    if (this.#closing.signal.aborted) return Promise.resolve();
    if (!this.#next) {
      const changes: locks.Changes = { released: [], asked: [] };
      const answered = new Promise<void>((resolve) => this.#unanswered.push({ renew: this.#lease.ask(), resolve }));
      this.#next = { changes, answered };
      setImmediate(() => {
        this.#next = undefined;
        if (!this.#closing.signal.aborted) this.#messages.write(changes);
      });
    }
    change(this.#next.changes);
    return this.#next.answered;
  }

  close(): void {
    this.#closing.abort();
    this.#messages.end();
    for (const { resolve } of this.#unanswered.splice(0)) resolve();
  }

  async #listen(service: LockService, hear: (verdict: locks.Verdict) => void): Promise<void> {
    for await (const { verdicts, answers } of service.link(this.#messages, this.#closing.signal)) {
      if (this.#closing.signal.aborted) return;
      const answered = answers ? this.#unanswered.shift() : undefined;
      for (const verdict of verdicts) hear(verdict);
      answered?.renew();
      answered?.resolve();
    }
  }
}
