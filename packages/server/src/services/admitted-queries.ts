import { setMaxListeners } from 'node:events';
import { queryIdOf } from '@colonnade/executor';
import { abortable, type node, present, toColonnadeError } from '@colonnade/protocol';
import type { ServiceContext } from './service-context.ts';

/** The queries that other nodes have here. A node that is draining lets them finish, and takes no more. */
export class AdmittedQueries {
  readonly #context: ServiceContext;
  /** The number of open calls, by the query's name in its admission. */
  readonly #calls = new Map<string, number>();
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

  async *host<Reply>({ query }: node.Admission, replies: AsyncIterable<Reply>): AsyncGenerator<Reply> {
    const calls = this.#calls.get(query) ?? 0;
    if (calls === 0) this.#context.drain.closedTo('nodes').throwIfAborted();
    this.#calls.set(query, calls + 1);
    try {
      yield* replies;
    } finally {
      const left = present(this.#calls.get(query)) - 1;
      if (left > 0) this.#calls.set(query, left);
      else this.#calls.delete(query);
      this.#checkGone();
    }
  }

  async *run(task: node.Task, outputs: AsyncIterable<node.TaskOutput>): AsyncGenerator<node.TaskOutput> {
    const admission = present(task.admission);
    const startedAt = Date.now();
    let rows: number | undefined;
    let sqlstate: string | undefined;
    try {
      for await (const reply of this.host(admission, outputs)) {
        if (reply.output?.$case === 'summary') rows = reply.output.value.rows;
        yield reply;
      }
    } catch (error) {
      sqlstate = toColonnadeError(error).code;
      throw error;
    } finally {
      const fragment = task.sink?.$case === 'exchange' ? task.sink.value.fragment : undefined;
      const ms = Date.now() - startedAt;
      this.#context.activity.fragment({ query: queryIdOf(admission), fragment, ms, rows, sqlstate });
    }
  }

  /** Rows do not say which query they are from, so they are taken for as long as there is any. */
  admitRows(): void {
    if (this.#calls.size === 0) this.#context.drain.closedTo('nodes').throwIfAborted();
  }

  #checkGone(): void {
    if (this.#calls.size === 0 && this.#context.drain.closedTo('nodes').aborted) this.#gone.abort();
  }
}
