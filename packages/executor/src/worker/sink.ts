import type { Batch, Sender, SentCounts } from '@colonnade/kernel';
import type { node } from '@colonnade/protocol';
import type { NodeApi } from '../nodes/node-api.ts';

export interface SinkContext {
  readonly self: string;
  readonly reach: (target: node.NodeAddress) => NodeApi;
  readonly signal: AbortSignal;
}

export const NOTHING_DONE: Readonly<node.TaskSummary> = {
  rows: 0,
  bytes: 0,
  batchesRead: 0,
  batchesPruned: 0,
  rowsSent: 0,
  bytesSent: 0,
  milliseconds: 0,
  segments: [],
  files: [],
};

/** Where a task's rows go. */
export interface Sink {
  /** If it has one, a query may send its rows by this, and never show them to the event loop. */
  readonly direct?: Sender | undefined;
  /** Gives true if the batch is also for the task's caller. */
  add(batch: Batch, part: number): Promise<boolean>;
  /** Resolves once every target has all its rows. */
  finish(): Promise<node.WrittenSegment[]>;
  /** Once it has finished. It has `rows` and `bytes` if it may have been given rows other than by `add`. */
  readonly sent: Pick<SentCounts, 'rowsSent' | 'bytesSent'> & Partial<SentCounts>;
  close(): void;
}
