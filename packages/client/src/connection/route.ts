import { setMaxListeners } from 'node:events';
import { abortable, type CallOptions, ColonnadeError, hasCode, PeerUnreachable, present } from '@colonnade/protocol';
import type { MethodDefinition } from '@grpc/grpc-js';
import type { Link } from './link.ts';

export interface Call<Reply> {
  start(link: Link, options: CallOptions & { readonly signal: AbortSignal }): AsyncIterable<Reply>;
  readonly signal?: AbortSignal | undefined;
  /** Whether it may have changed something by now. Such a call is never repeated after a lost connection. */
  mayHaveWritten(): boolean;
  /** False once it has used up input that it cannot get again. */
  canRestart?(): boolean;
  /** After its first reply it only stays open, and nobody waits for it. */
  readonly lasts?: boolean;
  /** Given by a caller that holds its replies: it drops them, so that a read that was cut off can start again. */
  readonly forget?: (() => void) | undefined;
}

/** Where calls go: to any of a database's hosts, or to the one that has a session. */
export abstract class Route {
  /** False inside a transaction, where a write that is cut off is certain not to have been committed. */
  commits = true;
  readonly #closing = new AbortController();

  constructor() {
    setMaxListeners(0, this.#closing.signal);
  }

  /** Aborts when the route closes. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  protected abstract link(): Promise<Link>;
  protected abstract headers(link: Link): CallOptions['headers'];
  /** Takes note that a link failed, and says whether a call can go another way. */
  protected abstract lose(link: Link): boolean;

  /** Cancels the calls in progress. They and all later ones throw `reason`. */
  close(reason: unknown): void {
    this.#closing.abort(reason);
  }

  async unary<Request, Reply>(
    method: MethodDefinition<Request, Reply>,
    request: Request,
    { writes, signal }: { readonly writes: boolean; readonly signal?: AbortSignal | undefined },
  ): Promise<Reply> {
    const replies = this.run({
      signal,
      mayHaveWritten: () => writes,
      async *start({ peer }, options) {
        yield await peer.unary(method, request, options);
      },
    });
    let only: Reply | undefined;
    for await (const reply of replies) only = reply;
    return present(only);
  }

  async *run<Reply>(call: Call<Reply>): AsyncGenerator<Reply> {
    const { signal, release } = either(this.closed, call.signal);
    const tried = { renewal: false, reconnection: false };
    try {
      for (let replied = false; ; ) {
        signal.throwIfAborted();
        const link = await abortable(this.link(), call.signal);
        const done = link.watch?.during();
        try {
          for await (const reply of call.start(link, { signal, headers: this.headers(link) })) {
            replied = true;
            link.watch?.heard();
            if (call.lasts) done?.();
            yield reply;
          }
          return;
        } catch (error) {
          const forgettable = call.forget !== undefined && !call.mayHaveWritten();
          const restartable = (!replied || forgettable) && call.canRestart?.() !== false;
          if (error instanceof PeerUnreachable) {
            const rerouted = this.lose(link);
            if (error.code === '08006' && this.commits && call.mayHaveWritten()) throw outcomeUnknown(error);
            if (!restartable || !rerouted || tried.reconnection) throw error;
            tried.reconnection = true;
          } else {
            if (!restartable || !hasCode(error, '28000') || tried.renewal) throw error;
            tried.renewal = true;
            await abortable(link.renew(this.closed), signal);
          }
          call.forget?.();
        } finally {
          done?.();
        }
      }
    } finally {
      release();
    }
  }
}

function outcomeUnknown(lost: PeerUnreachable): ColonnadeError {
  return new ColonnadeError('08007', lost.message, {
    detail: 'The statement may or may not have been committed.',
    hint: 'Look for its effect before you run it again.',
  });
}

/** Unlike `AbortSignal.any`, this leaves nothing behind on a signal that lives long. */
function either(first: AbortSignal, second: AbortSignal | undefined): { signal: AbortSignal; release(): void } {
  if (!second) return { signal: first, release: () => {} };
  const both = new AbortController();
  const abort = (): void => both.abort(first.aborted ? first.reason : second.reason);
  if (first.aborted || second.aborted) abort();
  for (const source of [first, second]) source.addEventListener('abort', abort);
  return {
    signal: both.signal,
    release(): void {
      for (const source of [first, second]) source.removeEventListener('abort', abort);
    },
  };
}
