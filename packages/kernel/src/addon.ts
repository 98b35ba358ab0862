// The native addon, as native/binding exports it. A type is given as its typeCode.
import { createRequire } from 'node:module';
import type { KernelFunction } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';
import { kernelError } from './duckdb/errors.ts';
import type { Handle, NativeExchange } from './exchange/native.ts';
import type { EncodedPath } from './path-columns.ts';
import type { CopyFormat } from './postgres/copy-format.ts';

/** The body of an Arrow record batch, and what its header must say. */
export interface PackedBatch {
  readonly rows: number;
  /** The length and null count of each array. */
  readonly nodes: readonly number[];
  /** The offset and length of each buffer. */
  readonly buffers: readonly number[];
  readonly body: Uint8Array;
  /** Each buffer by itself, with zstd. */
  readonly compressed?: boolean;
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

/** An array, an array whose one value is every row's, the number that a bigint counts from, a path's values, or NULLs. */
export type NativeSource = Column | readonly [Column] | number | NativePath | undefined;

type NativePath = { readonly from: NativeSource; readonly takes: string } & (
  | { readonly keys: readonly string[] }
  | { readonly holds: number }
);

/** What the value in a column must be for a row to be read. NULL passes no test. Those that may fail come last, in order. */
export type RowTest = { readonly column: number; readonly mayFail?: boolean } & (
  | { readonly low: bigint; readonly high: bigint; readonly numbers?: readonly bigint[] }
  | { readonly words: readonly string[] }
  /** A row may be left out unless a join gave its value to `colonnade_key(value, keySet)` before it was probed. */
  | { readonly keySet: number }
);

/**
 * Rows that agree in the columns `keys`, and in which of `sums` are NULL, may be given as one that has their totals.
 * Keys are text or whole numbers, and sums are integers or decimals of up to 18 digits.
 */
export interface Merging {
  readonly keys: readonly number[];
  readonly sums: readonly number[];
}

/** No whole number of the column is outside these. */
export interface ColumnRange {
  readonly column: number;
  readonly low: bigint;
  readonly high: bigint;
}

export interface Incoming {
  readonly inbox: Handle<'inbox'>;
  readonly fragment: number;
}

export interface NativeInput {
  readonly incoming: Incoming | undefined;
  readonly types: readonly number[];
  readonly tests: readonly RowTest[];
  readonly distinctBy: number | undefined;
  readonly merging: Merging | undefined;
  readonly leading: node.Leading | undefined;
  readonly chunks: readonly {
    readonly rows: number;
    readonly columns: readonly NativeSource[];
    readonly selection: readonly number[] | Uint32Array | undefined;
    readonly ranges: readonly ColumnRange[] | undefined;
  }[];
}

/** The caller keeps it alive until its last step, or until the connection is disconnected. */
export interface NativeQuery {
  readonly sql: string;
  readonly inputs: readonly NativeInput[];
  readonly output: readonly number[];
  readonly keys: readonly number[];
  readonly parts: readonly number[];
  readonly sender?: Handle<'sender'> | undefined;
}

export interface Step {
  readonly batches: readonly (PackedBatch & { readonly part: number })[];
  readonly done: boolean;
}

export interface NativeConnection {
  start(query: NativeQuery): Promise<Step>;
  fetch(): Promise<Step>;
  profile(): Promise<string>;
  interrupt(): void;
  /** The system's id of its thread. */
  thread(): number;
  /** The bytes that all the database's queries hold. */
  memoryUsed(): number;
  disconnect(): Promise<void>;
  /** Ends its thread, once it has disconnected. */
  retire(): Promise<void>;
  /** Blocks until its thread has ended. What is pending is never settled. */
  stop(): void;
}

export interface NativeDatabase {
  readonly brand: 'database';
}

/** An Arrow array from outside: see native/import/import.h. */
export interface ForeignArray {
  readonly format: number;
  readonly width: number;
  readonly unit: number;
  readonly rows: number;
  readonly nulls: number;
  readonly buffers: readonly Uint8Array[];
  readonly elements?: ForeignArray | undefined;
  readonly dictionary?: Column | undefined;
  readonly mayBeShaped: boolean;
}

export interface EncodedColumn {
  /** The bytes of each value or dictionary code. */
  readonly width: number;
  readonly dictionary?: PackedBatch;
  readonly nulls: number;
  /** For each batch, its least and greatest value as text (docs/formats.md), or neither. */
  readonly ranges: readonly (readonly string[])[];
  /** Of the finite numbers, dates and times. If there is none, `min` is above `max`. */
  readonly min: number;
  readonly max: number;
  /** HyperLogLog's. */
  readonly registers: Uint8Array;
  /** The hash slots that many of its values have, each with about how many. */
  readonly common: readonly (readonly [slot: number, rows: number])[];
}

export interface EncodedBatches {
  readonly columns: readonly EncodedColumn[];
  readonly batches: readonly PackedBatch[];
  /** One for each of the last columns, which follow those that were given. */
  readonly paths: readonly EncodedPath[];
  /** Of the batches' bodies, before any compression. */
  readonly expandedBytes: number;
}

interface Addon {
  readonly exchange: NativeExchange<PackedBatch>;
  open(settings: readonly { name: string; value: string }[]): Promise<NativeDatabase>;
  close(database: NativeDatabase): void;
  /** Gives the C library's free pages back to the system. */
  trim(): Promise<void>;
  Connection: new (database: NativeDatabase) => NativeConnection;
  findFunction(name: string, types: readonly string[]): KernelFunction | undefined;
  hashKeys(types: readonly number[], columns: readonly Column[], rows: number): bigint[];
  pick(input: NativeInput, positions: readonly number[]): PackedBatch | undefined;
  concatenate(types: readonly number[], slices: readonly Slice[]): PackedBatch;
  merge(
    types: readonly number[],
    slices: readonly Slice[],
    keys: readonly SortKey[],
  ): PackedBatch & { starts: number[] };
  splice(
    splice: Record<'types' | 'givenAt' | 'computedAt' | 'keys' | 'parts', readonly number[]> &
      Record<'given' | 'computed', readonly Slice[]>,
  ): Promise<(PackedBatch & { part: number })[]>;
  importBatch(types: readonly number[], arrays: readonly ForeignArray[], rows: number): PackedBatch;
  usableInPlace(type: number, array: ForeignArray, rows: number): boolean;
  encode(
    types: readonly number[],
    slices: readonly Slice[],
    compression: number,
    documents: readonly number[],
  ): Promise<EncodedBatches & { compressed: boolean }>;
  newExpandedKey(): number;
  expandedBytes(): number;
  limitExpanded(bytes: number): void;
  forgetExpanded(keys: readonly number[]): void;
  sort(type: number, arrays: readonly Column[]): Promise<Uint32Array>;
  find(
    type: number,
    arrays: readonly Column[],
    sorted: Uint32Array,
    ends: readonly Column[],
    limit: number,
  ): Uint32Array | undefined;
  encodeRows(
    columns: readonly { type: number; numeric: boolean; binary: boolean; elementOid: number; values: Column }[],
    start: number,
    end: number,
    timeZone: string,
    copy: CopyFormat | undefined,
    spare: Uint8Array,
  ): Uint8Array;
  codecNumber(specification: string): number;
  textOfBinary(type: number, binary: Uint8Array): string;
  copyReader(
    format: CopyFormat,
    names: readonly string[],
    header: boolean,
  ): (bytes: Uint8Array, last: boolean) => PackedBatch;
  rowReader(
    format: 'postgres' | 'copy' | 'clickhouse',
    types: readonly number[],
    rounds: boolean,
  ): (bytes: Uint8Array, last: boolean) => { full: PackedBatch[]; rest?: Uint8Array };
  map(descriptor: number, size: number): ArrayBuffer;
  unmap(buffer: ArrayBuffer): void;
  isLost(buffer: ArrayBuffer): boolean;
  sumBlocks(buffer: ArrayBuffer): Promise<Uint32Array>;
  blocksMatch(buffer: ArrayBuffer, sums: Uint32Array, all: boolean): Promise<boolean>;
  exitWithin(milliseconds: number, status: number): void;
}

let loaded: Addon | undefined;

/** Loaded at first use, because DuckDB is large and most commands never need it. */
function addon(): Addon {
  if (loaded) return loaded;
  const load = createRequire(import.meta.url);
  // This brings in libduckdb.so, which the addon then finds by its soname.
  load('@duckdb/node-bindings');
  loaded = load('#addon') as Addon;
  return loaded;
}

/** Calls the addon, with its errors as PostgreSQL would report them. */
export function native<T>(call: (addon: Addon) => T): T {
  const exports = addon();
  const fail = (error: unknown): never => {
    throw kernelError(error);
  };
  try {
    const result = call(exports);
    return result instanceof Promise ? (result.catch(fail) as T) : result;
  } catch (error) {
    return fail(error);
  }
}

/** One Arrow array. */
export interface Column {
  readonly rows: number;
  readonly nulls: number;
  /** The bytes of each value or dictionary code; 0 for bits, strings and lists. */
  readonly width: number;
  readonly buffers: readonly Uint8Array[];
  /** If its buffers are as a compressed batch has them, its key in the cache of expanded arrays. */
  readonly compressed?: number | undefined;
  /** A list's elements, or the dictionary that the codes refer to. */
  readonly child?: Column | undefined;
}
