import type { Compression, SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { type EncodedBatches, native, type PackedBatch, type Slice } from './addon.ts';
import { type Batch, batchHeader, readBatchMessage } from './arrow/messages.ts';
import { chunkOf } from './chunk.ts';
import { typeCode } from './native-types.ts';

/** In the order of native/columns/compression.h. */
const COMPRESSIONS: readonly Compression[] = ['none', 'auto', 'zstd'];

export function batchOf(header: Uint8Array, body: Uint8Array): Batch {
  return { rows: Number(readBatchMessage(header).batch.length()), header, body };
}

export function withHeader(packed: PackedBatch): Batch {
  return { rows: packed.rows, header: batchHeader(packed), body: packed.body };
}

export function sliceOf(batch: Batch, types: readonly SqlType[]): Slice {
  const { rows, columns } = chunkOf(batch, types);
  return { columns, start: 0, end: rows };
}

/** Re-cuts batches for a segment, with dictionaries, narrow integers, statistics and paths' columns, off the event loop. */
export async function encodeBatches(
  types: readonly SqlType[],
  plain: readonly Batch[],
  compression: Compression = 'none',
): Promise<EncodedBatches> {
  const slices = plain.map((batch) => sliceOf(batch, types));
  const documents = types.flatMap(({ kind }, position) => (kind === 'jsonb' ? [position] : []));
  const { batches, compressed, ...rest } = await native((addon) =>
    addon.encode(types.map(typeCode), slices, COMPRESSIONS.indexOf(compression), documents),
  );
  return { ...rest, batches: batches.map((batch) => ({ ...batch, compressed })) };
}

export function concatenate(types: readonly SqlType[], slices: readonly Slice[]): Batch {
  return withHeader(native((addon) => addon.concatenate(types.map(typeCode), slices)));
}

/** Stops at the end of the batch. */
export function sliceBatch(batch: Batch, types: readonly SqlType[], offset: number, length: number): Batch {
  const [start, end] = [Math.min(offset, batch.rows), Math.min(offset + length, batch.rows)];
  return end - start === batch.rows ? batch : concatenate(types, [{ ...sliceOf(batch, types), start, end }]);
}

export function selectColumns(batch: Batch, types: readonly SqlType[], positions: readonly number[]): Batch {
  if (positions.length === types.length && positions.every((position, index) => position === index)) return batch;
  const select = <T>(items: readonly T[]): T[] => positions.map((position) => present(items[position], 'a column'));
  const slice = sliceOf(batch, types);
  return concatenate(select(types), [{ ...slice, columns: select(slice.columns) }]);
}
