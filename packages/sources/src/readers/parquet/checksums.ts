// The CRC-32 of each page, which DuckDB neither writes nor checks.
import { crc32 } from 'node:zlib';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { OpenFile } from '../local/open-files.ts';
import { CHUNK, COLUMN, columnsOf, FILE, MAGIC, ROW_GROUP, readFooter, writeFooter } from './footer.ts';
import { readStruct, type Struct, writeStruct } from './thrift.ts';

const PAGE = { type: 1, compressedBytes: 3, crc: 4 };
const DICTIONARY_PAGE = 2;
/** Holds the fields of a page's header up to its checksum. */
const HEAD_BYTES = 32;

export function startOf(column: Struct): number {
  const data = column.number(COLUMN.dataOffset) ?? 0;
  // Some writers give 0 for no dictionary.
  return Math.min(column.number(COLUMN.dictionaryOffset) || data, data);
}

function* pagesOf(file: OpenFile, column: Struct): Generator<{ header: Struct; body: Buffer }> {
  let rest = file.read(startOf(column), Math.min(column.number(COLUMN.compressedBytes) ?? 0, file.size));
  while (rest.length > 0) {
    const { struct: header, length } = readStruct(rest);
    const end = length + Math.max(header.number(PAGE.compressedBytes) ?? 0, 0);
    yield { header, body: rest.subarray(length, end) };
    rest = rest.subarray(end);
  }
}

export function verifyChecksums(file: OpenFile, metadata: Struct, firstRowGroup = 0): void {
  for (const [index, rowGroup] of metadata.structs(FILE.rowGroups).entries()) {
    for (const column of columnsOf(rowGroup).filter((each) => each.number(COLUMN.values))) {
      // A writer gives a checksum to all its pages or to none.
      if (!readStruct(file.read(startOf(column), HEAD_BYTES), PAGE.crc).struct.fields.has(PAGE.crc)) continue;
      for (const { header, body } of pagesOf(file, column)) {
        const crc = header.number(PAGE.crc);
        if (crc === undefined || crc === (crc32(body) | 0)) continue;
        const name = column.items(COLUMN.path).map((part) => Buffer.from(part as Uint8Array));
        const place = `column "${name.join('.')}" in row group ${firstRowGroup + index + 1}`;
        throw new ColonnadeError('XX001', `${file.name} is damaged: a page of ${place} does not match its checksum`);
      }
    }
  }
}

/** The same file with a checksum in each page's header, and its offsets moved to suit. */
export function* withChecksums(file: OpenFile): Generator<Uint8Array> {
  const { metadata } = readFooter(file);
  const rowGroups = metadata.structs(FILE.rowGroups);
  const add = (struct: Struct, ids: readonly number[], bytes: number): void => {
    for (const id of ids) if (struct.fields.has(id)) struct.setNumber(id, present(struct.number(id)) + bytes);
  };
  let offset = MAGIC.length;
  yield Buffer.from(MAGIC);
  for (const rowGroup of rowGroups) {
    if (rowGroup.fields.has(ROW_GROUP.offset)) rowGroup.setNumber(ROW_GROUP.offset, offset);
    for (const chunk of rowGroup.structs(ROW_GROUP.columns)) {
      const column = present(chunk.struct(CHUNK.column));
      const start = offset;
      let data: number | undefined;
      for (const { header, body } of pagesOf(file, column)) {
        if (header.number(PAGE.type) !== DICTIONARY_PAGE) data ??= offset;
        header.setNumber(PAGE.crc, crc32(body) | 0);
        const page = Buffer.concat([writeStruct(header), body]);
        offset += page.length;
        yield page;
      }
      const grown = offset - start - present(column.number(COLUMN.compressedBytes));
      if (column.fields.has(COLUMN.dictionaryOffset)) column.setNumber(COLUMN.dictionaryOffset, start);
      column.setNumber(COLUMN.dataOffset, data ?? start);
      add(column, [COLUMN.bytes, COLUMN.compressedBytes], grown);
      add(rowGroup, [ROW_GROUP.bytes, ROW_GROUP.compressedBytes], grown);
      chunk.setNumber(CHUNK.offset, 0);
      chunk.delete(...CHUNK.pageIndexes);
    }
  }
  for (const column of rowGroups.flatMap(columnsOf).filter(({ fields }) => fields.has(COLUMN.bloomOffset))) {
    const filter = file.read(present(column.number(COLUMN.bloomOffset)), present(column.number(COLUMN.bloomBytes)));
    column.setNumber(COLUMN.bloomOffset, offset);
    offset += filter.length;
    yield filter;
  }
  yield writeFooter(metadata);
}
