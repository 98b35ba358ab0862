import { z } from 'zod';
import { byNumber, flag, type Infer, number, storedAs, text } from './records/fields.ts';
import { sqlTypeRecord } from './records/sql-type.ts';
import { NO_ROWS, type RowSet, rowCount } from './row-sets.ts';

export const rowSetRecord: z.ZodType<RowSet> = z.array(z.union([number, text]));
const writeRecord: z.ZodType<Write> = z.tuple([number, number, z.literal(true).optional()]);

/** The shard number under which a mirror table's segments are listed. Real shards count from 1. */
export const MIRROR_SHARD = 0;

/** With `auto`, a segment's buffers are compressed where that pays. */
export type Compression = 'auto' | 'zstd' | 'none';

/** What the planner may assume of a column. Never exact enough to answer from. */
export const columnSummaryRecord = z.object({
  nulls: number,
  /** A mergeable distinct-count sketch: see sketch.ts. */
  sketch: text,
  /** `Number(value)` of the least and greatest finite value, for types whose Value is a bigint or a number. */
  min: number.optional(),
  max: number.optional(),
  /** The hash slots that many of its values have, each with about how many. */
  common: z.array(z.tuple([number, number])).optional(),
});
export type ColumnSummary = Infer<typeof columnSummaryRecord>;

/** What is known of a segment's file, wherever it is. */
export const segmentFileRecord = z.object({
  id: text,
  rows: number,
  bytes: number,
  /** Of its batches once they are expanded, if they are compressed. */
  expandedBytes: number.optional(),
  /** CRC-32 of the whole file. */
  checksum: number,
  /** By column id. */
  columns: byNumber(columnSummaryRecord),
});
export type SegmentFile = Infer<typeof segmentFileRecord>;

/** The rows of a small write, as the header and the body of one Arrow record batch in base64. */
export const inlineRowsRecord = z.object({
  columns: z.array(z.object({ id: number, type: sqlTypeRecord })),
  header: text,
  body: text,
});
export type InlineRows = Infer<typeof inlineRowsRecord>;

export const segmentRecord = segmentFileRecord.extend({
  shard: number,
  /** In a sharded table, the layout by which its rows came to that shard. It may be older than the table's. */
  layout: number.optional(),
  /** The names of the nodes that have it on disk. */
  replicas: storedAs('holders', z.array(text)),
  /** It was cut off at the most that a segment takes, which its size on disk does not show. */
  full: flag.optional(),
  /** The id of its first row, which the others follow. A rewritten segment has none: it stores each row's id. */
  firstRow: number.optional(),
  deleted: rowSetRecord.optional(),
  /** When its rows were written. */
  writes: z.array(writeRecord).optional(),
  /** An inline segment has its rows here in the log. It has no file and no replicas, and always has a `firstRow`. */
  inline: inlineRowsRecord.optional(),
});
export type Segment = Infer<typeof segmentRecord>;

export const segmentRowsRecord = z.object({
  segment: text,
  ids: rowSetRecord,
});
export type SegmentRows = Infer<typeof segmentRowsRecord>;

/** Only an estimate after a delete has raced a rewrite into several segments, as each of those is given all its ids. */
export function liveRows(segment: Segment): number {
  return Math.max(0, segment.rows - rowCount(segment.deleted ?? NO_ROWS));
}

export function liveRowsIn(segments: readonly Segment[]): number {
  return segments.reduce((sum, segment) => sum + liveRows(segment), 0);
}

export function expandedBytes(segment: Pick<SegmentFile, 'bytes' | 'expandedBytes'>): number {
  return Math.max(segment.expandedBytes ?? 0, segment.bytes);
}

/** A segment's id begins with the version at which the transaction that wrote it started. */
export function segmentId(startedAt: number, unique: string): string {
  return `${startedAt}-${unique}`;
}

export function writerStartedAt(id: string): number {
  return Number.parseInt(id, 10);
}

export interface TableStatistics {
  readonly rows: number;
  readonly columns: Pick<ReadonlyMap<number, Omit<ColumnSummary, 'sketch'> & { readonly distinct: number }>, 'get'>;
}

/**
 * The id of the first row of a write, and its time in milliseconds. It covers the ids up to the next write's.
 * With `several`, it stands for writes that cannot be told apart, and has the time of the latest.
 */
export type Write = readonly [firstRow: number, at: number, several?: true];
