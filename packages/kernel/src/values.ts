// Values in and out of chunks, for the few rows that TypeScript itself makes or reads.

import { isAscii } from 'node:buffer';
import { descriptionOf, physicalOf, type SqlType, type Value } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Column } from './addon.ts';
import type { Batch } from './arrow/messages.ts';
import { concatenate } from './batch.ts';
import { Chunk, chunkOf, isNullAt } from './chunk.ts';
import { plainWidth } from './native-types.ts';

/** A list stands for an array. */
export type Cell = Value | readonly Value[];

export function chunkOfValues(types: readonly SqlType[], rows: readonly (readonly Cell[])[]): Chunk {
  const cellsAt = (position: number): Cell[] => rows.map((row) => row[position] ?? null);
  return new Chunk(
    rows.length,
    types.map((type, position) => columnOf(type, cellsAt(position))),
  );
}

export function batchOfValues(types: readonly SqlType[], rows: readonly (readonly Cell[])[]): Batch {
  return concatenate(types, [{ columns: chunkOfValues(types, rows).columns, start: 0, end: rows.length }]);
}

/** As `batchOfValues`, from values column by column. */
export function batchOfColumns(types: readonly SqlType[], cells: readonly (readonly Cell[])[]): Batch {
  const columns = types.map((type, position) => columnOf(type, present(cells[position])));
  return concatenate(types, [{ columns, start: 0, end: cells[0]?.length ?? 0 }]);
}

function columnOf(type: SqlType, cells: readonly Cell[]): Column {
  let nulls = 0;
  for (const cell of cells) if (cell === null) nulls++;
  const validity =
    nulls > 0 ? bitmap(cells.map((cell) => cell !== null)) : new Uint8Array(Math.ceil(cells.length / 8)).fill(0xff);
  const shape = { rows: cells.length, nulls, width: plainWidth(type) };
  if (type.kind !== 'array') return { ...shape, buffers: [validity, ...valueBuffers(type, cells as Value[])] };
  const lists = cells.map((cell) => (cell ?? []) as readonly Value[]);
  return { ...shape, buffers: [validity, offsetsOf(lists)], child: columnOf(type.element, lists.flat()) };
}

/** The values of a column of integers that has no NULL and none beyond 2^53. */
export function integersOf(batch: Batch, types: readonly SqlType[], position: number): Float64Array {
  const { rows, width, buffers } = present(chunkOf(batch, types).columns[position], 'a column');
  const { buffer } = new Uint8Array(present(buffers[1]).subarray(0, rows * width));
  if (width < 8) return new Float64Array(width === 4 ? new Int32Array(buffer) : new Int16Array(buffer));
  const [halves, values] = [new Int32Array(buffer), new Float64Array(rows)];
  for (let row = 0; row < rows; row++)
    values[row] = (halves[2 * row + 1] as number) * 2 ** 32 + ((halves[2 * row] as number) >>> 0);
  return values;
}

/** The values of a plain text column. */
export function textsOf(column: Column): (string | null)[] {
  const { rows, buffers } = column;
  const [, offsets, data] = buffers as [Uint8Array, Uint8Array, Uint8Array];
  const ends = new DataView(offsets.buffer, offsets.byteOffset, offsets.length);
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  // Where every character is one byte, cutting one string is far quicker than decoding many.
  const whole = isAscii(bytes) ? bytes.toString('latin1') : undefined;
  const texts = new Array<string | null>(rows);
  for (let row = 0; row < rows; row++) {
    const start = ends.getInt32(4 * row, true);
    const end = ends.getInt32(4 * row + 4, true);
    texts[row] = isNullAt(column, row) ? null : (whole?.slice(start, end) ?? bytes.toString('utf8', start, end));
  }
  return texts;
}

function valueBuffers(type: SqlType, values: readonly Value[]): Uint8Array[] {
  switch (descriptionOf(type).physical) {
    case 'text':
      return stringBuffers(values, 'utf8');
    case 'boolean':
      return [bitmap(values.map(Boolean))];
    case 'smallint':
      return [bytesOf(new Int16Array(values.map(Number)))];
    case 'integer':
    case 'date':
      return [bytesOf(new Int32Array(values.map(Number)))];
    case 'bigint':
    case 'time':
    case 'timestamp':
    case 'timestamptz':
      return [wideIntegers(values, 1)];
    case 'real':
      return [bytesOf(new Float32Array(values.map(Number)))];
    case 'double':
      return [bytesOf(new Float64Array(values.map(Number)))];
    case 'decimal':
      return [wideIntegers(values, 2)];
    case 'numeric':
      return [
        wideIntegers(
          values.map((value) => numericBits(String(value ?? 0))),
          2,
        ),
      ];
    case 'bytes':
      return stringBuffers(values, 'hex');
    default: {
      const bytes = Buffer.alloc(plainWidth(type) * values.length);
      for (const [row, value] of values.entries()) {
        if (value !== null) writeWide(bytes.subarray(row * plainWidth(type)), type, value);
      }
      return [bytes];
    }
  }
}

/** Each takes `size` words of 64 bits. A number is written as it is, since making a bigint costs more than all the rest. */
function wideIntegers(values: readonly Value[], size: 1 | 2): Uint8Array {
  const words = new BigInt64Array(size * values.length);
  const halves = new Int32Array(words.buffer);
  for (let row = 0, at = 0; row < values.length; row++, at += size) {
    const value = values[row] ?? 0;
    if (typeof value === 'number' && Number.isSafeInteger(value)) {
      halves[2 * at] = value;
      halves[2 * at + 1] = Math.floor(value / 2 ** 32);
      if (size === 2 && value < 0) words[at + 1] = -1n;
    } else {
      words[at] = BigInt(value);
      if (size === 2) words[at + 1] = BigInt(value) >> 64n;
    }
  }
  return bytesOf(words);
}

function writeWide(target: Buffer, type: SqlType, value: NonNullable<Value>): void {
  if (physicalOf(type).value === 'hex') return void target.write(String(value).replaceAll('-', ''), 'hex');
  const [months = 0n, days = 0n, microseconds = 0n] = String(value).split(' ').map(BigInt);
  const nanoseconds = microseconds * 1000n;
  if (BigInt.asIntN(64, nanoseconds) !== nanoseconds) throw new ColonnadeError('22008', 'interval out of range');
  target.writeInt32LE(Number(months));
  target.writeInt32LE(Number(days), 4);
  target.writeBigInt64LE(nanoseconds, 8);
}

function stringBuffers(values: readonly Value[], encoding: 'utf8' | 'hex'): Uint8Array[] {
  const strings = values.map((value) => (typeof value === 'string' ? value : String(value ?? '')));
  const joined = strings.join('');
  // Where every character is one byte, one string is far quicker to encode than many.
  if (encoding === 'utf8' && Buffer.byteLength(joined) === joined.length)
    return [offsetsOf(strings), Buffer.from(joined, 'latin1')];
  const sizes = strings.map((text) => ({ length: Buffer.byteLength(text, encoding) }));
  const bytes = Buffer.alloc(sizes.reduce((sum, { length }) => sum + length, 0));
  strings.reduce((at, text) => at + bytes.write(text, at, encoding), 0);
  return [offsetsOf(sizes), bytes];
}

function offsetsOf(items: readonly { readonly length: number }[]): Uint8Array {
  let end = 0;
  const offsets = new Int32Array(items.length + 1);
  items.forEach((item, index) => {
    end += item.length;
    offsets[index + 1] = end;
  });
  return bytesOf(offsets);
}

function bitmap(bits: readonly boolean[]): Uint8Array {
  const bytes = new Uint8Array(Math.ceil(bits.length / 8));
  bits.forEach((bit, index) => {
    if (bit) bytes[index >> 3] = (bytes[index >> 3] as number) | (1 << (index & 7));
  });
  return bytes;
}

function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer);
}

const NUMERIC_INFINITY = (16_383n << 113n) | (10n ** 34n);

/** See docs/formats.md. */
function numericBits(text: string): bigint {
  if (text.startsWith('-')) return -numericBits(text.slice(1));
  if (text === 'Infinity' || text === 'NaN') return NUMERIC_INFINITY + (text === 'NaN' ? 1n : 0n);
  const [whole = '', fraction = ''] = text.split('.');
  const digits = (whole + fraction).replace(/^0+/, '');
  const exponent = digits.length - fraction.length - 34;
  return digits === '' ? 0n : (BigInt(exponent + 6176) << 113n) | BigInt(digits.padEnd(34, '0').slice(0, 34));
}

export function numericText(bits: bigint): string {
  if (bits < 0n) return `-${numericText(-bits)}`;
  if (bits === 0n) return '0';
  if (bits >= NUMERIC_INFINITY) return bits === NUMERIC_INFINITY ? 'Infinity' : 'NaN';
  const [digits, exponent] = [String(BigInt.asUintN(113, bits)), Number(bits >> 113n) - 6176];
  if (exponent >= 0) return digits + '0'.repeat(exponent);
  const padded = digits.padStart(1 - exponent, '0');
  const fraction = padded.slice(exponent).replace(/0+$/, '');
  return padded.slice(0, exponent) + (fraction && `.${fraction}`);
}
