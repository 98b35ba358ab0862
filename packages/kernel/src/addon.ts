// The native addon, as native/binding exports it. A type is given as its typeCode.
import { createRequire } from 'node:module';
import type { Column } from './chunk.ts';

/** The body of an Arrow record batch, and what its header must say. */
export interface PackedBatch {
  readonly rows: number;
  /** The length and null count of each array. */
  readonly nodes: readonly number[];
  /** The offset and length of each buffer. */
  readonly buffers: readonly number[];
  readonly body: Uint8Array;
}

export interface Slice {
  readonly columns: readonly Column[];
  readonly start: number;
  readonly end: number;
}

export interface SortKey {
  readonly position: number;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** The caller keeps it alive until its last step, or until the connection is disconnected. */
export interface NativeQuery {
  readonly sql: string;
  readonly inputs: readonly {
    readonly types: readonly number[];
    readonly chunks: readonly { readonly rows: number; readonly columns: readonly (Column | undefined)[] }[];
  }[];
  readonly output: readonly number[];
  readonly keys: readonly number[];
  readonly parts: readonly number[];
}

export interface Step {
  readonly batches: readonly (PackedBatch & { readonly part: number })[];
  readonly done: boolean;
}

export interface NativeConnection {
  start(query: NativeQuery): Promise<Step>;
  fetch(): Promise<Step>;
  interrupt(): void;
  disconnect(): Promise<void>;
  /** Blocks until its thread has ended. What is pending is never settled. */
  stop(): void;
}

export interface NativeDatabase {
  readonly brand: 'database';
}

interface Addon {
  open(settings: readonly { name: string; value: string }[]): Promise<NativeDatabase>;
  close(database: NativeDatabase): void;
  Connection: new (database: NativeDatabase) => NativeConnection;
  concatenate(types: readonly number[], slices: readonly Slice[]): PackedBatch;
  merge(
    types: readonly number[],
    slices: readonly Slice[],
    keys: readonly SortKey[],
  ): PackedBatch & { starts: number[] };
  map(descriptor: number, size: number): ArrayBuffer;
  unmap(buffer: ArrayBuffer): void;
}

let loaded: Addon | undefined;

/** Loaded at first use, because DuckDB is large and most commands never need it. */
export function addon(): Addon {
  if (loaded) return loaded;
  const load = createRequire(import.meta.url);
  // This brings in libduckdb.so, which the addon then finds by its soname.
  load('@duckdb/node-bindings');
  loaded = load('#addon') as Addon;
  return loaded;
}
