// The keys of a few rows that are at hand, read and hashed without a query.
import type { SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { type Column, native } from './addon.ts';
import { isNullAt } from './chunk.ts';
import { typeCode } from './native-types.ts';
import { textsOf } from './values.ts';

/** Texts that the type reads, and that are the same just if the values are equal. Few types have such, and others give nothing. */
export function keyTextsOf(column: Column, type: SqlType): (string | null)[] | undefined {
  if (type.kind === 'array' || type.domain || type.collation) return undefined;
  if (type.kind === 'text' || type.kind === 'varchar') return textsOf(column);
  if (!['smallint', 'integer', 'bigint', 'uuid'].includes(type.kind)) return undefined;
  const { rows, width, buffers } = column;
  const { buffer, byteOffset, length } = present(buffers[1]);
  const bytes = Buffer.from(buffer, byteOffset, length);
  const textAt = (at: number): string => {
    if (type.kind === 'uuid') return bytes.toString('hex', at, at + width);
    return String(width === 8 ? bytes.readBigInt64LE(at) : bytes.readIntLE(at, width));
  };
  return Array.from({ length: rows }, (_, row) => (isNullAt(column, row) ? null : textAt(row * width)));
}

/** The 64 bits of each row's slot hash. */
export function hashColumns(types: readonly SqlType[], columns: readonly Column[], rows: number): bigint[] {
  return native((addon) => addon.hashKeys(types.map(typeCode), columns, rows));
}
