import { once } from 'node:events';
import type { Input, Kernel } from '@colonnade/kernel';
import { abortable, ColonnadeError, hasCode, type node, present } from '@colonnade/protocol';
import type { SegmentStore } from '@colonnade/storage';
import { decodeBound, decodeColumns, decodeType } from '../nodes/messages.ts';
import type { NodeApi } from '../nodes/node-api.ts';
import type { Peers } from '../nodes/peers.ts';
import { remoteNode } from '../nodes/remote-node.ts';
import { buildSegments } from './build-segments.ts';
import { ExchangeSink } from './exchange-sink.ts';
import { Inbox } from './inbox.ts';
import { MemoryQueue } from './memory-queue.ts';
import type { Sink, SinkContext } from './sink.ts';
import type { SpillSpace } from './spill.ts';
import { TableSink } from './table-sink.ts';

export interface WorkerLimits {
  readonly memory: number;
  readonly queryMemory: number;
  readonly queueTimeoutMs: number;
  readonly spillDirectory: string;
  readonly spillLimit: number;
}

/** A query that has been admitted. It stays while any call about it is open. */
interface Guest {
  readonly bytes: number;
  /** Only while the query is held. */
  inbox?: Inbox | undefined;
  calls: number;
}

/** Runs tasks and stores segments on this node. It needs no catalog: a task names all that it reads. */
export class Worker implements NodeApi {
  readonly peers: Peers;
  readonly kernel: Kernel;
  readonly limits: WorkerLimits;
  /** A node that is only a coordinator has none. */
  readonly #store: SegmentStore | undefined;
  readonly #queue: MemoryQueue;
  readonly #spill: SpillSpace;
  readonly #guests = new Map<string, Guest>();
  readonly #fetching = new Map<string, Promise<void>>();

  constructor(peers: Peers, kernel: Kernel, store: SegmentStore | undefined, limits: WorkerLimits) {
    this.peers = peers;
    this.kernel = kernel;
    this.limits = limits;
    this.#store = store;
    this.#queue = new MemoryQueue(peers.self, limits.memory, limits.queueTimeoutMs);
    this.#spill = { node: peers.self, directory: limits.spillDirectory, limit: limits.spillLimit, used: 0 };
  }

  reach(target: node.NodeAddress): NodeApi {
    return target.name === this.peers.self ? this : remoteNode(this.peers.get(target));
  }

  sinkContext(signal: AbortSignal): SinkContext {
    return { self: this.peers.self, reach: (target) => this.reach(target), signal };
  }

  newInbox(allowance: number): Inbox {
    return new Inbox(allowance, this.#spill);
  }

  async *hold(admission: node.Admission, signal: AbortSignal): AsyncGenerator<node.Nothing> {
    const guest = await this.#admit(admission, signal);
    const inbox = this.newInbox(this.limits.queryMemory / 4);
    guest.inbox = inbox;
    try {
      yield {};
      if (!signal.aborted) await once(signal, 'abort');
    } finally {
      guest.inbox = undefined;
      inbox.close();
      this.#leave(admission.query, guest);
    }
  }

  async *run(task: node.Task, signal: AbortSignal): AsyncGenerator<node.TaskOutput> {
    const admission = present(task.admission);
    const guest = await this.#admit(admission, signal);
    try {
      yield { output: { $case: 'admitted', value: {} } };
      const batches = { batchesRead: 0, batchesPruned: 0 };
      const inputs = await Promise.all(
        task.inputs.map(({ source }) =>
          source?.$case === 'exchange'
            ? this.#inbox(admission.query).read(source.value.fragment, source.value.types.map(decodeType))
            : this.#scan(present(source).value, batches, signal),
        ),
      );
      yield* this.compute(task, inputs, signal, batches);
    } finally {
      this.#leave(admission.query, guest);
    }
  }

  /** Runs a task's SQL over the given inputs, into its sink. */
  async *compute(
    task: node.Task,
    inputs: readonly Input[],
    signal: AbortSignal,
    batches = { batchesRead: 0, batchesPruned: 0 },
  ): AsyncGenerator<node.TaskOutput> {
    const to = present(task.sink);
    const context = this.sinkContext(signal);
    const sink: Sink =
      to.$case === 'table'
        ? new TableSink(to.value, context)
        : new ExchangeSink(present(task.admission).query, to.value, context);
    const query = {
      sql: task.sql,
      inputs,
      output: task.output.map(decodeType),
      timeZone: task.timeZone,
      memoryLimit: this.limits.queryMemory,
      partition: to.value.partitioning,
    };
    const made = { rows: 0, bytes: 0 };
    try {
      for await (const batch of this.kernel.run(query, signal)) {
        made.rows += batch.rows;
        made.bytes += batch.body.length;
        if (await sink.add(batch, batch.part)) yield { output: { $case: 'batch', value: batch } };
      }
      const segments = await sink.finish();
      const { rowsSent, bytesSent } = sink;
      yield { output: { $case: 'summary', value: { ...made, ...batches, rowsSent, bytesSent, segments } } };
    } finally {
      sink.close();
    }
  }

  async *receive(deliveries: AsyncIterable<node.Delivery>): AsyncGenerator<node.RowCount> {
    let rows = 0;
    for await (const delivery of deliveries) {
      const batch = present(delivery.batch);
      this.#inbox(delivery.query).add(delivery.fragment, batch);
      rows += batch.rows;
    }
    yield { rows };
  }

  async *write(requests: AsyncIterable<node.WriteRequest>, signal: AbortSignal): AsyncGenerator<node.WrittenSegment> {
    const context = { ...this.sinkContext(signal), kernel: this.kernel, store: this.#segments };
    for await (const segment of buildSegments(requests, context)) yield { json: JSON.stringify(segment) };
  }

  async *readSegment({ id }: node.SegmentName): AsyncGenerator<node.SegmentBytes> {
    for await (const bytes of this.#segments.read(id)) yield { bytes };
  }

  async copySegment(source: node.SegmentSource, signal: AbortSignal): Promise<node.Nothing> {
    const { id } = source;
    if (!this.#fetching.has(id) && this.#segments.has(id)) return {};
    const fetching = this.#fetching.get(id) ?? this.#fetch(source).finally(() => this.#fetching.delete(id));
    this.#fetching.set(id, fetching);
    await abortable(fetching, signal);
    return {};
  }

  get #segments(): SegmentStore {
    return present(this.#store, `the segment store of node "${this.peers.self}"`);
  }

  /** Several queries may be waiting for it, so none of them can cancel it. */
  async #fetch(source: node.SegmentSource): Promise<void> {
    let failure: unknown = new ColonnadeError('58P01', `node "${this.peers.self}" has lost segment ${source.id}`);
    for (const holder of source.holders.filter(({ name }) => name !== this.peers.self)) {
      try {
        return await this.#segments.receive(
          source,
          bytesOf(this.reach(holder).readSegment(source, new AbortController().signal)),
        );
      } catch (error) {
        failure = error;
      }
    }
    throw failure;
  }

  async #scan(
    scan: node.ScanInput,
    batches: { batchesRead: number; batchesPruned: number },
    signal: AbortSignal,
  ): Promise<Input> {
    const columns = decodeColumns(scan.columns);
    const bounds = scan.bounds.map(decodeBound);
    const chunks: Input['chunks'][number][] = [];
    for (const segment of scan.segments) {
      await this.copySegment(segment, signal);
      const read = await this.#segments.scan(segment, columns, bounds).catch((error: unknown) => {
        if (!hasCode(error, 'XX001')) throw error;
        throw new ColonnadeError(error.code, `on node "${this.peers.self}", ${error.message}`, error);
      });
      chunks.push(...read.chunks);
      batches.batchesRead += read.chunks.length;
      batches.batchesPruned += read.batchesPruned;
    }
    return { types: columns.map(({ type }) => type), chunks };
  }

  #inbox(query: string): Inbox {
    const inbox = this.#guests.get(query)?.inbox;
    if (inbox) return inbox;
    throw new ColonnadeError('08006', `node "${this.peers.self}" no longer has the rows that were sent to it`);
  }

  async #admit({ query, bytes: wanted, wait }: node.Admission, signal: AbortSignal): Promise<Guest> {
    let guest = this.#guests.get(query);
    if (!guest) {
      const bytes = Math.min(wanted, this.limits.queryMemory);
      if (wait) await this.#queue.wait(bytes, signal);
      else this.#queue.take(bytes);
      guest = { bytes, calls: 0 };
      this.#guests.set(query, guest);
    }
    guest.calls++;
    return guest;
  }

  #leave(query: string, guest: Guest): void {
    if (--guest.calls > 0) return;
    this.#guests.delete(query);
    this.#queue.release(guest.bytes);
  }
}

async function* bytesOf(messages: AsyncIterable<node.SegmentBytes>): AsyncGenerator<Uint8Array> {
  for await (const { bytes } of messages) yield bytes;
}
