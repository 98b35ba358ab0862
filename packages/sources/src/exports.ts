// COPY … TO SERVER. The nodes write files that no reader sees, and the coordinator then puts them in place.
import type { Batch, Field } from '@colonnade/kernel';

export interface ExportRequest {
  readonly path: string;
  readonly format: 'parquet' | 'csv';
  readonly fields: readonly Field[];
  /** The names of some of the fields, which are text. */
  readonly partitionBy: readonly string[];
}

export interface Export {
  /** Plain data for the nodes. */
  readonly work: unknown;
  /** With what the writers of the attempt that succeeded have written. */
  commit(files: readonly string[], signal: AbortSignal): Promise<void>;
  /** Removes what it can. It never fails. */
  abandon(): Promise<void>;
}

export interface ExportWriter {
  add(batch: Batch): Promise<void>;
  /** Gives the files that it has written. */
  finish(): Promise<string[]>;
}
