import type { SqlType } from '@colonnade/catalog';
import { native } from './addon.ts';
import type { Batch } from './arrow/messages.ts';
import { withHeader } from './batch.ts';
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
): (bytes: Uint8Array, last?: boolean) => ForeignRows {
  const read = native((addon) => addon.rowReader(format, types.map(typeCode), rounds));
  return (bytes, last = false) => {
    const { full, rest } = native(() => read(bytes, last));
    return { full: full.map(withHeader), rest };
  };
}
