import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { encodeBatches } from '@colonnade/client';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import {
  CompressionType,
  compressionRegistry,
  makeData,
  RecordBatch,
  RecordBatchReader,
  Schema,
  Struct,
} from 'apache-arrow';
import { decompress as unzstd } from 'fzstd';
import lz4 from 'lz4js';
import type { Load } from '../context.ts';
import type { OpenFile } from '../local/open-files.ts';
import { ORDERED_ROWS, spool } from '../local/parquet-spool.ts';
import type { Source } from '../source.ts';
import { conversionOf } from './arrow-columns.ts';
import { type TypedField, typedSource } from './typed-source.ts';

const END_OF_STREAM = '\xff\xff\xff\xff\0\0\0\0';

// pyarrow compresses a Feather file unless it is told not to. Arrow needs a buffer aligned, as a copy is.
compressionRegistry.set(CompressionType.LZ4_FRAME, { decode: (bytes) => lz4.decompress(bytes) });
compressionRegistry.set(CompressionType.ZSTD, { decode: (bytes) => new Uint8Array(unzstd(bytes)) });

/** Reads the IPC file format or the stream format. */
export async function readArrow(load: Load, file: OpenFile): Promise<Source> {
  const { fields, relation } = await spoolFile(load, file).catch((error: unknown) => {
    if (error instanceof ColonnadeError) throw new ColonnadeError(error.code, `${file.name}: ${error.message}`, error);
    const [, type] = /^Unrecognized type: "(\w+)"/.exec((error as Error).message) ?? [];
    if (type) throw unsupported(`${file.name}: the Arrow type ${type}`);
    throw new ColonnadeError('22P04', `${file.name} is not a whole Arrow file`, { detail: (error as Error).message });
  });
  return typedSource(load, file, relation, fields);
}

async function spoolFile({ kernel, files }: Load, file: OpenFile): Promise<{ fields: TypedField[]; relation: string }> {
  // A stream that was cut between two batches would otherwise look whole.
  if (!file.endsWith('ARROW1') && !file.endsWith(END_OF_STREAM)) throw new Error('It has no end marker.');
  const handle = await open(file.path);
  try {
    const reader = await (file.startsWith('ARROW1')
      ? RecordBatchReader.from(handle)
      : RecordBatchReader.from(createReadStream(file.path)));
    await reader.open();
    if (!reader.schema) throw new Error('It has no schema.');
    const originals = reader.schema.fields;
    const conversions = originals.map(({ type }) => conversionOf(type));
    // Arrow's library confuses columns that have the same name.
    const schema = new Schema(
      originals.map((field, at) => field.clone({ name: `c${at}`, type: conversions[at]?.type ?? field.type })),
    );
    async function* batches(): AsyncGenerator<Schema | RecordBatch> {
      yield schema;
      for await (const { data } of reader) {
        for (let start = 0; start < data.length; start += ORDERED_ROWS) {
          const { length, children: columns } = data.slice(start, Math.min(ORDERED_ROWS, data.length - start));
          const children = columns.map((column, at) => conversions[at]?.convert(column) ?? column);
          yield new RecordBatch(schema, makeData({ type: new Struct(schema.fields), length, children }));
        }
      }
    }
    const messages = encodeBatches(batches());
    const { fields, relation } = await spool(kernel, files, present((await messages.next()).value).header, messages);
    const describe = ({ name, type }: (typeof fields)[number], at: number): TypedField => ({
      name: present(originals[at]).name,
      ...(conversions[at]?.describe(name) ?? { type, spelled: name }),
    });
    return { relation, fields: fields.map(describe) };
  } finally {
    await handle.close();
  }
}
