import { isSpent } from '@colonnade/catalog';
import { ColonnadeError, cancelled } from '@colonnade/protocol';
import type { Transactions } from '@colonnade/transaction';
import { LRUCache } from 'lru-cache';
import type { HttpCall, Reply } from './route.ts';
import { spend } from './spend.ts';

const MAX_KEPT_BYTES = 32 * 2 ** 20;
const KEPT_MS = 10 * 60_000;
/** About what keeping a reply takes, beside its body. */
const BYTES_AROUND = 1000;

interface Identified {
  readonly id: string;
  /** Of all that the request asks. */
  readonly digest: string;
}

/** It must call `beforeWrite` before each write, and stop if that throws. */
type Run = (beforeWrite: () => Promise<void>, signal: AbortSignal) => Promise<Reply>;

/** Apart, so that a user's programs cannot use up the ids that the console needs. */
const scopeOf = ({ user, inConsole }: HttpCall): string => `${inConsole ? 'console' : 'requests'}.${user.id}`;

/**
 * Lets only one request with an id write. The id is spent before the first write and not with it, so a repeat of a
 * script that broke off halfway runs nothing either. One that only reads spends none, and needs no writable log.
 */
export class RequestIds {
  readonly #transactions: Transactions;
  readonly #running = new Map<string, { readonly ended: Promise<unknown>; readonly controller: AbortController }>();
  readonly #replies = new LRUCache<string, { readonly digest: string; readonly reply: Reply }>({
    maxSize: MAX_KEPT_BYTES,
    sizeCalculation: ({ reply }) => Buffer.byteLength(reply.body) + BYTES_AROUND,
    ttl: KEPT_MS,
  });

  constructor(transactions: Transactions) {
    this.#transactions = transactions;
  }

  /** Whether it was running here. Its own reply then tells how far it came. */
  cancel(call: HttpCall, id: string): boolean {
    const running = this.#running.get(`${scopeOf(call)} ${id}`);
    running?.controller.abort(cancelled());
    return running !== undefined;
  }

  async runOnce(call: HttpCall, { id, digest }: Identified, run: Run): Promise<Reply> {
    const { state, signal } = call;
    const scope = scopeOf(call);
    const key = `${scope} ${id}`;
    while (this.#running.has(key)) await this.#running.get(key)?.ended;
    const kept = this.#replies.get(key);
    if (kept?.digest === digest) return kept.reply;
    if (kept) throw new ColonnadeError('22023', 'this id was used for another request');
    if (isSpent(state.spent, { scope, id, at: Date.now() })) throw repeated();
    let spent = false;
    const beforeWrite = async (): Promise<void> => {
      spent ||= await spend(this.#transactions, { scope, id, at: Date.now() }, signal);
      if (!spent) throw repeated();
    };
    const controller = new AbortController();
    const answer = run(beforeWrite, AbortSignal.any([signal, controller.signal]));
    const settled = answer
      .then(({ error: _, ...reply }) => spent && this.#replies.set(key, { digest, reply }))
      .finally(() => this.#running.delete(key));
    // A failure reaches the caller through `answer`.
    this.#running.set(key, { ended: settled.catch(() => {}), controller });
    return answer;
  }
}

function repeated(): ColonnadeError {
  return new ColonnadeError('55000', 'a request with this id has already started, and was not run again', {
    detail: 'This coordinator does not have its reply. Its statements may have run, and been committed.',
    hint: 'Look before you repeat a write.',
  });
}
