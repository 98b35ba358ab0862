import { ColonnadeError, present } from '@colonnade/protocol';
import { Message, RecordBatch, RecordBatchStreamWriter, type Schema } from 'apache-arrow';
import { VectorAssembler } from 'apache-arrow/visitor/vectorassembler';
import type { ArrowMessage } from './decode.ts';

export const MESSAGE_BYTES = 4 * 2 ** 20;

/** Keeps the messages of an IPC stream apart, where Arrow's writer would frame and join them. */
class MessageWriter extends RecordBatchStreamWriter {
  readonly #written: { header: Uint8Array; body: Uint8Array[] }[] = [];

  take(): ArrowMessage[] {
    return this.#written.splice(0).map(({ header, body }) => ({ header, body: Buffer.concat(body) }));
  }

  protected override _writeMessage(message: Message): this {
    this.#written.push({ header: Message.encode(message), body: [] });
    return this;
  }

  protected override _write({ buffer, byteOffset, byteLength }: ArrayBufferView): this {
    present(this.#written.at(-1)).body.push(new Uint8Array(buffer, byteOffset, byteLength));
    return this;
  }
}

/** Gives the schema, then the batches with their dictionaries. A bare schema stands for no rows. */
export async function* encodeBatches(items: AsyncIterable<Schema | RecordBatch>): AsyncGenerator<ArrowMessage> {
  const writer = new MessageWriter();
  let schema: Schema | undefined;
  for await (const item of items) {
    const own = item instanceof RecordBatch ? item.schema : item;
    if (schema) checkSameColumns(schema, own);
    else yield* writer.reset(undefined, own).take();
    schema ??= own;
    if (!(item instanceof RecordBatch) || item.numRows === 0) continue;
    // Under the first schema, since equal dictionary types made apart have different ids.
    for (const piece of split(new RecordBatch(schema, item.data))) {
      writer.write(piece);
      yield* writer.take();
    }
  }
}

function checkSameColumns(first: Schema, next: Schema): void {
  const [expected, found] = [first, next].map(({ fields }) => fields.join(', '));
  if (expected === found) return;
  throw new ColonnadeError('42804', 'the batches of one insert must all have the same columns', {
    detail: `The first has (${expected}), and a later one (${found}).`,
  });
}

const bytesOf = (batch: RecordBatch): number => VectorAssembler.assemble(batch).byteLength;

function* split(batch: RecordBatch, bytes = bytesOf(batch)): Generator<RecordBatch> {
  if (bytes > MESSAGE_BYTES && batch.numRows > 1) {
    const middle = batch.numRows >> 1;
    const [left, right] = [batch.slice(0, middle), batch.slice(middle)];
    const [leftBytes, rightBytes] = [bytesOf(left), bytesOf(right)];
    // Slices of a view type each carry all of its text, so that cutting it only makes more.
    if (leftBytes + rightBytes < 1.5 * bytes) {
      yield* split(left, leftBytes);
      yield* split(right, rightBytes);
      return;
    }
  }
  yield batch;
}
