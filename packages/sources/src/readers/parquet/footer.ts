// The metadata at the end of a Parquet file. The numbers are the ids of fields in parquet.thrift.
import type { OpenFile } from '../local/open-files.ts';
import { readStruct, type Struct, writeStruct } from './thrift.ts';

export const FILE = { schema: 2, rows: 3, rowGroups: 4, keyValues: 5, encryption: 8 };
export const ELEMENT = { type: 1, name: 4, children: 5, converted: 6, scale: 7, precision: 8, id: 9, logical: 10 };
export const ROW_GROUP = { columns: 1, bytes: 2, rows: 3, offset: 5, compressedBytes: 6 };
export const CHUNK = { file: 1, offset: 2, column: 3, pageIndexes: [4, 5, 6, 7] };
export const COLUMN = {
  type: 1,
  encodings: 2,
  path: 3,
  values: 5,
  bytes: 6,
  compressedBytes: 7,
  dataOffset: 9,
  indexOffset: 10,
  dictionaryOffset: 11,
  statistics: 12,
  bloomOffset: 14,
  bloomBytes: 15,
};

export const MAGIC = 'PAR1';

export interface Footer {
  readonly metadata: Struct;
  /** Where it starts in the file. */
  readonly start: number;
}

export function readFooter(file: OpenFile): Footer {
  if (file.size < 12 || !file.endsWith(MAGIC)) throw new Error('It has no end marker.');
  const length = file.read(file.size - 8, 4).readUInt32LE();
  const start = file.size - 8 - length;
  if (start < MAGIC.length) throw new Error('Its metadata is longer than the file.');
  return { metadata: readStruct(file.read(start, length)).struct, start };
}

export function writeFooter(metadata: Struct): Buffer {
  const bytes = writeStruct(metadata);
  return Buffer.concat([bytes, Buffer.from(Uint32Array.of(bytes.length).buffer), Buffer.from(MAGIC)]);
}

/** Each column's part of a row group. */
export function columnsOf(rowGroup: Struct): Struct[] {
  return rowGroup.structs(ROW_GROUP.columns).flatMap((chunk) => chunk.struct(CHUNK.column) ?? []);
}

/** For each column of the file, its element of the schema and then all those within it. */
export function elementsByColumn(metadata: Struct): Struct[][] {
  const columns: Struct[][] = [];
  let awaited = 0;
  for (const element of metadata.structs(FILE.schema).slice(1)) {
    if (awaited === 0) columns.push([]);
    else awaited--;
    columns.at(-1)?.push(element);
    awaited += element.number(ELEMENT.children) ?? 0;
  }
  return columns;
}
