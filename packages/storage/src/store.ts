import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Bound, Compression, SegmentFile } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import { ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';
import { Blobs } from './blobs.ts';
import { Files, makeDirectory } from './files.ts';
import { absent, type CheckedScan, damaged, type SegmentName, SegmentReader } from './open-segment.ts';
import type { ScannedColumn, SegmentView } from './scan.ts';
import { encodeSegment, type StoredColumn } from './segment.ts';
import { SetAside } from './set-aside.ts';
import { Sidecars } from './sidecars.ts';

const ID = /^[\w-][\w.:-]{0,199}$/;
const MAX_BLOB_BYTES = 64 * 1024;
const READ_BYTES = 1024 * 1024;
const CACHE_BYTES = 128 * 1024 * 1024;
/** What an open segment is taken to cost beside a blob's bytes. It also keeps mappings well under Linux's limit. */
const ENTRY_BYTES = 16 * 1024;

/** Another process can bring dropped pages back from the disk unseen, so a segment does not stay verified for ever. */
const VERIFIED_MS = 3_600_000;

/** The segments on one node's disk. An id always names the same bytes. */
export class SegmentStore {
  readonly setAside: SetAside;
  private readonly blobs: Blobs;
  private readonly files: Files;
  private readonly sidecars: Sidecars;
  /** An evicted segment is not closed, since a query may be about to scan it. It is unmapped when collected. */
  private readonly cache = new LRUCache<string, SegmentReader>({
    maxSize: CACHE_BYTES,
    ttl: VERIFIED_MS,
    dispose: (reader) => reader.forgetExpanded(),
  });

  private constructor(directory: string) {
    makeDirectory(join(directory, 'files'));
    this.blobs = new Blobs(join(directory, 'store.sqlite'));
    this.files = new Files(join(directory, 'files'));
    this.setAside = new SetAside(join(directory, 'set-aside'), { blobs: this.blobs, files: this.files });
    this.sidecars = new Sidecars(join(directory, 'indexes'), (id) => this.files.has(id));
  }

  static open(directory: string): SegmentStore {
    return new SegmentStore(directory);
  }

  /** Durable on return. */
  async write(
    id: string,
    columns: readonly StoredColumn[],
    batches: readonly Batch[],
    compression: Compression = 'none',
  ): Promise<SegmentFile> {
    checkId(id);
    const { pieces, ...contents } = await encodeSegment(columns, batches, compression);
    const file = { id, bytes: 0, checksum: 0 };
    await this.put(id, measured(pieces, file));
    return { ...file, ...contents };
  }

  /** Stores a copy from another replica, in place of any that is here. Verified and durable on return. */
  async receive({ id, checksum }: SegmentName, bytes: AsyncIterable<Uint8Array>): Promise<void> {
    checkId(id);
    async function* verified(): AsyncGenerator<Uint8Array> {
      const received = { bytes: 0, checksum: 0 };
      yield* measured(bytes, received);
      if (received.checksum !== checksum) throw damaged(id, 'the copy that was received');
    }
    await this.put(id, verified());
  }

  has(id: string): boolean {
    checkId(id);
    return this.blobs.has(id) || this.files.has(id);
  }

  /** Without any that damage has turned into no id at all. */
  async ids(): Promise<string[]> {
    return [...this.blobs.ids(), ...(await this.files.ids())].filter((id) => ID.test(id));
  }

  /**
   * The rows that are not deleted and may be within all the bounds; the kernel must still test them.
   * `indexed` are the ids of the columns that are worth an index, which is built when first needed.
   */
  async scan(
    view: SegmentName & SegmentView,
    columns: readonly ScannedColumn[],
    bounds: readonly Bound[],
    indexed: readonly number[] = [],
  ): Promise<CheckedScan> {
    const cached = this.cache.get(view.id);
    const reader = cached?.checksum === view.checksum && cached.isCurrent() ? cached : this.load(view);
    return reader.scan(view, { columns, bounds, indexed });
  }

  /** Reads a segment through, and throws if it is missing or damaged. */
  async verify({ id, checksum }: SegmentName): Promise<void> {
    const found = { bytes: 0, checksum: 0 };
    for await (const _ of measured(this.read(id), found));
    if (found.checksum === checksum) return;
    this.cache.delete(id);
    throw damaged(id, this.files.has(id) ? this.files.path(id) : this.blobs.path);
  }

  async *read(id: string): AsyncIterable<Uint8Array> {
    const blob = this.locate(id);
    yield* blob ? [blob] : createReadStream(this.files.path(id), { highWaterMark: READ_BYTES });
  }

  /** Queries that are scanning them finish. One that has their chunks but has not begun fails. */
  async remove(ids: readonly string[]): Promise<void> {
    ids.forEach(checkId);
    // Files go first, since they need no room on a full disk, and make some.
    const large = ids.filter((id) => this.files.has(id));
    await this.files.remove(large);
    for (const id of ids) {
      this.cache.peek(id)?.close();
      this.cache.delete(id);
    }
    await this.sidecars.remove(large);
    await this.blobs.remove(ids);
    for (const id of ids) this.cache.delete(id);
  }

  /** Leaves nothing of the segments that have been removed or set aside. */
  async scrub(): Promise<void> {
    await this.setAside.expire(Number.MAX_SAFE_INTEGER);
    this.setAside.flush();
    this.blobs.flush();
  }

  close(): void {
    for (const cached of this.cache.values()) cached.close();
    this.cache.clear();
    this.blobs.close();
    this.setAside.close();
  }

  private async put(id: string, pieces: AsyncGenerator<Uint8Array>): Promise<void> {
    const first: Uint8Array[] = [];
    let bytes = 0;
    for (let next = await pieces.next(); !next.done; next = await pieces.next()) {
      first.push(next.value);
      bytes += next.value.length;
      if (bytes > MAX_BLOB_BYTES) break;
    }
    async function* all(): AsyncGenerator<Uint8Array> {
      yield* first;
      yield* pieces;
    }
    try {
      await (bytes > MAX_BLOB_BYTES ? this.files.put(id, all()) : this.blobs.put(id, Buffer.concat(first)));
    } catch (error) {
      throw toColonnadeError(error);
    } finally {
      await pieces.return(undefined);
    }
    this.cache.delete(id);
  }

  /** Gives a small segment's bytes, and nothing for one that is a file. */
  private locate(id: string): Buffer | undefined {
    checkId(id);
    const blob = this.blobs.get(id);
    if (!blob && !this.files.has(id)) throw absent(id);
    return blob;
  }

  private load(name: SegmentName): SegmentReader {
    const { id } = name;
    const blob = this.locate(id);
    const reader = blob
      ? SegmentReader.ofBlob(name, this.blobs.path, blob)
      : SegmentReader.ofFile(name, this.files.path(id), this.sidecars);
    this.cache.set(id, reader, { size: ENTRY_BYTES + (blob?.length ?? 0) });
    reader.opened.catch(() => {
      if (this.cache.peek(id) === reader) this.cache.delete(id);
    });
    return reader;
  }
}

/** Passes pieces on, and adds them to a total. */
async function* measured(
  pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  total: { bytes: number; checksum: number },
): AsyncGenerator<Uint8Array> {
  for await (const piece of pieces) {
    // Given no bytes, zlib can return its initial value instead of the running one.
    if (piece.length === 0) continue;
    total.bytes += piece.length;
    total.checksum = crc32(piece, total.checksum);
    yield piece;
  }
}

/** Ids come from other nodes, and become file names. */
function checkId(id: string): void {
  if (!ID.test(id)) throw new ColonnadeError('22023', `invalid segment id ${JSON.stringify(id)}`);
}
