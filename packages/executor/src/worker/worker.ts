import {
  type Batch,
  expandedCache,
  type Kernel,
  type KernelQuery,
  type Links,
  pipedBatches,
  Receiver,
  type Sender,
} from '@colonnade/kernel';
import { type node, present } from '@colonnade/protocol';
import type { Sources } from '@colonnade/sources';
import type { SegmentStore } from '@colonnade/storage';
import { queryIdOf } from '../nodes/attempt-names.ts';
import { decodeType } from '../nodes/messages.ts';
import type { NodeApi, QueryCall } from '../nodes/node-api.ts';
import type { Peers } from '../nodes/peers.ts';
import { remoteNode } from '../nodes/remote-node.ts';
import { checkZoneRules } from '../zones/zone-rules.ts';
import { buildSegments } from './build-segments.ts';
import { cacheLimit } from './cache-share.ts';
import { Disk } from './disk.ts';
import { ExchangeSink } from './exchange-sink.ts';
import { FairQueue, type Grant } from './fair-queue.ts';
import { writeFiles } from './file-sink.ts';
import { Inbox } from './inbox.ts';
import { type BatchCounts, LocalSegments } from './local-segments.ts';
import { MemoryWatch } from './memory-watch.ts';
import { type EndedTask, NodeQuery } from './node-query.ts';
import { shortcut } from './shortcut.ts';
import { NOTHING_DONE, type Sink, type SinkContext } from './sink.ts';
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

type Rows = AsyncIterable<Batch & { part: number }> | Iterable<Batch & { part: number }>;
type Outputs = AsyncGenerator<Pick<node.TaskOutput, 'output'>>;

/** The attempt that a task is part of. */
export interface Attempt {
  readonly query: string;
  readonly signal: AbortSignal;
  /** Its role's budget, if that has one. */
  readonly memory?: number | undefined;
  readonly yielding?: AbortSignal | undefined;
}

type TaskQuery = KernelQuery & { readonly inputs: readonly ScannedInput[] };

/** Runs tasks and stores segments on this node. It needs no catalog: a task names all that it reads. */
export class Worker implements NodeApi {
  readonly peers: Peers;
  readonly kernel: Kernel;
  readonly limits: WorkerLimits;
  /** A node that is only a coordinator has none. */
  readonly #local: LocalSegments | undefined;
  readonly #sources: Sources | undefined;
  readonly #queue: FairQueue;
  readonly #lookups: FairQueue;
  readonly #watch: MemoryWatch;
  readonly #spill: SpillSpace;
  readonly #links: Links | undefined;
  #admitted = 0;
  #cachedOfFiles = 0;
  readonly #produced = { rows: 0, bytes: 0 };

  constructor(
    peers: Peers,
    kernel: Kernel,
    store: SegmentStore | undefined,
    limits: WorkerLimits,
    sources?: Sources,
    links?: Links,
  ) {
    this.#links = links;
    this.#sources = sources;
    this.peers = peers;
    this.kernel = kernel;
    this.limits = limits;
    this.#watch = new MemoryWatch(kernel);
    const disk = new Disk(peers.self, limits.spillDirectory, limits.diskReserve);
    this.#local =
      store &&
      new LocalSegments(peers, store, disk, (replica, segment) =>
        this.reach(replica).readSegment(segment, new AbortController().signal),
      );
    this.#queue = new FairQueue(
      `memory on node "${peers.self}"`,
      { bytes: limits.memory, spills: true },
      limits.queueTimeoutMs,
    );
    this.#lookups = new FairQueue(
      `other lookups on node "${peers.self}"`,
      { bytes: MOST_LOOKUPS, spills: false },
      limits.queueTimeoutMs,
    );
    const count = (bytes: number): number => present(links).countSpilled(bytes);
    this.#spill = { node: peers.self, directory: limits.spillDirectory, disk, limit: limits.spillLimit, count };
    this.#fitCache();
  }

  reach(target: node.NodeAddress): NodeApi {
    return target.name === this.peers.self ? this : remoteNode(target, this.peers.get(target), this.#links);
  }

  usage(): WorkerUsage {
    const { waiting, free } = this.#queue;
    const reserved = this.limits.memory - free;
    const [cached, spilled] = [expandedCache.bytes + this.#cachedOfFiles, this.#spill.count(0)];
    return { admitted: this.#admitted, waiting, reserved, cached, spilled, ...this.#produced };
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

  run(order: node.Order, signal: AbortSignal, ended?: (task: EndedTask) => void): QueryCall {
    const admission = present(order.admission);
    const { query, lookup, share } = admission;
    const memory = this.#budget(share?.memory);
    let grant: Grant | undefined;
    return new NodeQuery(
      order,
      {
        admit: async (failing) => {
          grant = await this.#grant(admission, failing);
          return this.#enter(grant);
        },
        receive: (senders) => new Receiver(present(this.#links), query, senders, memory / 4),
        run: (task, receiver, failing) =>
          this.#runTask(task, receiver, {
            query,
            signal: failing,
            memory,
            yielding: lookup ? undefined : grant?.yielding,
          }),
        ended,
      },
      signal,
    );
  }

  /** Runs a task's SQL over the given inputs, into its sink. */
  compute(task: node.Task, inputs: readonly ScannedInput[], attempt: Attempt, counts?: BatchCounts): Outputs {
    const query = {
      sql: task.sql,
      inputs,
      output: task.output.map(decodeType),
      memoryLimit: this.#budget(attempt.memory),
      yielding: attempt.yielding,
      partition: task.sink?.value.partitioning,
    };
    if (task.profiled) return this.#profile(task, query, attempt, counts);
    const rows = (sender: Sender | undefined): Rows =>
      unchanged(inputs, () => shortcut(task, query) ?? this.kernel.run({ ...query, sender }, attempt.signal));
    return this.deliver(task, rows, attempt, counts);
  }

  /** It takes no shortcut, which would have no operators to tell of. */
  async *#profile(task: node.Task, query: TaskQuery, attempt: Attempt, counts?: BatchCounts): Outputs {
    let profile: node.OperatorProfile | undefined;
    const onProfile = (given: typeof profile): void => {
      profile = given;
    };
    const rows = (sender: Sender | undefined): Rows =>
      unchanged(query.inputs, () => this.kernel.run({ ...query, sender, onProfile }, attempt.signal));
    for await (const { output } of this.deliver(task, rows, attempt, counts))
      yield { output: output?.$case === 'summary' ? { ...output, value: { ...output.value, profile } } : output };
  }

  /** Sends a task's rows to its sink. If `rows` is given a sender, it may give them to that instead. */
  async *deliver(
    task: node.Task,
    rows: (direct: Sender | undefined) => Rows,
    { query, signal }: Attempt,
    batches?: BatchCounts,
  ): Outputs {
    const to = present(task.sink);
    if (to.$case === 'files') {
      const value = await writeFiles(this.sources, to.value, rows(undefined), signal);
      return yield { output: { $case: 'summary', value } };
    }
    const sink: Sink =
      to.$case === 'table'
        ? new TableSink(to.value, this.sinkContext(signal))
        : new ExchangeSink({ key: query, fragment: task.fragment }, to.value, this.#links, signal);
    const summary = { ...NOTHING_DONE, ...batches };
    const endWatch = this.#watch.begin(query);
    try {
      for await (const batch of rows(sink.direct)) {
        summary.rows += batch.rows;
        summary.bytes += batch.body.length;
        if (await sink.add(batch, batch.part)) yield { output: { $case: 'batch', value: batch } };
      }
      summary.segments = await sink.finish();
      summary.peakMemory = endWatch();
      yield { output: { $case: 'summary', value: Object.assign(summary, sink.sent) } };
    } finally {
      endWatch();
      sink.close();
      this.#produced.rows += summary.rows;
      this.#produced.bytes += summary.bytes;
    }
  }

  async *write(
    target: node.WriteTarget,
    batches: AsyncIterable<Batch>,
    signal: AbortSignal,
  ): AsyncGenerator<node.WrittenSegment> {
    const context = { ...this.sinkContext(signal), kernel: this.kernel, peers: this.peers, segments: this.segments };
    for await (const segment of buildSegments(target, batches, context)) yield { json: JSON.stringify(segment) };
  }

  /** For another node, whose rows come over its link. */
  writePiped({ target, pipe }: node.WriteRequest, signal: AbortSignal): AsyncGenerator<node.WrittenSegment> {
    return this.write(present(target), pipedBatches(present(this.#links), pipe, signal), signal);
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

  async *#runTask(task: node.Task, receiver: Receiver | undefined, attempt: Attempt): Outputs {
    const { signal } = attempt;
    checkZoneRules(task.zones, this.peers.self);
    const shares = task.inputs.some(({ source }) => source?.$case === 'splits')
      ? new TaskShares(this.sources, task, signal, {
          kernel: this.kernel,
          links: present(this.#links),
          self: this.peers.self,
          key: `${attempt.query} splits ${task.fragment}`,
          allowance: this.#budget(attempt.memory) / 4,
          yielding: attempt.yielding,
        })
      : undefined;
    try {
      const batches = { batchesRead: 0, batchesPruned: 0 };
      const inputs = await Promise.all(
        task.inputs.map(async ({ source }, position) => {
          if (source?.$case === 'splits') return present(shares).read(source.value, position);
          if (source?.$case === 'exchange') return receivedInput(present(receiver), source.value);
          return this.segments.scan(present(source).value, batches, signal);
        }),
      );
      yield* this.compute(shares ? { ...task, sql: shares.sql } : task, inputs, attempt, batches);
    } finally {
      shares?.close();
    }
  }

  #budget(ofRole = Infinity): number {
    return Math.min(ofRole, this.limits.queryMemory);
  }

  #grant(admission: node.Admission, signal: AbortSignal): Promise<Grant> | Grant | undefined {
    const { bytes, wait, lookup, share } = admission;
    if (!share) return undefined;
    const queue = lookup ? this.#lookups : this.#queue;
    const size = lookup ? { bytes: 1, mostRunning: undefined } : { bytes: Math.min(bytes, this.#budget(share.memory)) };
    const claim = { ...share, ...size, statement: queryIdOf(admission) };
    if (lookup) this.#queue.makeWay(claim);
    return wait ? queue.wait(claim, signal) : queue.take(claim);
  }

  #enter(grant: Grant | undefined): () => void {
    this.#admitted++;
    this.#fitCache();
    return () => {
      this.#admitted--;
      grant?.release();
      this.#fitCache();
    };
  }

  #fitCache(): void {
    if (!this.#local) return;
    const limit = cacheLimit(this.limits, this.#queue.free);
    this.#cachedOfFiles = this.#sources?.limitMemory(limit / 2) ?? 0;
    expandedCache.limitTo(limit - this.#cachedOfFiles);
  }
}

/** Rows are believed only once all their senders have finished, since each checks its own files first. */
function receivedInput(receiver: Receiver, { fragment, types }: node.ExchangeInput): ScannedInput {
  return {
    ...receiver.input(fragment, types.map(decodeType)),
    checkUnchanged: () => receiver.reach(fragment, 'complete'),
  };
}
