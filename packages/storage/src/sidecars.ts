// Indexes on disk (docs/formats.md). They can be rebuilt, so they are not synced, and a bad one is simply not used.
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { SegmentFile } from '@colonnade/catalog';
import { MappedFile } from '@colonnade/kernel';

const FORMAT = 1;
/** The CRC-32 of any bytes followed by their own CRC-32. */
const INTACT = 0x2144df1c;

export interface SortedPositions {
  readonly sorted: Uint32Array;
  /** The file that they are read from, unless they are in memory. */
  readonly file?: MappedFile;
}

export interface SegmentSidecars {
  /** A column's sorted positions: from disk if they are intact there, or else from `sort`, and then saved. */
  load(column: number, sort: () => Promise<Uint32Array>): Promise<SortedPositions>;
  close(): void;
}

/** A folder for each segment, with a file for each indexed column. */
export class Sidecars {
  private readonly directory: string;

  constructor(directory: string, isStored: (id: string) => boolean) {
    this.directory = directory;
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(directory)) {
      if (!isStored(name)) rmSync(join(directory, name), { recursive: true });
    }
  }

  /** `checkSegment` throws if the segment has changed, so that an order of wrong values is never kept. */
  of({ id, checksum }: Pick<SegmentFile, 'id' | 'checksum'>, checkSegment: () => Promise<void>): SegmentSidecars {
    // One that is replaced is not closed, since a look-up may be about to read it. It is unmapped when collected.
    const mapped = new Map<number, MappedFile>();
    const read = async (column: number): Promise<SortedPositions | undefined> => {
      const file = new MappedFile(join(this.directory, id, String(column)));
      mapped.set(column, file);
      if (!(await file.verify(INTACT))) return undefined;
      const words = new Uint32Array(file.bytes.buffer);
      return words[0] === FORMAT && words[1] === checksum ? { sorted: words.subarray(2, -1), file } : undefined;
    };
    const load = async (column: number, sort: () => Promise<Uint32Array>): Promise<SortedPositions> => {
      const saved = await read(column).catch(() => undefined);
      if (saved) return saved;
      const sorted = await sort();
      await checkSegment();
      await this.save(id, column, [Uint32Array.of(FORMAT, checksum), sorted]);
      return (await read(column).catch(() => undefined)) ?? { sorted };
    };
    const close = (): void => {
      for (const file of mapped.values()) file.close();
    };
    return { load, close };
  }

  async remove(ids: readonly string[]): Promise<void> {
    await Promise.all(ids.map((id) => rm(join(this.directory, id), { recursive: true, force: true })));
  }

  private async save(id: string, column: number, pieces: readonly Uint32Array[]): Promise<void> {
    const bytes = Buffer.concat(pieces.map(({ buffer }) => new Uint8Array(buffer)));
    const partial = join(this.directory, `${randomUUID()}.partial`);
    try {
      await mkdir(join(this.directory, id), { recursive: true, mode: 0o700 });
      await writeFile(partial, [bytes, new Uint8Array(Uint32Array.of(crc32(bytes)).buffer)], { mode: 0o600 });
      await rename(partial, join(this.directory, id, String(column)));
    } catch {
      // Reads go on when the disk is full: the index then stays in memory.
      await rm(partial, { force: true });
    }
  }
}
