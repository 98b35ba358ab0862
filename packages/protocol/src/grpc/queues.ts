// gRPC queues 16 messages in each direction, and has no option for it. Batches that wait so long outlive two of V8's
// quick collections, after which only a full one frees them.
import type { Readable, Writable } from 'node:stream';

const QUEUED_BATCHES = 2;

type Queues = Record<'_readableState' | '_writableState', { highWaterMark: number }>;

export function shortenReadQueue(call: Readable): void {
  (call as unknown as Queues)._readableState.highWaterMark = QUEUED_BATCHES;
}

export function shortenWriteQueue(call: Writable): void {
  (call as unknown as Queues)._writableState.highWaterMark = QUEUED_BATCHES;
}
