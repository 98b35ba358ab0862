import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { encodeBatches } from '@colonnade/client';
import { ColonnadeError, present } from '@colonnade/protocol';
import { CompressionType, compressionRegistry, type RecordBatch, RecordBatchReader, type Schema } from 'apache-arrow';
import { decompress as unzstd } from 'fzstd';
import lz4 from 'lz4js';
import type { OpenFile } from '../local/open-files.ts';
import { ORDERED_ROWS, spool } from '../local/parquet-spool.ts';
import type { Load } from './load.ts';
import { typedSource } from './parquet.ts';
import type { Source } from './source.ts';

const END_OF_STREAM = '\xff\xff\xff\xff\0\0\0\0';

// pyarrow compresses a Feather file unless it is told not to.
compressionRegistry.set(CompressionType.LZ4_FRAME, { decode: (bytes) => lz4.decompress(bytes) });
compressionRegistry.set(CompressionType.ZSTD, { decode: (bytes) => unzstd(bytes) });

/** Reads the IPC file format or the stream format. */
export async function readArrow(load: Load, file: OpenFile): Promise<Source> {
  const { fields, relation } = await spoolFile(load, file).catch((error: unknown) => {
    if (error instanceof ColonnadeError) throw new ColonnadeError(error.code, `${file.name}: ${error.message}`, error);
    throw new ColonnadeError('22P04', `${file.name} is not a whole Arrow file`, { detail: (error as Error).message });
  });
  return typedSource(
    load,
    file,
    relation,
    fields.map((field, position) => ({ ...field, spelled: `c${position}` })),
  );
}

async function spoolFile({ kernel, files }: Load, file: OpenFile): ReturnType<typeof spool> {
  const messages = encodeBatches(batchesOf(file));
  const schema = present((await messages.next()).value);
  return spool(kernel, files, schema.header, messages);
}

async function* batchesOf(file: OpenFile): AsyncGenerator<Schema | RecordBatch> {
  // A stream that was cut between two batches would otherwise look whole.
  if (!file.endsWith('ARROW1') && !file.endsWith(END_OF_STREAM)) throw new Error('It has no end marker.');
  const handle = await open(file.path);
  try {
    const reader = await (file.startsWith('ARROW1')
      ? RecordBatchReader.from(handle)
      : RecordBatchReader.from(createReadStream(file.path)));
    await reader.open();
    if (!reader.schema) throw new Error('It has no schema.');
    yield reader.schema;
    for await (const batch of reader) {
      for (let start = 0; start < batch.numRows; start += ORDERED_ROWS) yield batch.slice(start, start + ORDERED_ROWS);
    }
  } finally {
    await handle.close();
  }
}
