import { ColonnadeError } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';
import type { HttpCall, Reply } from './route.ts';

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
type Run = (beforeWrite: () => Promise<void>) => Promise<Reply>;

/** Answers a repeat of a request that wrote with the first one's reply. */
export class RequestIds {
  readonly #running = new Map<string, Promise<unknown>>();
  readonly #replies = new LRUCache<string, { readonly digest: string; readonly reply: Reply }>({
    maxSize: MAX_KEPT_BYTES,
    sizeCalculation: ({ reply }) => Buffer.byteLength(reply.body) + BYTES_AROUND,
    ttl: KEPT_MS,
  });

  async runOnce({ user, inConsole }: HttpCall, { id, digest }: Identified, run: Run): Promise<Reply> {
    const scope = `${inConsole ? 'console' : 'requests'}.${user.id}`;
    const key = `${scope} ${id}`;
    while (this.#running.has(key)) await this.#running.get(key);
    const kept = this.#replies.get(key);
    if (kept?.digest === digest) return kept.reply;
    if (kept) throw new ColonnadeError('22023', 'this id was used for another request');
    let spent = false;
    const answer = run(async () => {
      spent = true;
    });
    const settled = answer
      .then(({ error: _, ...reply }) => spent && this.#replies.set(key, { digest, reply }))
      .finally(() => this.#running.delete(key));
    // A failure reaches the caller through `answer`.
    this.#running.set(
      key,
      settled.catch(() => {}),
    );
    return answer;
  }
}
