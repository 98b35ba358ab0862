import type { PooledStream } from './pooled-stream.ts';

/** One use of a pooled stream. Until it is left, an abort closes the stream. */
export interface Conversation<Request, Reply> {
  readonly stream: PooledStream<Request, Reply>;
  /** Only the first call counts. If all has been said on both sides, the stream is kept for another. */
  leave(finished?: boolean): void;
  /** Has an abort call this, instead of closing the stream. */
  keep(onAbort: () => void): void;
}

export function conversationOn<Request, Reply>(
  stream: PooledStream<Request, Reply>,
  signal: AbortSignal,
  giveBack: () => void,
): Conversation<Request, Reply> {
  let left = false;
  let onAbort = (): void => stream.close();
  const abort = (): void => onAbort();
  signal.addEventListener('abort', abort);
  return {
    stream,
    leave(finished) {
      if (left) return;
      left = true;
      signal.removeEventListener('abort', abort);
      if (finished) giveBack();
      else stream.close();
    },
    keep(instead) {
      onAbort = instead;
      if (signal.aborted) instead();
    },
  };
}

/** Spends a conversation on one request. */
export async function* answersIn<Request, Reply>(
  { stream, leave }: Conversation<Request, Reply>,
  request: Request,
  isLast: (reply: Reply) => boolean,
  signal: AbortSignal,
): AsyncGenerator<Reply> {
  try {
    await stream.send(request);
    for (let ended = false; !ended; ) {
      const reply = await stream.next();
      ended = isLast(reply);
      if (ended) leave(true);
      signal.throwIfAborted();
      yield reply;
    }
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    leave();
  }
}
