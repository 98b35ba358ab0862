import { ColonnadeError, type node, present } from '@colonnade/protocol';
import { CALLER_WINDOW_BYTES, type NodeApi, type QueryCall, sizeOf } from '../nodes/node-api.ts';

export interface CallEvents {
  /** Gives the task to run in place of the one that was sent, if any. */
  surprised(fragment: number, counts: readonly node.RowCount[]): Promise<node.Task | undefined>;
  failed(error: unknown): void;
  ended(): void;
}

/** The outputs of one task that have come and are not yet taken. */
interface Queue {
  readonly outputs: node.TaskOutput[];
  wake?: (() => void) | undefined;
}

/**
 * The coordinator's side of a query on one node. It reads every reply as it comes, so that no task's rows hold up
 * another's. The node keeps to a window for each task.
 */
export class NodeCall {
  readonly #name: string;
  readonly #tasks: node.Task[];
  readonly #events: CallEvents;
  readonly #queues = new Map<number, Queue>();
  #call: QueryCall | undefined;
  #admitted: Queue = { outputs: [] };
  #end: { readonly error: unknown } | undefined;

  constructor(name: string, tasks: node.Task[], events: CallEvents) {
    this.#name = name;
    this.#tasks = tasks;
    this.#events = events;
    for (const { fragment } of tasks) this.#queues.set(fragment, { outputs: [] });
  }

  /** Unless the query is to wait for memory, this one message is all that the node needs. */
  open(api: NodeApi, admission: node.Admission, signal: AbortSignal): void {
    this.#call = api.run({ admission, tasks: admission.wait ? [] : this.#tasks }, signal);
    void this.#read(this.#call);
  }

  /** These two are for a query that waits. */
  async admitted(): Promise<void> {
    await this.#next(this.#admitted);
  }

  sendTasks(): void {
    this.#call?.send({ tasks: this.#tasks });
  }

  /** `started`, then the batches, then a summary. A task that does not stream counts as started at once. */
  async *outputs(fragment: number): AsyncGenerator<node.TaskOutput> {
    const queue = present(this.#queues.get(fragment));
    if (this.#tasks.some((task) => task.fragment === fragment && task.streams))
      queue.outputs.unshift(await this.#next(queue));
    yield { fragment, output: { $case: 'started', value: {} } };
    for (let bytes = 0; ; ) {
      const next = await this.#next(queue);
      const { output } = next;
      if (output?.$case === 'batch') bytes += sizeOf(output.value);
      if (bytes >= CALLER_WINDOW_BYTES / 2) {
        this.#call?.send({ tasks: [], taken: { fragment, bytes } });
        bytes = 0;
      }
      yield next;
      if (output?.$case === 'summary') return;
    }
  }

  async #read(call: QueryCall): Promise<void> {
    try {
      for await (const { outputs } of call.replies) for (const output of outputs) this.#take(output);
      this.#end = { error: undefined };
    } catch (error) {
      this.#end = { error };
      this.#events.failed(error);
    }
    for (const { wake } of [this.#admitted, ...this.#queues.values()]) wake?.();
    this.#events.ended();
  }

  #take(reply: node.TaskOutput): void {
    const { fragment, output } = reply;
    if (output?.$case === 'surprise') {
      const answer = (task: node.Task | undefined): void =>
        this.#call?.send({ tasks: [], revision: { fragment, task } });
      this.#events.surprised(fragment, output.value.counts).then(answer, this.#events.failed);
      return;
    }
    const queue = output?.$case === 'admitted' ? this.#admitted : present(this.#queues.get(fragment));
    queue.outputs.push(reply);
    queue.wake?.();
  }

  async #next(queue: Queue): Promise<node.TaskOutput> {
    for (;;) {
      const next = this.#end?.error === undefined && queue.outputs.shift();
      if (next) return next;
      if (this.#end)
        throw this.#end.error ?? new ColonnadeError('08006', `${this.#name} stopped before the end of its rows`);
      await new Promise<void>((resolve) => {
        queue.wake = resolve;
      });
    }
  }
}
