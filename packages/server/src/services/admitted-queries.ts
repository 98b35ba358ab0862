import { setMaxListeners } from 'node:events';
import { type QueryCall, queryIdOf, type Worker } from '@colonnade/executor';
import { abortable, type node, present, toColonnadeError } from '@colonnade/protocol';
import type { ServiceContext } from './service-context.ts';

/** The queries that other nodes have here. A node that is draining lets them finish, and takes no more. */
export class AdmittedQueries {
  readonly #context: ServiceContext;
  #running = 0;
  /** Aborts once the node takes no more queries, and has none. */
  readonly #gone = new AbortController();

  constructor(context: ServiceContext) {
    this.#context = context;
    setMaxListeners(0, this.#gone.signal);
    context.drain.closedTo('nodes').addEventListener('abort', () => this.#checkGone());
  }

  /** The requests of a pooled stream. It would stay open for ever, so it is ended when a drain waits for nothing else. */
  async *whileAny<Request>(requests: AsyncIterator<Request>): AsyncGenerator<Request> {
    const { signal } = this.#gone;
    for (;;) {
      const next = await abortable(requests.next(), signal).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
      if (!next || next.done) return;
      yield next.value;
    }
  }

  run(worker: Worker, order: node.Order, signal: AbortSignal): QueryCall {
    const query = queryIdOf(present(order.admission));
    const call = worker.run(order, signal, ({ task, milliseconds, rows, error }) => {
      const fragment = task.sink?.$case === 'exchange' ? task.fragment : undefined;
      const sqlstate = error === undefined ? undefined : toColonnadeError(error).code;
      this.#context.activity.fragment({ query, fragment, ms: Math.round(milliseconds), rows, sqlstate });
    });
    return { replies: this.#host(call.replies), send: (next) => call.send(next) };
  }

  /** Rows do not say which query they are from, so they are taken for as long as there is any. */
  admitRows(): void {
    if (this.#running === 0) this.#context.drain.closedTo('nodes').throwIfAborted();
  }

  async *#host<Reply>(replies: AsyncIterable<Reply>): AsyncGenerator<Reply> {
    this.#context.drain.closedTo('nodes').throwIfAborted();
    this.#running++;
    try {
      yield* replies;
    } finally {
      this.#running--;
      this.#checkGone();
    }
  }

  #checkGone(): void {
    if (this.#running === 0 && this.#context.drain.closedTo('nodes').aborted) this.#gone.abort();
  }
}
