import { setMaxListeners } from 'node:events';
import { Readable } from 'node:stream';
import type { Compression, RowSet, SegmentFile, SqlType } from '@colonnade/catalog';
import type { Batch, Input } from '@colonnade/kernel';
import {
  abortable,
  ColonnadeError,
  hasCode,
  type node,
  present,
  takingTurns,
  toColonnadeError,
} from '@colonnade/protocol';
import { rowTestsOf, type SegmentStore, scanInline } from '@colonnade/storage';
import pMap from 'p-map';
import { decodeBound, decodeColumns } from '../nodes/messages.ts';
import type { Peers } from '../nodes/peers.ts';
import { Collector } from './collector.ts';
import type { Disk } from './disk.ts';
import type { ScannedInput } from './unchanged.ts';

export interface BatchCounts {
  batchesRead: number;
  batchesPruned: number;
}

type ReadFrom = (replica: node.NodeAddress, segment: node.SegmentName) => AsyncIterable<node.SegmentBytes>;

/** The segments of this node. One that is missing or damaged is fetched from a replica or is an error, and is never skipped. */
export class LocalSegments {
  readonly collector: Collector;
  readonly #node: string;
  readonly #peers: Peers;
  readonly #store: SegmentStore;
  readonly #disk: Disk;
  readonly #readFrom: ReadFrom;
  readonly #fetching = new Map<string, Promise<void>>();
  readonly #damaged = new Set<string>();

  constructor(peers: Peers, store: SegmentStore, disk: Disk, readFrom: ReadFrom) {
    this.#node = peers.self;
    this.#peers = peers;
    this.#store = store;
    this.#disk = disk;
    this.#readFrom = readFrom;
    this.collector = new Collector(peers.self, store, disk);
  }

  /** The ids of those that have been found damaged, and not yet replaced. */
  get damaged(): string[] {
    for (const id of this.#damaged) if (!this.#store.has(id)) this.#damaged.delete(id);
    return [...this.#damaged];
  }

  write(
    id: string,
    columns: readonly { id: number; type: SqlType }[],
    batches: readonly Batch[],
    compression: Compression,
  ): Promise<SegmentFile> {
    this.#disk.checkRoom(batches.reduce((bytes, { body }) => bytes + body.length, 0));
    return this.#store.write(id, columns, batches, compression).catch((error: unknown) => this.#fail(error));
  }

  /** For a file of the journal, which is kept as a segment is. */
  async put(name: node.SegmentName & { readonly checksum: number }, bytes: Uint8Array): Promise<void> {
    const pieces = this.#fitting(Readable.from([{ bytes }]));
    await this.#store.receive(name, pieces).catch((error: unknown) => this.#fail(error));
  }

  scrub(): Promise<void> {
    return this.#store.scrub();
  }

  async *read(id: string): AsyncGenerator<node.SegmentBytes> {
    for await (const bytes of this.#store.read(id)) yield { bytes };
  }

  async copy(source: node.SegmentSource, signal: AbortSignal): Promise<void> {
    if (this.#fetching.has(source.id) || !this.#store.has(source.id)) await this.#replace(source, signal);
  }

  async verify({ segments, repair, startedAt }: node.VerifyRequest, signal: AbortSignal): Promise<node.VerifyReply> {
    await this.collector.protect(
      segments.map(({ id }) => id),
      startedAt,
    );
    setMaxListeners(0, signal);
    const faults = await pMap(segments, (source) => this.#verify(source, repair, signal), { concurrency: 16, signal });
    return { faults: faults.flat() };
  }

  async scan(scan: node.ScanInput, counts: BatchCounts, signal: AbortSignal): Promise<ScannedInput> {
    const { keyTests, distinctBy, merging, leading } = scan;
    const isRanged = (at: number): boolean => leading?.column === at || keyTests.some(({ column }) => column === at);
    const columns = decodeColumns(scan.columns).map((column, at) => ({ ...column, ranged: isRanged(at) }));
    const bounds = scan.bounds.map(decodeBound);
    const chunks: Input['chunks'][number][] = [];
    const checks: ((reads?: number) => Promise<void>)[] = [];
    const pause = takingTurns(signal);
    for (const { source, deleted, inline, ...rest } of scan.segments) {
      await pause();
      if (inline) {
        chunks.push(scanInline(decodeColumns(inline.columns), present(inline.batch), columns));
        counts.batchesRead++;
        continue;
      }
      const rows = { ...rest, deleted: deleted === undefined ? undefined : (JSON.parse(deleted) as RowSet) };
      const { id, checksum } = present(source);
      const read = (): ReturnType<SegmentStore['scan']> =>
        this.#store.scan({ id, checksum, ...rows }, columns, bounds, scan.indexed);
      const found = await read()
        .catch((error: unknown) => this.#mend(present(source), error, signal).then(read))
        .catch((error: unknown) => this.#fail(error));
      chunks.push(...found.chunks);
      checks.push(found.checkUnchanged);
      counts.batchesRead += found.batchesRead;
      counts.batchesPruned += found.batchesPruned;
    }
    const checkUnchanged = async (reads?: number): Promise<void> => {
      for (const check of checks) await check(reads).catch((error: unknown) => this.#fail(error));
    };
    const tests = [...rowTestsOf(columns, bounds), ...keyTests];
    const types = columns.map(({ type }) => type);
    return { types, chunks, tests, distinctBy, merging, leading, checkUnchanged, files: checks.length };
  }

  async #verify(source: node.SegmentSource, repair: boolean, signal: AbortSignal): Promise<node.SegmentFault[]> {
    try {
      await this.#store.verify(source);
      this.#damaged.delete(source.id);
      return [];
    } catch (error) {
      const problem = hasCode(error, '58P01') ? 'missing' : hasCode(error, 'XX001') ? 'damaged' : 'unreadable';
      if (problem === 'damaged') this.#damaged.add(source.id);
      const fault = { id: source.id, problem, repaired: false, reason: '' };
      if (!repair) return [fault];
      return this.#replace(source, signal).then(
        () => [{ ...fault, repaired: true }],
        (failure: unknown) => [{ ...fault, reason: toColonnadeError(failure).message }],
      );
    }
  }

  async #mend(source: node.SegmentSource, error: unknown, signal: AbortSignal): Promise<void> {
    if (hasCode(error, 'XX001')) this.#damaged.add(source.id);
    const elsewhere = source.replicas.some(({ name }) => name !== this.#node);
    if (!elsewhere || !hasCode(error, '58P01', 'XX001')) throw error;
    await this.#replace(source, signal).catch((failure: unknown) => {
      // With no sound copy anywhere, it is this node's file that the error should name.
      throw hasCode(error, 'XX001') && hasCode(failure, '58P01', 'XX001') ? error : failure;
    });
  }

  /** Several queries may be waiting for it, so none of them can cancel it. */
  #replace(source: node.SegmentSource, signal: AbortSignal): Promise<void> {
    const { id } = source;
    const fetching = this.#fetching.get(id) ?? this.#fetch(source).finally(() => this.#fetching.delete(id));
    this.#fetching.set(id, fetching);
    return abortable(fetching, signal);
  }

  async #fetch(source: node.SegmentSource): Promise<void> {
    let failure: unknown = new ColonnadeError('58P01', `segment ${source.id} has no other copy`);
    const replicas = source.replicas.filter(({ name }) => name !== this.#node);
    for (const replica of this.#peers.upFirst(replicas)) {
      try {
        await this.#store.receive(source, this.#fitting(this.#readFrom(replica, source)));
        this.#damaged.delete(source.id);
        return;
      } catch (error) {
        this.#peers.blame(error);
        failure = error;
      }
    }
    throw failure;
  }

  async *#fitting(messages: AsyncIterable<node.SegmentBytes>): AsyncGenerator<Uint8Array> {
    for await (const { bytes } of messages) {
      this.#disk.checkRoom(bytes.length);
      yield bytes;
    }
  }

  /** The store does not know which node it is on. */
  #fail(thrown: unknown): never {
    const error = toColonnadeError(thrown);
    if (!['XX001', '58P01', '58030', '53100'].includes(error.code)) throw thrown;
    throw new ColonnadeError(error.code, `on node "${this.#node}", ${error.message}`, error);
  }
}
