import type { SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { type Column, native } from './addon.ts';
import { type Batch, BatchReader, invalidArrow, readBatchMessage } from './arrow/messages.ts';
import { isText, plainWidth } from './native-types.ts';

const WIDEST_CODE = 2;

export function isNullAt({ nulls, buffers }: Column, row: number): boolean {
  return nulls > 0 && ((buffers[0]?.[row >> 3] ?? 0) & (1 << (row & 7))) === 0;
}

/** How a segment holds a column: integers and decimals may be narrower than their type, and text may be codes. */
export interface Encoding {
  readonly width: number;
  readonly dictionary: boolean;
}

/** Arrow arrays that a query can scan in place. */
export class Chunk {
  readonly rows: number;
  readonly columns: readonly Column[];

  constructor(rows: number, columns: readonly Column[]) {
    this.rows = rows;
    this.columns = columns;
  }
}

/** For a batch that a kernel made. Any other goes through ArrowImporter. */
export function chunkOf(batch: Batch, types: readonly SqlType[]): Chunk {
  return readChunk(batch, types, readColumn);
}

/** For a batch of an exchange, which may be shrunk: see native/columns/shrink.h. */
export function receivedChunk(batch: Batch, types: readonly SqlType[]): Chunk {
  return readChunk(batch, types, readShrunk);
}

function readShrunk(reader: BatchReader, type: SqlType): Column {
  if (plainWidth(type) === 0 && !isText(type)) return readColumn(reader, type);
  const { rows, nulls } = reader.nextNode();
  const buffers = reader.nextBuffers(2);
  const width = present(buffers[1]).length / rows;
  if (!isText(type)) return { rows, nulls, width: rows > 0 ? width : plainWidth(type), buffers };
  if (width <= WIDEST_CODE) return { rows, nulls, width, buffers, child: readColumn(reader, type) };
  return { rows, nulls, width: 0, buffers: [...buffers, ...reader.nextBuffers(1)] };
}

function readChunk(batch: Batch, types: readonly SqlType[], read: typeof readShrunk): Chunk {
  const reader = new BatchReader(readBatchMessage(batch.header).batch, batch.body);
  const columns = types.map((type) => read(reader, type));
  if (!reader.finished || columns.some(({ rows }) => rows !== reader.rows)) {
    throw invalidArrow('a batch does not have the expected columns');
  }
  return new Chunk(reader.rows, columns);
}

export function readColumn(reader: BatchReader, type: SqlType, width = plainWidth(type)): Column {
  const { rows, nulls } = reader.nextNode();
  const hasStrings = width === 0 && type.kind !== 'boolean' && type.kind !== 'array';
  const buffers = reader.nextBuffers(hasStrings ? 3 : 2);
  const child = type.kind === 'array' ? readColumn(reader, type.element) : undefined;
  const compressed = reader.compressed ? native((addon) => addon.newExpandedKey()) : undefined;
  return { rows, nulls, width, buffers, compressed, child };
}
