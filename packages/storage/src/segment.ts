// The segment format (docs/formats.md).

import { Codec, type ColumnSummary, encodeSketch, type SegmentFile, type SqlType } from '@colonnade/catalog';
import {
  ArrowFile,
  type Batch,
  type Chunk,
  type EncodedColumn,
  encodeBatches,
  writeArrowFile,
} from '@colonnade/kernel';
import { checkFormat, present } from '@colonnade/protocol';
import { z } from 'zod';
import { type BatchStatistics, storedRange } from './pruning.ts';

export interface StoredColumn {
  readonly id: number;
  readonly type: SqlType;
}

export interface SegmentColumn {
  readonly position: number;
  /** As the file has it: the kind of an integer may be narrower than the table's, and all text is `text`. */
  readonly type: SqlType;
  readonly batches: readonly BatchStatistics[];
}

export interface Segment {
  readonly rows: number;
  /** Each with the position of its first row. */
  readonly batches: readonly { readonly start: number; readonly chunk: Chunk }[];
  /** By id. */
  readonly columns: ReadonlyMap<number, SegmentColumn>;
}

const FORMAT = 1;
const FORMAT_KEY = 'colonnade.format';
const RANGES_KEY = 'colonnade.ranges';
/** By column and by batch. */
export const SEGMENT_RANGES = new Codec(z.array(z.array(z.array(z.string()))));

export async function encodeSegment(
  columns: readonly StoredColumn[],
  batches: readonly Batch[],
  compressed: boolean,
): Promise<Pick<SegmentFile, 'rows' | 'columns'> & { pieces: Uint8Array[] }> {
  const fields = columns.map(({ id, type }) => ({ name: String(id), type }));
  const types = columns.map(({ type }) => type);
  const encoded = await encodeBatches(types, batches, compressed);
  const ranges = JSON.stringify(encoded.columns.map((column) => column.ranges));
  return {
    rows: encoded.batches.reduce((sum, { rows }) => sum + rows, 0),
    columns: Object.fromEntries(columns.map(({ id }, at) => [id, summaryOf(present(encoded.columns[at]))])),
    pieces: writeArrowFile(fields, encoded, { [FORMAT_KEY]: String(FORMAT), [RANGES_KEY]: ranges }),
  };
}

function summaryOf({ nulls, registers, min, max }: EncodedColumn): ColumnSummary {
  return { nulls, sketch: encodeSketch(registers), ...(min <= max ? { min, max } : {}) };
}

/** Reads in place, and trusts the bytes: verify their checksum first. */
export function decodeSegment(id: string, bytes: Uint8Array): Segment {
  const file = new ArrowFile(bytes);
  checkFormat(`segment ${id}`, Number(file.metadata.get(FORMAT_KEY)), FORMAT);
  const { fields, chunks } = file.read();
  const ranges = SEGMENT_RANGES.read(`the footer of segment ${id}`, JSON.parse(present(file.metadata.get(RANGES_KEY))));
  const columns = fields.map(({ name, type }, position): [number, SegmentColumn] => {
    const batches = chunks.map(({ rows, columns }, batch) => ({
      rows,
      nulls: present(columns[position]).nulls,
      range: storedRange(present(ranges[position]?.[batch]), type),
    }));
    return [Number(name), { position, type, batches }];
  });
  let rows = 0;
  const batches = chunks.map((chunk) => {
    rows += chunk.rows;
    return { start: rows - chunk.rows, chunk };
  });
  return { rows, batches, columns: new Map(columns) };
}
