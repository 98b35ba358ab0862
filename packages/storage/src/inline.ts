// The rows of an inline segment, which the log holds (docs/formats.md).
import { crc32 } from 'node:zlib';
import type { InlineRows, Segment } from '@colonnade/catalog';
import {
  type Batch,
  batchOf,
  type Chunk,
  chunkOf,
  concatenate,
  encodeBatches,
  type InputChunk,
  sliceOf,
} from '@colonnade/kernel';
import { madeColumn, type ScannedColumn } from './scan.ts';
import { contentsOf, encodeSegment, type StoredColumn } from './segment.ts';

export interface DecodedInline {
  readonly batch: Batch;
  readonly chunk: Chunk;
  /** The same for all whose columns are. */
  readonly shape: string;
}

const decoded = new WeakMap<InlineRows, DecodedInline>();

const typesOf = (columns: readonly StoredColumn[]): StoredColumn['type'][] => columns.map(({ type }) => type);
const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');
/** Copied out of Node's shared pool, so that it is aligned. */
const bytesOf = (text: string): Uint8Array => new Uint8Array(Buffer.from(text, 'base64'));

/** Its columns are summarized as a file's would be, so no plan changes when it becomes one. */
export async function encodeInline(
  columns: readonly StoredColumn[],
  batches: readonly Batch[],
): Promise<Pick<Segment, 'rows' | 'bytes' | 'checksum' | 'columns' | 'inline'>> {
  const types = typesOf(columns);
  const [only, another] = batches;
  const slices = (): ReturnType<typeof sliceOf>[] => batches.map((batch) => sliceOf(batch, types));
  const { header, body } = only && !another ? only : concatenate(types, slices());
  return {
    ...contentsOf(columns, await encodeBatches(types, batches)),
    // The types are in every record, and an enum's has all its labels.
    bytes: header.length + body.length + JSON.stringify(columns).length,
    checksum: crc32(body),
    inline: { columns, header: base64(header), body: base64(body) },
  };
}

export function decodeInline(inline: InlineRows): DecodedInline {
  const known = decoded.get(inline);
  if (known) return known;
  const batch = batchOf(bytesOf(inline.header), bytesOf(inline.body));
  const rows = { batch, chunk: chunkOf(batch, typesOf(inline.columns)), shape: JSON.stringify(inline.columns) };
  decoded.set(inline, rows);
  return rows;
}

/** The bytes of a segment's file with the same rows, in the same order. */
export async function fileOfInline(inline: InlineRows): Promise<Buffer> {
  return Buffer.concat((await encodeSegment(inline.columns, [decodeInline(inline).batch], 'none')).pieces);
}

/** `stored` are the batch's columns, among which are the hidden ones that are wanted. Nothing is pruned. */
export function scanInline(
  stored: readonly StoredColumn[],
  batch: Batch,
  wanted: readonly ScannedColumn[],
): InputChunk {
  const columns = new Map(stored.map(({ id, type }, position) => [id, { position, type, batches: [] }]));
  const segment = { columns, paths: new Map() };
  return {
    chunk: chunkOf(batch, typesOf(stored)),
    columns: wanted.map((column) => columns.get(column.id)?.position ?? madeColumn(segment, {}, column, 0)),
  };
}
