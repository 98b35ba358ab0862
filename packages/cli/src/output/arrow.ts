import { decodeSchema } from '@colonnade/client';
import { FileBlock, Footer } from 'apache-arrow/ipc/metadata/file';
import type { Output, Result } from './format.ts';

const MAGIC = Buffer.from('ARROW1');

/** The IPC stream format: the server's own messages, framed. */
export async function* arrowStream({ schema, batches }: Result): AsyncGenerator<Uint8Array> {
  yield frame(schema);
  for await (const { header, body } of batches) yield* [frame(header), body];
  yield frame(new Uint8Array());
}

/** The IPC file format: the stream, and after it an index of its batches. */
export async function* arrowFile({ schema, batches }: Result): AsyncGenerator<Output> {
  const start = Buffer.concat([MAGIC, Buffer.alloc(2), frame(schema)]);
  yield start;
  const blocks: FileBlock[] = [];
  let offset = start.length;
  for await (const { header, body } of batches) {
    const framed = frame(header);
    blocks.push(new FileBlock(framed.length, body.length, offset));
    offset += framed.length + body.length;
    yield* [framed, body];
  }
  const footer = Footer.encode(new Footer(decodeSchema(schema), undefined, blocks, []));
  yield Buffer.concat([frame(new Uint8Array()), footer, Buffer.from(Int32Array.of(footer.length).buffer), MAGIC]);
}

function frame(header: Uint8Array): Buffer {
  const padded = Math.ceil(header.length / 8) * 8;
  const framed = Buffer.alloc(8 + padded);
  framed.writeInt32LE(-1);
  framed.writeInt32LE(padded, 4);
  framed.set(header, 8);
  return framed;
}
