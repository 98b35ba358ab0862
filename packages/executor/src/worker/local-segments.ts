import { type SegmentFile, type SqlType, writerStartedAt } from '@colonnade/catalog';
import type { Batch, Input } from '@colonnade/kernel';
import { abortable, ColonnadeError, hasCode, type node, present, toColonnadeError } from '@colonnade/protocol';
import type { SegmentStore } from '@colonnade/storage';
import { decodeBound, decodeColumns } from '../nodes/messages.ts';
import type { Disk } from './disk.ts';

export interface BatchCounts {
  batchesRead: number;
  batchesPruned: number;
}

type ReadFrom = (holder: node.NodeAddress, segment: node.SegmentName) => AsyncIterable<node.SegmentBytes>;

/** The segments of this node. One that it lacks is fetched from a holder or is an error, and is never skipped. */
export class LocalSegments {
  readonly #node: string;
  readonly #store: SegmentStore;
  readonly #disk: Disk;
  readonly #readFrom: ReadFrom;
  readonly #fetching = new Map<string, Promise<void>>();

  constructor(name: string, store: SegmentStore, disk: Disk, readFrom: ReadFrom) {
    this.#node = name;
    this.#store = store;
    this.#disk = disk;
    this.#readFrom = readFrom;
  }

  write(
    id: string,
    columns: readonly { id: number; type: SqlType }[],
    batches: readonly Batch[],
  ): Promise<SegmentFile> {
    this.#disk.checkRoom(batches.reduce((bytes, { body }) => bytes + body.length, 0));
    return this.#store.write(id, columns, batches).catch((error: unknown) => this.#fail(error));
  }

  async *read(id: string): AsyncGenerator<node.SegmentBytes> {
    for await (const bytes of this.#store.read(id)) yield { bytes };
  }

  async copy(source: node.SegmentSource, signal: AbortSignal): Promise<void> {
    const { id } = source;
    if (!this.#fetching.has(id) && this.#store.has(id)) return;
    const fetching = this.#fetching.get(id) ?? this.#fetch(source).finally(() => this.#fetching.delete(id));
    this.#fetching.set(id, fetching);
    await abortable(fetching, signal);
  }

  async scan(scan: node.ScanInput, counts: BatchCounts, signal: AbortSignal): Promise<Input> {
    const columns = decodeColumns(scan.columns);
    const bounds = scan.bounds.map(decodeBound);
    const chunks: Input['chunks'][number][] = [];
    for (const { source, ...rows } of scan.segments) {
      const { id, checksum } = present(source);
      const read = (): ReturnType<SegmentStore['scan']> =>
        this.#store.scan({ id, checksum, ...rows }, columns, bounds, scan.indexed);
      const found = await read()
        .catch((error: unknown) =>
          hasCode(error, '58P01') ? this.copy(present(source), signal).then(read) : Promise.reject(error),
        )
        .catch((error: unknown) => this.#fail(error));
      chunks.push(...found.chunks);
      counts.batchesRead += found.chunks.length;
      counts.batchesPruned += found.batchesPruned;
    }
    return { types: columns.map(({ type }) => type), chunks };
  }

  /** A writer that started below the horizon can no longer commit, so what it left and is not in use never will be. */
  async sweep({ horizon, inUse }: node.SweepRequest): Promise<node.SweepReply> {
    const used = new Set(inUse);
    const unused = this.#store.list().filter(({ id }) => !used.has(id));
    const dead = unused.map(({ id }) => id).filter((id) => writerStartedAt(id) < horizon);
    if (dead.length > 0) await this.#store.remove(dead);
    return { waiting: dead.length < unused.length };
  }

  /** Several queries may be waiting for it, so none of them can cancel it. */
  async #fetch(source: node.SegmentSource): Promise<void> {
    let failure: unknown = new ColonnadeError('58P01', `segment ${source.id} is lost`);
    for (const holder of source.holders.filter(({ name }) => name !== this.#node)) {
      try {
        return await this.#store.receive(source, this.#fitting(this.#readFrom(holder, source)));
      } catch (error) {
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
