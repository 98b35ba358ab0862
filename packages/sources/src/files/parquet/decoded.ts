// To decode Parquet is most of the work of a query over it. So columns that are read again are kept in memory, decoded.
import { BIGINT, type SqlType } from '@colonnade/catalog';
import { Chunk, type Column, chunkOf, concatenate, type Input, type Kernel } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { rowTestsOf } from '@colonnade/storage';
import { LRUCache } from 'lru-cache';
import pMap from 'p-map';
import type { Share } from '../../splits.ts';
import { ROW_NUMBER } from './footers.ts';
import { pieceQuery, type SelectedPiece } from './piece-query.ts';

/** Each piece takes a query to decode, so many small ones are left as they are. */
const [FEW_PIECES, LEAST_MEAN_ROWS] = [64, 16_384];
const PIECES_AT_ONCE = 4;
/** What a column takes beyond its values. */
const OVERHEAD_BYTES = 1024;
const REMEMBERED_MS = 600_000;

interface Decoded {
  readonly column: Column;
  readonly bytes: number;
}

/** A piece, and for each of a share's columns its key here, and its values once they are at hand. */
interface Wanted {
  readonly piece: SelectedPiece;
  readonly keys: readonly string[];
  readonly columns: (Decoded | undefined)[];
}

export class DecodedColumns {
  readonly #kernel: Kernel;
  readonly #kept = new LRUCache<string, Decoded>({
    maxSize: Number.MAX_SAFE_INTEGER,
    sizeCalculation: ({ bytes }) => bytes,
  });
  /** Those that are not kept: each has been read once, or could not be decoded. */
  readonly #seen = new LRUCache<string, 'read' | 'refused'>({ max: 50_000, ttl: REMEMBERED_MS });
  #limit = 0;
  #positions = new BigInt64Array();

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  /** It keeps nothing until this is called. Gives the bytes that it then has. */
  limitTo(bytes: number): number {
    this.#limit = bytes;
    while (this.#kept.calculatedSize > bytes) this.#kept.pop();
    return this.#kept.calculatedSize;
  }

  /** The rows of pieces that have been fetched and checked. Undefined if they are better read from their files. */
  async input(pieces: readonly SelectedPiece[], share: Share, signal: AbortSignal): Promise<Input | undefined> {
    const rows = pieces.reduce((sum, { rowGroup }) => sum + rowGroup.rows, 0);
    if (pieces.length > FEW_PIECES && rows < pieces.length * LEAST_MEAN_ROWS) return undefined;
    const wanted = pieces.map((piece): Wanted => {
      const keys = keysOf(piece, share);
      return { piece, keys, columns: keys.map((key) => this.#kept.get(key)) };
    });
    const missing = wanted.flatMap(({ keys, columns }) => keys.filter((_, at) => !columns[at]));
    if (!missing.every((key) => this.#seen.get(key) === 'read')) {
      for (const key of missing) if (!this.#seen.has(key)) this.#seen.set(key, 'read');
      return undefined;
    }
    try {
      if (missing.length > 0) await this.#decodeAll(wanted, share, signal);
    } catch {
      // They are too large, or a value does not convert, which is an error only if the query gets to it.
      signal.throwIfAborted();
      for (const key of missing) this.#seen.set(key, 'refused');
      return undefined;
    }
    const all = [...share.columns.keys()];
    const chunks = wanted.map(({ piece, columns }) => {
      const arrays = columns.map((one) => present(one).column);
      return { chunk: new Chunk(piece.rowGroup.rows, arrays), columns: all };
    });
    return { types: share.columns.map(({ type }) => type), chunks, tests: rowTestsOf(share.columns, share.bounds) };
  }

  async #decodeAll(wanted: readonly Wanted[], share: Share, signal: AbortSignal): Promise<void> {
    let room = this.#limit - wanted.flatMap(({ columns }) => columns).reduce((sum, one) => sum + (one?.bytes ?? 0), 0);
    const spend = (bytes: number): void => {
      room -= bytes;
      if (room < 0) throw new RangeError('The columns do not fit.');
    };
    await pMap(wanted, (one) => this.#decode(one, share, spend, signal), { concurrency: PIECES_AT_ONCE });
    for (const { keys, columns } of wanted) {
      for (const [at, key] of keys.entries()) {
        this.#kept.set(key, present(columns[at]));
        this.#seen.delete(key);
      }
    }
    this.limitTo(this.#limit);
  }

  async #decode(
    { piece, columns }: Wanted,
    share: Share,
    spend: (bytes: number) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const missing = [...columns.keys()].filter((at) => !columns[at]);
    if (missing.length === 0) return;
    const values = [
      ...missing.map((at) => present(piece.selection.values[at])),
      { from: 'file', position: -1, sql: ROW_NUMBER, type: BIGINT } as const,
    ];
    const output: SqlType[] = [...missing.map((at) => present(share.columns[at]).type), BIGINT];
    const selected = { ...piece, selection: { ...piece.selection, values } };
    const sql = pieceQuery([selected], { ...share, columns: output.map((type, id) => ({ id, type })) });
    const parts: Chunk[] = [];
    for await (const batch of this.#kernel.run({ sql, inputs: [], output }, signal)) {
      spend(batch.body.length);
      parts.push(chunkOf(batch, output));
    }
    const decoded = output.map((type, at): Decoded => {
      const slices = parts.map((part) => ({ columns: [present(part.columns[at])], start: 0, end: part.rows }));
      const whole = concatenate([type], slices);
      return { column: present(chunkOf(whole, [type]).columns[0]), bytes: whole.body.length + OVERHEAD_BYTES };
    });
    this.#checkOrder(present(decoded.at(-1)).column, piece.rowGroup.rows);
    for (const [nth, at] of missing.entries()) columns[at] = decoded[nth];
  }

  /** Columns that different queries have decoded are read side by side, and the kernel promises no order. */
  #checkOrder({ rows: given, buffers }: Column, rows: number): void {
    if (this.#positions.length < rows) this.#positions = BigInt64Array.from({ length: rows }, (_, at) => BigInt(at));
    const expected = Buffer.from(this.#positions.buffer, 0, rows * BigInt64Array.BYTES_PER_ELEMENT);
    if (given !== rows || !expected.equals(present(buffers[1]).subarray(0, expected.length)))
      throw new RangeError('The rows are out of order.');
  }
}

/** Each names all that its column's values depend on. */
function keysOf({ rowGroup, selection, folders }: SelectedPiece, { columns, timeZone }: Share): string[] {
  return columns.map(
    ({ id, type }, at) => rowGroup.key + JSON.stringify([selection.values[at], folders.get(id), type, timeZone]),
  );
}
