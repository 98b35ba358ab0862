// A piece is a local Parquet file that has one row group of another. It has holes for the columns that no query has
// needed yet. So DuckDB reads what has been fetched, and is never shown a row group that has not.
import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { ColonnadeError, fileError, present } from '@colonnade/protocol';
import pMap from 'p-map';
import { OpenFile } from '../../readers/local/open-files.ts';
import { startOf, verifyChecksums } from '../../readers/parquet/checksums.ts';
import { CHUNK, COLUMN, columnsOf, FILE, MAGIC, ROW_GROUP, writeFooter } from '../../readers/parquet/footer.ts';
import { readStruct, Struct } from '../../readers/parquet/thrift.ts';
import type { CachedFile, FileCache } from '../file-cache.ts';
import { type FileStore, RANGE_BYTES, type StoredFile } from '../stores/store.ts';
import type { ParquetFooter, RowGroup } from './footers.ts';

const FOOTER = 'footer';

export interface Piece {
  readonly file: StoredFile;
  readonly footer: ParquetFooter;
  readonly rowGroup: RowGroup;
  readonly cached: CachedFile;
}

/** Bytes that go from one place in the file to another in the piece. */
interface Stretch {
  readonly from: number;
  readonly to: number;
  length: number;
}

export interface Fetching {
  readonly store: FileStore;
  readonly cache: FileCache;
  /** How many requests the piece may have under way. */
  readonly requests: number;
  readonly signal: AbortSignal;
}

export const missingLeaves = (parts: ReadonlySet<string> | undefined, leaves: readonly number[]): number[] =>
  leaves.filter((leaf) => !parts?.has(`chunk ${leaf}`));

/** Fetches those of the chunks that the piece lacks, and checks their pages. */
export async function fillPiece(piece: Piece, leaves: readonly number[], fetching: Fetching): Promise<void> {
  const { parts } = piece.cached;
  const missing = (): number[] => missingLeaves(parts, leaves);
  const isWhole = (): boolean => parts.has(FOOTER) && missing().length === 0;
  if (isWhole()) return;
  const work = async (): Promise<void> => {
    if (isWhole()) return;
    await fetchChunks(piece, missing(), fetching).catch((error: NodeJS.ErrnoException) => {
      if (error instanceof ColonnadeError) throw error;
      const name = fetching.store.url + piece.file.path;
      throw error.syscall
        ? fileError(`a copy of ${name}`, error, 'write')
        : new ColonnadeError('22P04', `cannot read ${name}: ${error.message}`);
    });
    for (const part of [FOOTER, ...leaves.map((leaf) => `chunk ${leaf}`)]) parts.add(part);
  };
  await piece.cached.inTurn(work, fetching.signal);
}

async function fetchChunks(piece: Piece, leaves: readonly number[], fetching: Fetching): Promise<void> {
  const { store, cache, requests, signal } = fetching;
  const { file, footer, rowGroup, cached } = piece;
  const group = readStruct(rowGroup.metadata).struct;
  const places = packChunks(group);
  const stretches = joined(leaves.toSorted((a, b) => a - b).map((leaf) => present(places[leaf])));
  cache.grow(
    cached,
    stretches.reduce((sum, { length }) => sum + length, 0),
  );
  const handle = await open(cached.path, constants.O_RDWR | constants.O_CREAT, 0o600);
  const write = async (bytes: Buffer, at: number): Promise<void> => {
    for (let done = 0; done < bytes.length; )
      done += (await handle.write(bytes, done, undefined, at + done)).bytesWritten;
  };
  try {
    if (!cached.parts.has(FOOTER)) {
      const metadata = readStruct(footer.head).struct;
      const { to, length } = present(places.at(-1));
      metadata.setStructs(FILE.rowGroups, [group]);
      metadata.setNumber(FILE.rows, rowGroup.rows);
      await write(Buffer.from(MAGIC), 0);
      await write(writeFooter(metadata), to + length);
    }
    const copy = async ({ from, to, length }: Stretch): Promise<void> =>
      write(await store.read(file, from, from + length, signal), to);
    await pMap(stretches.flatMap(inRanges), copy, { concurrency: requests });
    const [fetched, chunks] = [new Struct(), group.structs(ROW_GROUP.columns)];
    group.setStructs(
      ROW_GROUP.columns,
      leaves.map((leaf) => present(chunks[leaf])),
    );
    fetched.setStructs(FILE.rowGroups, [group]);
    verifyChecksums(new OpenFile(store.url + file.path, handle.fd), fetched, rowGroup.index);
  } finally {
    await handle.close();
  }
}

/** Puts the chunks one after another, and drops what points at other parts of the file, as a Bloom filter does. */
function packChunks(group: Struct): Stretch[] {
  group.delete(ROW_GROUP.offset);
  for (const chunk of group.structs(ROW_GROUP.columns)) {
    chunk.setNumber(CHUNK.offset, 0);
    chunk.delete(...CHUNK.pageIndexes);
  }
  let end = MAGIC.length;
  return columnsOf(group).map((column) => {
    const place = { from: startOf(column), to: end, length: present(column.number(COLUMN.compressedBytes)) };
    if (!column.number(COLUMN.dictionaryOffset)) column.delete(COLUMN.dictionaryOffset);
    for (const id of [COLUMN.dataOffset, COLUMN.dictionaryOffset].filter((one) => column.fields.has(one)))
      column.setNumber(id, present(column.number(id)) + place.to - place.from);
    column.delete(COLUMN.indexOffset, COLUMN.bloomOffset, COLUMN.bloomBytes);
    end += place.length;
    return place;
  });
}

function inRanges({ from, to, length }: Stretch): Stretch[] {
  const starts = Array.from({ length: Math.ceil(length / RANGE_BYTES) }, (_, at) => at * RANGE_BYTES);
  return starts.map((at) => ({ from: from + at, to: to + at, length: Math.min(RANGE_BYTES, length - at) }));
}

/** Neighbours share a request. */
function joined(places: readonly Stretch[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const place of places) {
    const last = stretches.at(-1);
    if (last && last.from + last.length === place.from && last.to + last.length === place.to)
      last.length += place.length;
    else stretches.push({ ...place });
  }
  return stretches;
}
