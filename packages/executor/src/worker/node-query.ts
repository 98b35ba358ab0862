import { setMaxListeners } from 'node:events';
import type { Receiver } from '@colonnade/kernel';
import { abortable, cancelled, type node, present } from '@colonnade/protocol';
import { CALLER } from '../nodes/messages.ts';
import { CALLER_WINDOW_BYTES, type QueryCall, sizeOf } from '../nodes/node-api.ts';
import { Replies, type Urgency } from './replies.ts';

export interface EndedTask {
  readonly task: node.Task;
  readonly milliseconds: number;
  readonly rows?: number | undefined;
  readonly error?: unknown;
}

/** What a query needs of its node. */
export interface Host {
  /** Gives what frees the query's memory. */
  admit(signal: AbortSignal): Promise<() => void>;
  receive(senders: ReadonlyMap<number, number>): Receiver;
  run(
    task: node.Task,
    receiver: Receiver | undefined,
    signal: AbortSignal,
  ): AsyncIterable<Pick<node.TaskOutput, 'output'>>;
  readonly ended?: ((task: EndedTask) => void) | undefined;
}

const exchangesOf = ({ inputs }: node.Task): node.ExchangeInput[] =>
  inputs.flatMap(({ source }) => (source?.$case === 'exchange' ? source.value : []));

/** All of one query's tasks on this node. Each starts when its rows allow, with no word from the coordinator. */
export class NodeQuery implements QueryCall {
  readonly replies: AsyncIterable<node.TaskOutputs>;
  readonly #host: Host;
  readonly #outputs = new Replies();
  readonly #failing = new AbortController();
  /** Each is shown the orders that come, and is forgotten once it says that it has had the one that it waits for. */
  readonly #listeners = new Set<(order: node.Order) => boolean>();
  /** By fragment, the bytes that the caller has not yet taken. */
  readonly #untaken = new Map<number, number>();
  readonly #finished = new Map<number, Promise<void>>();
  #senders = new Map<number, number>();
  #receiver: Receiver | undefined;
  #unfinished = 0;

  constructor(first: node.Order, host: Host, signal: AbortSignal) {
    this.#host = host;
    this.replies = this.#reply(first, signal);
  }

  send(order: node.Order): void {
    if (order.taken) this.#count(order.taken.fragment, -order.taken.bytes);
    for (const listener of this.#listeners) if (listener(order)) this.#listeners.delete(listener);
  }

  async *#reply(first: node.Order, signal: AbortSignal): AsyncGenerator<node.TaskOutputs> {
    signal.throwIfAborted();
    const stop = (): void => this.#fail(signal.reason);
    signal.addEventListener('abort', stop);
    setMaxListeners(0, this.#failing.signal);
    let over = false;
    this.#runAll(first).then(() => {
      over = true;
      this.#outputs.end();
    }, this.#fail);
    try {
      yield* this.#outputs.messages();
    } finally {
      signal.removeEventListener('abort', stop);
      if (!over) this.#fail(cancelled());
    }
  }

  readonly #fail = (error: unknown): void => {
    this.#outputs.end({ error });
    this.#failing.abort(error);
    this.#receiver?.close();
  };

  async #runAll({ admission, tasks: given }: node.Order): Promise<void> {
    let tasks = given;
    let leave: (() => void) | undefined;
    try {
      // Even a node that is full opens it, since closing it is what has early rows dropped.
      this.#openReceiver(tasks);
      leave = await this.#host.admit(this.#failing.signal);
      if (present(admission).wait) {
        this.#outputs.add({ fragment: 0, output: { $case: 'admitted', value: {} } }, 'now');
        ({ tasks } = await this.#order((order) => order.tasks.length > 0));
        this.#openReceiver(tasks);
      }
      this.#unfinished = tasks.length;
      for (const task of tasks) this.#finished.set(task.fragment, this.#run(task).catch(this.#fail));
      await Promise.all(this.#finished.values());
    } finally {
      this.#receiver?.close();
      leave?.();
    }
  }

  #openReceiver(tasks: readonly node.Task[]): void {
    this.#senders = new Map(tasks.flatMap(exchangesOf).map(({ fragment, senders }) => [fragment, senders]));
    if (this.#senders.size === 0) return;
    this.#receiver = this.#host.receive(this.#senders);
    this.#receiver.ended.catch(this.#fail);
  }

  async #run(planned: node.Task): Promise<void> {
    const task = await this.#whenReady(planned);
    const { fragment } = task;
    const startedAt = performance.now();
    if (task.streams) this.#announce(task).catch(this.#fail);
    const ending: { rows?: number; error?: unknown } = {};
    try {
      for await (const { output } of this.#host.run(task, this.#receiver, this.#failing.signal)) {
        if (output?.$case === 'batch') {
          this.#outputs.add({ fragment, output }, 'soon');
          const hasRoom = (): boolean => this.#count(fragment, 0) <= CALLER_WINDOW_BYTES;
          if (this.#count(fragment, sizeOf(output.value)) > CALLER_WINDOW_BYTES) await this.#order(hasRoom);
        } else if (output?.$case === 'summary') {
          ending.rows = output.value.rows;
          const value = { ...output.value, milliseconds: performance.now() - startedAt };
          this.#outputs.add({ fragment, output: { $case: 'summary', value } }, this.#urgencyOfEnd(task));
        }
      }
    } catch (error) {
      ending.error = error;
      throw error;
    } finally {
      this.#host.ended?.({ task, milliseconds: performance.now() - startedAt, ...ending });
    }
  }

  /**
   * A task starts while other nodes still send to it, once it has plenty to read. It waits for this node's own part in
   * making those rows, which needs the same cores. If they are far from what was planned for, it asks what to run.
   */
  async #whenReady(task: node.Task): Promise<node.Task> {
    const exchanges = exchangesOf(task);
    for (const { fragment, expected } of exchanges) {
      await this.#finished.get(fragment);
      await present(this.#receiver).reach(fragment, expected ? 'countable' : 'plenty');
    }
    this.#failing.signal.throwIfAborted();
    const rowsMade = (fragment: number): number => Math.round(present(this.#receiver).rowsMade(fragment));
    const isFarOff = ({ fragment, expected }: node.ExchangeInput): boolean =>
      expected !== undefined && (rowsMade(fragment) < expected.least || rowsMade(fragment) > expected.most);
    if (!exchanges.some(isFarOff)) return task;
    const counts = exchanges.map(({ fragment }) => ({ fragment, rows: rowsMade(fragment) }));
    this.#outputs.add({ fragment: task.fragment, output: { $case: 'surprise', value: { counts } } }, 'now');
    const { revision } = await this.#order((order) => order.revision?.fragment === task.fragment);
    return revision?.task ?? task;
  }

  async #announce(task: node.Task): Promise<void> {
    for (const { fragment } of exchangesOf(task)) await present(this.#receiver).reach(fragment, 'complete');
    this.#outputs.add({ fragment: task.fragment, output: { $case: 'started', value: {} } }, 'soon');
  }

  /** If only nodes wait for its rows, and another task here is among them, that one's end will tell of both. */
  #urgencyOfEnd({ fragment, sink }: node.Task): Urgency {
    const isInner = sink?.$case === 'exchange' && sink.value.targets.every(({ name }) => name !== CALLER.name);
    return --this.#unfinished === 0 || (isInner && this.#senders.has(fragment)) ? 'later' : 'now';
  }

  #count(fragment: number, bytes: number): number {
    const untaken = (this.#untaken.get(fragment) ?? 0) + bytes;
    this.#untaken.set(fragment, untaken);
    return untaken;
  }

  #order(isAwaited: (order: node.Order) => boolean): Promise<node.Order> {
    const coming = new Promise<node.Order>((resolve) =>
      this.#listeners.add((order) => {
        if (isAwaited(order)) resolve(order);
        return isAwaited(order);
      }),
    );
    return abortable(coming, this.#failing.signal);
  }
}
