// Arrow IPC messages that describe batches: the flatbuffer alone, as FlightData carries it.
import { ColonnadeError } from '@colonnade/protocol';
import { BodyCompression } from 'apache-arrow/fb/body-compression';
import { BodyCompressionMethod } from 'apache-arrow/fb/body-compression-method';
import { Buffer as BufferRegion } from 'apache-arrow/fb/buffer';
import { CompressionType } from 'apache-arrow/fb/compression-type';
import { DictionaryBatch } from 'apache-arrow/fb/dictionary-batch';
import { FieldNode } from 'apache-arrow/fb/field-node';
import { Message } from 'apache-arrow/fb/message';
import { MessageHeader } from 'apache-arrow/fb/message-header';
import { MetadataVersion } from 'apache-arrow/fb/metadata-version';
import { RecordBatch } from 'apache-arrow/fb/record-batch';
import { Builder, ByteBuffer, type Encoding } from 'flatbuffers';
import type { PackedBatch } from '../addon.ts';

export function invalidArrow(problem: string): ColonnadeError {
  return new ColonnadeError('22P03', `invalid Arrow data: ${problem}`);
}

export function finishMessage(builder: Builder, kind: MessageHeader, header: number, bodyBytes: number): Uint8Array {
  builder.finish(Message.createMessage(builder, MetadataVersion.V5, kind, header, BigInt(bodyBytes), 0));
  return builder.asUint8Array();
}

/** With an id, the batch is that dictionary. */
export function batchHeader(
  { rows, nodes, buffers, body, compressed }: PackedBatch,
  dictionaryId?: number,
): Uint8Array {
  const builder = new Builder(192 + 8 * (nodes.length + buffers.length));
  RecordBatch.startNodesVector(builder, nodes.length / 2);
  const nodeVector = endPairs(builder, nodes);
  RecordBatch.startBuffersVector(builder, buffers.length / 2);
  const bufferVector = endPairs(builder, buffers);
  const compression = compressed
    ? BodyCompression.createBodyCompression(builder, CompressionType.ZSTD, BodyCompressionMethod.BUFFER)
    : 0;
  RecordBatch.startRecordBatch(builder);
  RecordBatch.addCompression(builder, compression);
  RecordBatch.addLength(builder, BigInt(rows));
  RecordBatch.addNodes(builder, nodeVector);
  RecordBatch.addBuffers(builder, bufferVector);
  const batch = RecordBatch.endRecordBatch(builder);
  if (dictionaryId === undefined) return finishMessage(builder, MessageHeader.RecordBatch, batch, body.length);
  DictionaryBatch.startDictionaryBatch(builder);
  DictionaryBatch.addId(builder, BigInt(dictionaryId));
  DictionaryBatch.addData(builder, batch);
  const dictionary = DictionaryBatch.endDictionaryBatch(builder);
  return finishMessage(builder, MessageHeader.DictionaryBatch, dictionary, body.length);
}

/** A flatbuffer is written backwards. */
function endPairs(builder: Builder, numbers: readonly number[]): number {
  for (const number of numbers.toReversed()) builder.writeInt64(BigInt(number));
  return builder.endVector();
}

/** The flatbuffers library checks no bounds, so a forged length would have it loop or allocate without end. */
class CheckedBuffer extends ByteBuffer {
  private stringBytes = 0;

  override __vector_len(offset: number): number {
    const length = super.__vector_len(offset);
    if (length < 0 || 4 * length > this.capacity()) throw invalidArrow('a header is malformed');
    return length;
  }

  override __string(offset: number, encoding?: Encoding): string | Uint8Array {
    // Fields may share a string, so this is generous.
    this.stringBytes += 16 + Math.abs(this.readInt32(this.__indirect(offset)));
    if (this.stringBytes > 16 * this.capacity()) throw invalidArrow('a header is malformed');
    return super.__string(offset, encoding);
  }
}

export function readMessage(header: Uint8Array): Message {
  return Message.getRootAsMessage(new CheckedBuffer(header));
}

export interface BatchMessage {
  readonly batch: RecordBatch;
  readonly dictionary?: DictionaryBatch;
}

export function readBatchMessage(header: Uint8Array): BatchMessage {
  const message = readMessage(header);
  if (message.headerType() === MessageHeader.RecordBatch) {
    const batch = message.header(new RecordBatch());
    if (batch) return { batch };
  } else if (message.headerType() === MessageHeader.DictionaryBatch) {
    const dictionary: DictionaryBatch | null = message.header(new DictionaryBatch());
    const batch = dictionary?.data();
    if (dictionary && batch) return { batch, dictionary };
  }
  throw invalidArrow('expected a record batch');
}

/** The reverse of `batchHeader`, for a batch that is not compressed. */
export function unpacked({ rows, header, body }: Batch): PackedBatch {
  const { batch } = readBatchMessage(header);
  const nodes = Array.from({ length: batch.nodesLength() }, (_, at) => batch.nodes(at));
  const buffers = Array.from({ length: batch.buffersLength() }, (_, at) => batch.buffers(at));
  return {
    rows,
    nodes: nodes.flatMap((node) => [Number(node?.length()), Number(node?.nullCount())]),
    buffers: buffers.flatMap((region) => [Number(region?.offset()), Number(region?.length())]),
    body,
  };
}

/** Hands out a batch's arrays and buffers in order, each checked to be there. */
export class BatchReader {
  readonly rows: number;
  readonly compressed: boolean;
  private readonly batch: RecordBatch;
  private readonly body: Uint8Array;
  private nodes = 0;
  private buffers = 0;
  private viewArrays = 0;

  constructor(batch: RecordBatch, body: Uint8Array) {
    this.rows = Number(batch.length());
    this.compressed = batch.compression() !== null;
    this.batch = batch;
    this.body = body;
  }

  get finished(): boolean {
    return this.nodes === this.batch.nodesLength() && this.buffers === this.batch.buffersLength();
  }

  nextNode(): { rows: number; nulls: number } {
    const node = this.nodes < this.batch.nodesLength() && this.batch.nodes(this.nodes++, new FieldNode());
    if (!node) throw invalidArrow('a batch has fewer arrays than its schema');
    const [rows, nulls] = [Number(node.length()), Number(node.nullCount())];
    if (nulls < 0 || nulls > rows) throw invalidArrow('an array has an impossible length or null count');
    return { rows, nulls };
  }

  nextBuffers(count: number): Uint8Array[] {
    if (!(count >= 0 && this.buffers + count <= this.batch.buffersLength())) {
      throw invalidArrow('a batch has fewer buffers than its schema');
    }
    return Array.from({ length: count }, () => {
      const region = this.batch.buffers(this.buffers++, new BufferRegion());
      const start = Number(region?.offset());
      const end = start + Number(region?.length());
      if (!(start >= 0 && start <= end && end <= this.body.length)) throw invalidArrow('a buffer is outside its batch');
      return this.body.subarray(start, end);
    });
  }

  /** How many data buffers the next array of string views has. */
  nextViewBufferCount(): number {
    return Number(this.batch.variadicBufferCounts(this.viewArrays++));
  }
}

/** An Arrow IPC record batch in the one plain encoding of its SQL types: FlightData's header and body. */
export interface Batch {
  readonly rows: number;
  readonly header: Uint8Array;
  readonly body: Uint8Array;
}
