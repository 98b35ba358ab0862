// One value out of a plain column, as `chunkOfValues` would put it back.
import { descriptionOf, physicalOf, type SqlType, type Value } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Column } from './addon.ts';
import { isNullAt } from './chunk.ts';
import { type Cell, numericText } from './values.ts';

const viewOf = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);

export function cellAt(column: Column, type: SqlType, row: number): Cell {
  if (type.kind !== 'array' || isNullAt(column, row)) return valueAt(column, type, row);
  const [start, end] = spanAt(column, row);
  return Array.from({ length: end - start }, (_, at) => valueAt(present(column.child), type.element, start + at));
}

function spanAt({ buffers }: Column, row: number): [number, number] {
  const offsets = viewOf(present(buffers[1]));
  return [offsets.readInt32LE(4 * row), offsets.readInt32LE(4 * row + 4)];
}

function valueAt(column: Column, type: SqlType, row: number): Value {
  if (isNullAt(column, row)) return null;
  const { width, buffers } = column;
  const [bytes, at] = [viewOf(present(buffers[1])), row * width];
  const wide = (): bigint => (bytes.readBigInt64LE(at + 8) << 64n) | bytes.readBigUInt64LE(at);
  switch (descriptionOf(type).physical) {
    case 'text':
      return viewOf(present(buffers[2])).toString('utf8', ...spanAt(column, row));
    case 'bytes':
      return viewOf(present(buffers[2])).toString('hex', ...spanAt(column, row));
    case 'boolean':
      return (bytes.readUInt8(row >> 3) & (1 << (row & 7))) !== 0;
    case 'smallint':
    case 'integer':
    case 'date':
      return BigInt(bytes.readIntLE(at, width));
    case 'bigint':
    case 'time':
    case 'timestamp':
    case 'timestamptz':
      return bytes.readBigInt64LE(at);
    case 'real':
      return bytes.readFloatLE(at);
    case 'double':
      return bytes.readDoubleLE(at);
    case 'decimal':
      return wide();
    case 'numeric':
      return numericText(wide());
    default:
      if (type.kind === 'uuid')
        return bytes.toString('hex', at, at + width).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
      if (physicalOf(type).value === 'hex') return bytes.toString('hex', at, at + width);
      return `${bytes.readInt32LE(at)} ${bytes.readInt32LE(at + 4)} ${bytes.readBigInt64LE(at + 8) / 1000n}`;
  }
}
