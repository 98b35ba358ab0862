// Values in and out of chunks, for the few rows that TypeScript itself makes or reads.
import type { SqlType, Value } from '@colonnade/catalog';
import { present, unsupported } from '@colonnade/protocol';
import { Chunk, type Column } from './chunk.ts';
import { isText, plainWidth } from './native-types.ts';

export function chunkOfValues(types: readonly SqlType[], rows: readonly (readonly Value[])[]): Chunk {
  const columns = types.map((type, position): Column => {
    const values = rows.map((row) => row[position] ?? null);
    const buffers = [bitmap(values.map((value) => value !== null)), ...valueBuffers(type, values)];
    const nulls = values.filter((value) => value === null).length;
    return { rows: rows.length, nulls, width: plainWidth(type), buffers };
  });
  return new Chunk(rows.length, columns);
}

/** The values of a plain text column that has no NULL. */
export function textsOf({ rows, buffers }: Column): string[] {
  const [offsets, bytes] = [Buffer.from(present(buffers[1])), Buffer.from(present(buffers[2]))];
  const offset = (row: number): number => offsets.readInt32LE(4 * row);
  return Array.from({ length: rows }, (_, row) => bytes.toString('utf8', offset(row), offset(row + 1)));
}

function valueBuffers(type: SqlType, values: readonly Value[]): Uint8Array[] {
  if (isText(type)) return stringBuffers(values.map((value) => Buffer.from(String(value ?? ''))));
  switch (type.kind) {
    case 'boolean':
      return [bitmap(values.map(Boolean))];
    case 'smallint':
      return [bytesOf(Int16Array.from(values, Number))];
    case 'integer':
    case 'date':
      return [bytesOf(Int32Array.from(values, Number))];
    case 'bigint':
    case 'time':
    case 'timestamp':
    case 'timestamptz':
      return [bytesOf(BigInt64Array.from(values, (value) => BigInt(value ?? 0)))];
    case 'real':
      return [bytesOf(Float32Array.from(values, Number))];
    case 'double':
      return [bytesOf(Float64Array.from(values, Number))];
    default:
      throw unsupported(`a list of ${type.kind} values`);
  }
}

function stringBuffers(strings: readonly Buffer[]): Uint8Array[] {
  let end = 0;
  const offsets = new Int32Array(strings.length + 1);
  for (const [index, string] of strings.entries()) {
    end += string.length;
    offsets[index + 1] = end;
  }
  return [bytesOf(offsets), Buffer.concat(strings)];
}

function bitmap(bits: readonly boolean[]): Uint8Array {
  return Uint8Array.from({ length: Math.ceil(bits.length / 8) }, (_, index) =>
    bits.slice(8 * index, 8 * index + 8).reduce((byte, bit, place) => byte | (Number(bit) << place), 0),
  );
}

function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer);
}
