/** The shard number under which a mirror table's segments are listed. Real shards count from 1. */
export const MIRROR_SHARD = 0;

/** What the planner may assume of a column. Never exact enough to answer from. */
export interface ColumnSummary {
  readonly nulls: number;
  /** A mergeable distinct-count sketch: see sketch.ts. */
  readonly sketch: string;
  /** `Number(value)` of the least and greatest finite value, for types whose Value is a bigint or a number. */
  readonly min?: number;
  readonly max?: number;
}

/** What is known of a segment's file, wherever it is. */
export interface SegmentFile {
  readonly id: string;
  readonly rows: number;
  readonly bytes: number;
  /** CRC-32 of the whole file. */
  readonly checksum: number;
  /** By column id. */
  readonly columns: Readonly<Record<number, ColumnSummary>>;
}

export interface Segment extends SegmentFile {
  readonly shard: number;
  /** The names of the nodes that have it on disk. */
  readonly holders: readonly string[];
}

export interface TableStatistics {
  readonly rows: number;
  readonly columns: ReadonlyMap<number, Omit<ColumnSummary, 'sketch'> & { readonly distinct: number }>;
}
