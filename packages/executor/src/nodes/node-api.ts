import type { Batch } from '@colonnade/kernel';
import type { node } from '@colonnade/protocol';

/** One query on one node. Reading the replies starts it. */
export interface QueryCall {
  readonly replies: AsyncIterable<node.TaskOutputs>;
  /** Only in answer to a reply. Once the query is over there, it does nothing. */
  send(order: node.Order): void;
}

/** The Worker service of node.proto, whether in this process or another. */
export interface NodeApi {
  run(order: node.Order, signal: AbortSignal): QueryCall;
  write(
    target: node.WriteTarget,
    batches: AsyncIterable<Batch>,
    signal: AbortSignal,
  ): AsyncGenerator<node.WrittenSegment>;
  readSegment(segment: node.SegmentName, signal: AbortSignal): AsyncGenerator<node.SegmentBytes>;
  copySegment(source: node.SegmentSource, signal: AbortSignal): Promise<node.Nothing>;
  verify(request: node.VerifyRequest, signal: AbortSignal): Promise<node.VerifyReply>;
}

/** So many bytes of a task's rows may be on their way to its caller, or wait there. */
export const CALLER_WINDOW_BYTES: number = 4 * 2 ** 20;

export function sizeOf({ header, body }: Batch): number {
  return header.length + body.length;
}
