import { once } from 'node:events';
import type { ClientDuplexStream, ServiceError } from '@grpc/grpc-js';
import { cancelled } from '../error.ts';

/** So long may a pooled stream lie idle. */
const IDLE_MS = 30_000;
const MOST_IDLE = 32;

/** A call that stays open and carries one conversation after another, since a message costs far less than a call. */
export class PooledStream<Request, Reply> {
  readonly #call: ClientDuplexStream<Request, Reply>;
  readonly #replies: AsyncIterator<Reply>;
  readonly #ended = new AbortController();
  readonly #failure: Promise<ServiceError | undefined>;
  readonly #explain: (failure: ServiceError | undefined) => unknown;
  #closed = false;
  #listener: ((error: unknown) => void) | undefined;

  /** `explain` gives the error for the end of the call. */
  constructor(call: ClientDuplexStream<Request, Reply>, explain: (failure: ServiceError | undefined) => unknown) {
    this.#call = call;
    // A call that was closed here says nothing of its connection.
    this.#explain = (failure) => (this.#closed ? cancelled() : explain(failure));
    this.#replies = call.iterator({ destroyOnReturn: false });
    this.#failure = new Promise((resolve) => {
      call.on('error', resolve).on('status', () => {
        this.#ended.abort();
        resolve(undefined);
      });
    });
    void this.#failure.then((failure) => this.#listener?.(this.#explain(failure)));
  }

  get open(): boolean {
    return !this.#ended.signal.aborted;
  }

  /** With back-pressure. */
  async send(request: Request): Promise<void> {
    if (this.open && this.#call.write(request)) return;
    await once(this.#call, 'drain', this.#ended).catch(() => this.#fail());
  }

  async next(): Promise<Reply> {
    const { done, value } = await this.#replies.next().catch(() => this.#fail());
    return done ? this.#fail() : value;
  }

  /** Tells the listener, in place of any other, if the call ends. */
  watch(listener: ((error: unknown) => void) | undefined): void {
    this.#listener = listener;
    if (!this.open) void this.#failure.then((failure) => listener?.(this.#explain(failure)));
  }

  close(): void {
    if (!this.open) return;
    this.#closed = true;
    this.#ended.abort();
    this.#call.cancel();
    this.#call.resume();
  }

  async #fail(): Promise<never> {
    throw this.#explain(await this.#failure);
  }
}

/** The streams of one connection that are not in use, by method and headers. */
export class IdleStreams {
  readonly #streams = new Map<string, { readonly stream: PooledStream<never, unknown>; readonly since: number }[]>();
  #timer: NodeJS.Timeout | undefined;

  take<Request, Reply>(kind: string): PooledStream<Request, Reply> | undefined {
    const streams = this.#streams.get(kind) ?? [];
    let idle = streams.pop();
    while (idle && !idle.stream.open) idle = streams.pop();
    return idle?.stream as PooledStream<Request, Reply> | undefined;
  }

  put(kind: string, stream: PooledStream<never, unknown>): void {
    const streams = this.#streams.get(kind) ?? [];
    this.#streams.set(kind, streams);
    if (streams.push({ stream, since: performance.now() }) > MOST_IDLE) streams.shift()?.stream.close();
    this.#timer ??= setInterval(() => this.#closeBefore(performance.now() - IDLE_MS), IDLE_MS).unref();
  }

  close(): void {
    this.#closeBefore(Infinity);
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #closeBefore(time: number): void {
    for (const [kind, streams] of this.#streams) {
      while (streams[0] && streams[0].since < time) streams.shift()?.stream.close();
      if (streams.length === 0) this.#streams.delete(kind);
    }
  }
}
