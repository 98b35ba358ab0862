import { once } from 'node:events';
import { type Batch, expandedCache, type Kernel } from '@colonnade/kernel';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import type { Sources } from '@colonnade/sources';
import type { SegmentStore } from '@colonnade/storage';
import { decodeType } from '../nodes/messages.ts';
import type { NodeApi } from '../nodes/node-api.ts';
import type { Peers } from '../nodes/peers.ts';
import { remoteNode } from '../nodes/remote-node.ts';
import { checkZoneRules } from '../zones/zone-rules.ts';
import { buildSegments } from './build-segments.ts';
import { cacheLimit } from './cache-share.ts';
import { Disk } from './disk.ts';
import { ExchangeSink, isBetweenNodes } from './exchange-sink.ts';
import { writeFiles } from './file-sink.ts';
import { Inbox } from './inbox.ts';
import { type BatchCounts, LocalSegments } from './local-segments.ts';
import { MemoryQueue } from './memory-queue.ts';
import { shortcut } from './shortcut.ts';
import type { Sink, SinkContext } from './sink.ts';
import type { SpillSpace } from './spill.ts';
import { TableSink } from './table-sink.ts';
import { TaskShares } from './task-shares.ts';
import { type ScannedInput, unchanged } from './unchanged.ts';

export interface WorkerLimits {
  readonly memory: number;
  readonly queryMemory: number;
  readonly queueTimeoutMs: number;
  readonly spillDirectory: string;
  readonly spillLimit: number;
  readonly diskReserve: number;
  /** The most bytes of one write that go in the log. */
  readonly inlineLimit: number;
}

/** What is in use now, and what tasks have produced so far. Memory and spill are in bytes. */
export type WorkerUsage = Readonly<
  Record<'admitted' | 'waiting' | 'reserved' | 'cached' | 'spilled' | 'rows' | 'bytes', number>
>;

/** Lookups need next to no memory, and have a queue of their own, in which each counts as one. */
const MOST_LOOKUPS = 32;

/** A query that has been admitted. It stays while any call about it is open. */
interface AdmittedQuery {
  readonly queue: MemoryQueue;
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
  readonly #local: LocalSegments | undefined;
  readonly #sources: Sources | undefined;
  readonly #queue: MemoryQueue;
  readonly #lookups: MemoryQueue;
  readonly #spill: SpillSpace;
  readonly #admitted = new Map<string, AdmittedQuery>();
  readonly #produced = { rows: 0, bytes: 0 };

  constructor(peers: Peers, kernel: Kernel, store: SegmentStore | undefined, limits: WorkerLimits, sources?: Sources) {
    this.#sources = sources;
    this.peers = peers;
    this.kernel = kernel;
    this.limits = limits;
    const disk = new Disk(peers.self, limits.spillDirectory, limits.diskReserve);
    this.#local =
      store &&
      new LocalSegments(peers, store, disk, (replica, segment) =>
        this.reach(replica).readSegment(segment, new AbortController().signal),
      );
    this.#queue = new MemoryQueue(peers.self, limits.memory, limits.queueTimeoutMs);
    this.#lookups = new MemoryQueue(peers.self, MOST_LOOKUPS, limits.queueTimeoutMs);
    this.#spill = { node: peers.self, directory: limits.spillDirectory, disk, limit: limits.spillLimit, used: 0 };
    this.#fitCache();
  }

  reach(target: node.NodeAddress): NodeApi {
    return target.name === this.peers.self ? this : remoteNode(this.peers.get(target));
  }

  usage(): WorkerUsage {
    const { waiting, free } = this.#queue;
    const reserved = this.limits.memory - free;
    const [cached, spilled] = [expandedCache.bytes, this.#spill.used];
    return { admitted: this.#admitted.size, waiting, reserved, cached, spilled, ...this.#produced };
  }

  hasRoom(bytes: number): boolean {
    return this.#spill.disk.hasRoom(bytes);
  }

  sinkContext(signal: AbortSignal): SinkContext {
    return { self: this.peers.self, reach: (target) => this.reach(target), signal };
  }

  newInbox(allowance: number): Inbox {
    return new Inbox(allowance, this.#spill);
  }

  async *hold(admission: node.Admission, signal: AbortSignal): AsyncGenerator<node.Nothing> {
    const admitted = await this.#admit(admission, signal);
    const inbox = this.newInbox(this.limits.queryMemory / 4);
    admitted.inbox = inbox;
    try {
      yield {};
      if (!signal.aborted) await once(signal, 'abort');
    } finally {
      admitted.inbox = undefined;
      inbox.close();
      this.#leave(admission.query, admitted);
    }
  }

  async *run(task: node.Task, signal: AbortSignal): AsyncGenerator<node.TaskOutput> {
    checkZoneRules(task.zones, this.peers.self);
    const admission = present(task.admission);
    const admitted = await this.#admit(admission, signal);
    const shares = task.inputs.some(({ source }) => source?.$case === 'splits')
      ? new TaskShares(this.sources, this.newInbox(this.limits.queryMemory / 4))
      : undefined;
    try {
      yield { output: { $case: 'admitted', value: {} } };
      const batches = { batchesRead: 0, batchesPruned: 0 };
      const inputs = await Promise.all(
        task.inputs.map(({ source }, position) => {
          if (source?.$case === 'splits') return present(shares).read(source.value, position, signal);
          return source?.$case === 'exchange'
            ? this.#inbox(admission.query).read(source.value.fragment, source.value.types.map(decodeType))
            : this.segments.scan(present(source).value, batches, signal);
        }),
      );
      yield* this.compute(shares ? { ...task, sql: shares.sqlFor(task) } : task, inputs, signal, batches);
    } finally {
      shares?.close();
      this.#leave(admission.query, admitted);
    }
  }

  /** Runs a task's SQL over the given inputs, into its sink. */
  compute(
    task: node.Task,
    inputs: readonly ScannedInput[],
    signal: AbortSignal,
    counts?: BatchCounts,
  ): AsyncGenerator<node.TaskOutput> {
    const query = {
      sql: task.sql,
      inputs,
      output: task.output.map(decodeType),
      memoryLimit: this.limits.queryMemory,
      partition: task.sink?.value.partitioning,
      shrunk: task.sink?.$case === 'exchange' && isBetweenNodes(task.sink.value, this.peers.self),
    };
    return this.deliver(
      task,
      unchanged(inputs, () => shortcut(task, query) ?? this.kernel.run(query, signal)),
      signal,
      counts,
    );
  }

  /** Sends a task's rows to its sink. */
  async *deliver(
    task: node.Task,
    rows: AsyncIterable<Batch & { part: number }> | Iterable<Batch & { part: number }>,
    signal: AbortSignal,
    batches: BatchCounts = { batchesRead: 0, batchesPruned: 0 },
  ): AsyncGenerator<node.TaskOutput> {
    const to = present(task.sink);
    if (to.$case === 'files')
      return yield { output: { $case: 'summary', value: await writeFiles(this.sources, to.value, rows, signal) } };
    const context = this.sinkContext(signal);
    const sink: Sink =
      to.$case === 'table'
        ? new TableSink(to.value, context)
        : new ExchangeSink(present(task.admission).query, to.value, context);
    const made = { rows: 0, bytes: 0 };
    try {
      for await (const batch of rows) {
        made.rows += batch.rows;
        made.bytes += batch.body.length;
        if (await sink.add(batch, batch.part)) yield { output: { $case: 'batch', value: batch } };
      }
      const segments = await sink.finish();
      const { rowsSent, bytesSent } = sink;
      yield { output: { $case: 'summary', value: { ...made, ...batches, rowsSent, bytesSent, segments, files: [] } } };
    } finally {
      sink.close();
      this.#produced.rows += made.rows;
      this.#produced.bytes += made.bytes;
    }
  }

  async *receive(deliveries: AsyncIterable<node.Delivery>): AsyncGenerator<node.RowCount> {
    let rows = 0;
    for await (const delivery of deliveries) {
      const batch = present(delivery.batch);
      await this.#inbox(delivery.query).add(delivery.fragment, batch);
      rows += batch.rows;
    }
    yield { rows };
  }

  async *write(requests: AsyncIterable<node.WriteRequest>, signal: AbortSignal): AsyncGenerator<node.WrittenSegment> {
    const context = { ...this.sinkContext(signal), kernel: this.kernel, peers: this.peers, segments: this.segments };
    for await (const segment of buildSegments(requests, context)) yield { json: JSON.stringify(segment) };
  }

  readSegment({ id }: node.SegmentName): AsyncGenerator<node.SegmentBytes> {
    return this.segments.read(id);
  }

  async copySegment(source: node.SegmentSource, signal: AbortSignal): Promise<node.Nothing> {
    await this.segments.copy(source, signal);
    return {};
  }

  verify(request: node.VerifyRequest, signal: AbortSignal): Promise<node.VerifyReply> {
    return this.segments.verify(request, signal);
  }

  get sources(): Sources {
    return present(this.#sources, `the sources of node "${this.peers.self}"`);
  }

  get segments(): LocalSegments {
    return present(this.#local, `the segment store of node "${this.peers.self}"`);
  }

  #inbox(query: string): Inbox {
    const inbox = this.#admitted.get(query)?.inbox;
    if (inbox) return inbox;
    throw new ColonnadeError('08006', `node "${this.peers.self}" no longer has the rows that were sent to it`);
  }

  async #admit({ query, bytes: wanted, wait, lookup }: node.Admission, signal: AbortSignal): Promise<AdmittedQuery> {
    let admitted = this.#admitted.get(query);
    if (!admitted) {
      const [queue, bytes] = lookup ? [this.#lookups, 1] : [this.#queue, Math.min(wanted, this.limits.queryMemory)];
      if (wait) await queue.wait(bytes, signal);
      else queue.take(bytes);
      admitted = { queue, bytes, calls: 0 };
      this.#admitted.set(query, admitted);
      this.#fitCache();
    }
    admitted.calls++;
    return admitted;
  }

  #leave(query: string, admitted: AdmittedQuery): void {
    if (--admitted.calls > 0) return;
    this.#admitted.delete(query);
    admitted.queue.release(admitted.bytes);
    this.#fitCache();
  }

  #fitCache(): void {
    if (this.#local) expandedCache.limitTo(cacheLimit(this.limits, this.#queue.free));
  }
}
