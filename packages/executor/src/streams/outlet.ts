import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { ColonnadeError } from '@colonnade/protocol';

/** Lets a loop push messages, with back-pressure, into a call that wants to pull them. */
export class Outlet<Request, Reply> {
  readonly #requests = new PassThrough({ objectMode: true, highWaterMark: 1 });
  readonly #over = new AbortController();
  readonly #replies: Promise<Reply[]>;

  constructor(call: (requests: AsyncIterable<Request>) => AsyncIterable<Reply>) {
    this.#replies = collect(call(this.#requests.iterator({ destroyOnReturn: false })));
    this.#replies.then(
      () => this.#over.abort(new ColonnadeError('08P01', 'a node replied before it had all its rows')),
      (error: unknown) => this.#over.abort(error),
    );
  }

  async send(request: Request): Promise<void> {
    const { signal } = this.#over;
    signal.throwIfAborted();
    if (!this.#requests.write(request))
      await once(this.#requests, 'drain', { signal }).catch(() => signal.throwIfAborted());
  }

  finish(): Promise<Reply[]> {
    this.#requests.end();
    return this.#replies;
  }

  /** Fails the call, unless it has finished. */
  close(): void {
    this.#requests.destroy();
  }
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
