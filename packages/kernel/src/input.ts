import { BOOLEAN, JSONB, type SqlType } from '@colonnade/catalog';
import { type node, present } from '@colonnade/protocol';
import type { ColumnRange, Incoming, Merging, NativeInput, NativeSource, RowTest } from './addon.ts';
import type { Chunk } from './chunk.ts';
import { typeCode } from './native-types.ts';
import { PATH_CONTENTS, type PathReading } from './path-columns.ts';
import { type Cell, chunkOfValues } from './values.ts';

/** A position in the chunk, one value for every row, or a bigint: `countFrom` plus the row's position in the chunk. */
export type InputColumn =
  | number
  | { readonly constant: Cell }
  | { readonly countFrom: number }
  /** The values at a path of jsonb documents. */
  | { readonly from: InputColumn; readonly reading: PathReading };

export interface InputChunk {
  readonly chunk: Chunk;
  /** One for each of the input's types. */
  readonly columns: readonly InputColumn[];
  /**
   * The only rows to read, as runs in order: a start, the position after its end, the next start, and so on. Or else as
   * a bitmap, with a bit for each row.
   */
  readonly selection?: number[] | Uint32Array | undefined;
  /** By these the whole chunk may be left out, for a set of keys or for the leading rows. */
  readonly ranges?: readonly ColumnRange[] | undefined;
}

/** Its rows are read in order if there are at most 65,536, and otherwise in any order. */
export interface Input {
  readonly types: readonly SqlType[];
  readonly chunks: readonly InputChunk[];
  readonly tests?: readonly RowTest[];
  /** A row may be left out if another that is kept has its whole number in this column. */
  readonly distinctBy?: number | undefined;
  readonly merging?: Merging | undefined;
  readonly leading?: node.Leading | undefined;
  /** In place of chunks: the rows of an exchange, as a Receiver gives them. */
  readonly incoming?: Incoming | undefined;
}

export function nativeInput({ types, chunks, tests = [], distinctBy, merging, leading, incoming }: Input): NativeInput {
  const readers = types.map(sourceReader);
  return {
    // A table needs a column, so an input without any has one of NULLs.
    types: (types.length > 0 ? types : [BOOLEAN]).map(typeCode),
    tests,
    distinctBy,
    merging,
    leading,
    incoming,
    chunks: chunks.map(({ chunk, columns, selection, ranges }) => ({
      rows: chunk.rows,
      columns: readers.map((read, index) => read(chunk, present(columns[index], 'an input column'))),
      selection,
      ranges,
    })),
  };
}

function sourceReader(type: SqlType): (chunk: Chunk, column: InputColumn) => NativeSource {
  let last: { value: Cell; source: NativeSource } = { value: null, source: undefined };
  let readDocuments: ReturnType<typeof sourceReader> | undefined;
  return (chunk, column) => {
    if (typeof column === 'number') return present(chunk.columns[column], 'an input column');
    if ('countFrom' in column) return column.countFrom;
    if ('from' in column) {
      readDocuments ??= sourceReader(JSONB);
      const [from, { reading }] = [readDocuments(chunk, column.from), column];
      return from
        ? { from, ...('holds' in reading ? { ...reading, holds: PATH_CONTENTS.indexOf(reading.holds) } : reading) }
        : from;
    }
    const value = column.constant;
    if (value === null) return undefined;
    if (!Object.is(value, last.value)) last = { value, source: [present(chunkOfValues([type], [[value]]).columns[0])] };
    return last.source;
  };
}
