import { randomUUID } from 'node:crypto';
import type { ArrowMessage } from '@colonnade/client';
import type { Caller } from '@colonnade/coordinator';
import { ColonnadeError, type query } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';

const MAX_BYTES = 128 * 2 ** 20;
/** A write whose rows could not be held fails before it commits. */
export const HELD_LIMITS: query.ResultLimits = { maxBytes: MAX_BYTES, distinctNames: false };
const LIFETIME_MS = 5 * 60_000;
/** What an entry takes besides its messages. */
const OVERHEAD_BYTES = 1024;

/** The rows of statements that have been carried out, such as those of RETURNING, until DoGet comes for them. */
export class HeldResults {
  readonly #held = new LRUCache<string, readonly ArrowMessage[]>({
    maxSize: MAX_BYTES,
    ttl: LIFETIME_MS,
    ttlAutopurge: true,
  });

  /** Runs the statement to its end. Gives nothing if it returns no rows. */
  async hold(
    caller: Caller,
    replies: AsyncIterable<ArrowMessage | query.Outcome>,
  ): Promise<{ id: string; schema: Uint8Array } | undefined> {
    const messages: ArrowMessage[] = [];
    let size = OVERHEAD_BYTES;
    for await (const reply of replies) {
      if (!('header' in reply)) continue;
      size += reply.header.length + reply.body.length;
      // A copy, since the statement's own may be mapped from a file that goes when it ends.
      messages.push({ header: new Uint8Array(reply.header), body: new Uint8Array(reply.body) });
    }
    if (!messages[0]) return undefined;
    const id = randomUUID();
    this.#held.set(keyOf(caller, id), messages, { size: Math.min(size, MAX_BYTES) });
    return { id, schema: messages[0].header };
  }

  take(caller: Caller, id: string): readonly ArrowMessage[] {
    const messages = this.#held.get(keyOf(caller, id));
    this.#held.delete(keyOf(caller, id));
    if (messages) return messages;
    throw new ColonnadeError('55000', 'the statement was carried out, but its rows are no longer held', {
      hint: `They can be fetched once, within ${LIFETIME_MS / 60_000} minutes, up to ${MAX_BYTES / 2 ** 20} MiB.`,
    });
  }
}

function keyOf({ login }: Caller, id: string): string {
  return `${login.role}:${id}`;
}
