// The segment format (docs/formats.md).

import {
  BIGINT,
  Codec,
  type ColumnSummary,
  type Compression,
  encodeSketch,
  type SegmentFile,
  type SqlType,
  TEXT,
} from '@colonnade/catalog';
import {
  ArrowFile,
  type Batch,
  type Chunk,
  type EncodedColumn,
  encodeBatches,
  PATH_CONTENTS,
  writeArrowFile,
} from '@colonnade/kernel';
import { checkFormat, present } from '@colonnade/protocol';
import { z } from 'zod';
import { pathName, SEGMENT_PATHS, type StoredPath } from './paths.ts';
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
  /** By `pathName`. */
  readonly paths: ReadonlyMap<string, SegmentColumn & StoredPath>;
}

const FORMAT = 1;
const FORMAT_KEY = 'colonnade.format';
const RANGES_KEY = 'colonnade.ranges';
const PATHS_KEY = 'colonnade.paths';
/** By column and by batch. */
export const SEGMENT_RANGES = new Codec(z.array(z.array(z.array(z.string()))));

export async function encodeSegment(
  columns: readonly StoredColumn[],
  batches: readonly Batch[],
  compression: Compression,
): Promise<Pick<SegmentFile, 'rows' | 'columns' | 'expandedBytes'> & { pieces: Uint8Array[] }> {
  const types = columns.map(({ type }) => type);
  const encoded = await encodeBatches(types, batches, compression);
  const paths = encoded.paths.map(
    ({ document, holds, ...rest }): StoredPath => ({
      column: present(columns[document]).id,
      holds: present(PATH_CONTENTS[holds]),
      ...rest,
    }),
  );
  const fields = [
    ...columns.map(({ id, type }) => ({ name: String(id), type })),
    ...paths.map((path) => ({ name: pathName(path), type: path.holds === 'integers' ? BIGINT : TEXT })),
  ];
  const metadata = {
    [FORMAT_KEY]: String(FORMAT),
    [RANGES_KEY]: JSON.stringify(encoded.columns.map((column) => column.ranges)),
    ...(paths.length > 0 && { [PATHS_KEY]: JSON.stringify(paths) }),
  };
  return {
    ...contentsOf(columns, encoded),
    ...(encoded.batches[0]?.compressed && { expandedBytes: encoded.expandedBytes }),
    pieces: writeArrowFile(fields, encoded, metadata),
  };
}

export function contentsOf(
  columns: readonly StoredColumn[],
  encoded: Awaited<ReturnType<typeof encodeBatches>>,
): Pick<SegmentFile, 'rows' | 'columns'> {
  return {
    rows: encoded.batches.reduce((sum, { rows }) => sum + rows, 0),
    columns: Object.fromEntries(columns.map(({ id }, at) => [id, summaryOf(present(encoded.columns[at]))])),
  };
}

function summaryOf({ nulls, registers, min, max, common }: EncodedColumn): ColumnSummary {
  return {
    nulls,
    sketch: encodeSketch(registers),
    ...(min <= max && { min, max }),
    ...(common.length > 0 && { common }),
  };
}

/** Reads in place, and trusts the bytes: verify their checksum first. */
export function decodeSegment(id: string, bytes: Uint8Array): Segment {
  const file = new ArrowFile(bytes);
  checkFormat(`segment ${id}`, Number(file.metadata.get(FORMAT_KEY)), FORMAT);
  const { fields, chunks } = file.read();
  const footer = `the footer of segment ${id}`;
  const ranges = SEGMENT_RANGES.read(footer, JSON.parse(present(file.metadata.get(RANGES_KEY))));
  const listed = SEGMENT_PATHS.read(footer, JSON.parse(file.metadata.get(PATHS_KEY) ?? '[]'));
  const columns = fields.map(({ name, type }, position): [number, SegmentColumn] => {
    const batches = chunks.map(({ rows, columns }, batch) => ({
      rows,
      nulls: present(columns[position]).nulls,
      range: storedRange(present(ranges[position]?.[batch]), type),
    }));
    return [Number(name), { position, type, batches }];
  });
  const paths = columns
    .splice(columns.length - listed.length)
    .map(([, column], at) => ({ ...column, ...present(listed[at]) }));
  let rows = 0;
  const batches = chunks.map((chunk) => {
    rows += chunk.rows;
    return { start: rows - chunk.rows, chunk };
  });
  return { rows, batches, columns: new Map(columns), paths: new Map(paths.map((path) => [pathName(path), path])) };
}
