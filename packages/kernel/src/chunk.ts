import type { SqlType } from '@colonnade/catalog';
import { type Column, native } from './addon.ts';
import { type Batch, BatchReader, invalidArrow, readBatchMessage } from './arrow/messages.ts';
import { plainWidth } from './native-types.ts';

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
  const reader = new BatchReader(readBatchMessage(batch.header).batch, batch.body);
  const columns = types.map((type) => readColumn(reader, type));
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
