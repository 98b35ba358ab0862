import { rowIn, type SqlType, TEXT } from '@colonnade/catalog';
import { native } from './addon.ts';
import type { Batch } from './arrow/messages.ts';
import { withHeader } from './batch.ts';
import { codecBits, rowTextBits } from './codecs.ts';
import { typeCode } from './native-types.ts';

export interface ForeignRows {
  /** The batches that these bytes have filled or ended. */
  readonly full: readonly Batch[];
  /** Given once the rows have ended: the bytes that came after them. */
  readonly rest: Uint8Array | undefined;
}

/**
 * Reads the messages of PostgreSQL's binary COPY, its bare data, or ClickHouse's RowBinary, in pieces that are cut
 * anywhere. With `rounds`, the fraction of a `numeric` that has too many digits is rounded, and without, it is an error.
 */
export function foreignRowReader(
  format: 'postgres' | 'copy' | 'clickhouse',
  types: readonly SqlType[],
  rounds = false,
  /** The types that the values were written as, where one with a codec is to be read as its text. */
  written: readonly SqlType[] = [],
): (bytes: Uint8Array, last?: boolean) => ForeignRows {
  const codes = types.map((type, at) => {
    // A server is asked for the text of the types that its own catalog defines.
    const row = format === 'postgres' ? rowIn(type) : undefined;
    return typeCode(type) + (row ? rowTextBits(row) - codecBits(row) : codecBits(written[at] ?? TEXT));
  });
  const read = native((addon) => addon.rowReader(format, codes, rounds));
  return (bytes, last = false) => {
    const { full, rest } = native(() => read(bytes, last));
    return { full: full.map(withHeader), rest };
  };
}
