import type { StoredTable } from '@colonnade/catalog';
import type { Chunk, Field } from '@colonnade/kernel';

export interface SizedChunk {
  readonly chunk: Chunk;
  readonly bytes: number;
}

/** Each field has the name of its column, and any type that can be read as that column's. */
export interface Rows {
  readonly fields: readonly Field[];
  readonly chunks: AsyncIterable<SizedChunk> | Iterable<SizedChunk>;
}

/** Each of the rows is a key, and takes away one row. */
export interface Removal {
  readonly kind: 'remove';
  readonly cause: 'delete' | 'update';
  readonly rows: Rows;
  /** The key is all of a row's values, and its NULLs match NULLs. */
  readonly whole: boolean;
  /** The key may be only a part of the publisher's, so it must not fit several rows. */
  readonly keyInDoubt?: boolean;
}

/** The new versions of the rows that the removals just before it took away. */
export interface Replacement {
  readonly kind: 'replace';
  readonly rows: Rows;
  /** The first so many fields are the row. */
  readonly width: number;
  /** The positions of the fields that have the key of its old version. */
  readonly origin: readonly number[];
  readonly whole: boolean;
  /** The rows have old versions, and nothing says which is whose. */
  readonly unpaired?: boolean;
  /** For a field that some rows leave out, the position of another that is true where the old value stands. */
  readonly unchanged: ReadonlyMap<number, number>;
}

export type KeyedChange<Table = StoredTable> = { readonly table: Table } & (
  | { readonly kind: 'truncate' }
  | { readonly kind: 'insert'; readonly rows: Rows }
  | Removal
  | Replacement
);
