import type { node } from '@colonnade/protocol';

/** The Worker service of node.proto, whether in this process or another. */
export interface NodeApi {
  hold(admission: node.Admission, signal: AbortSignal): AsyncGenerator<node.Nothing>;
  run(task: node.Task, signal: AbortSignal): AsyncGenerator<node.TaskOutput>;
  receive(deliveries: AsyncIterable<node.Delivery>, signal: AbortSignal): AsyncGenerator<node.RowCount>;
  write(requests: AsyncIterable<node.WriteRequest>, signal: AbortSignal): AsyncGenerator<node.WrittenSegment>;
  readSegment(segment: node.SegmentName, signal: AbortSignal): AsyncGenerator<node.SegmentBytes>;
  copySegment(source: node.SegmentSource, signal: AbortSignal): Promise<node.Nothing>;
  verify(request: node.VerifyRequest, signal: AbortSignal): Promise<node.VerifyReply>;
}
