// Reading and writing a row set, piece by piece.
import {
  type Bitmap,
  BLOCK_IDS,
  countBits,
  edgesOf,
  emptyBitmap,
  packBlock,
  setBits,
  unpackBlock,
} from './row-blocks.ts';

/**
 * A set of row ids, as pairs: the distance from the end of one piece (or from 0) to the start of the next, and then that
 * piece. A number is the length of a run. A string is an aligned block of scattered ids, so that millions of them are
 * quick to write to the log, send and combine.
 */
export type RowSet = readonly (number | string)[];

/** A block with more runs is packed. */
const MOST_PLAIN_RUNS = 32;

export class PieceReader {
  /** Both are infinite after the last piece. */
  start = 0;
  end = 0;
  packed: string | undefined;
  readonly #set: RowSet;
  #at = 0;

  constructor(set: RowSet) {
    this.#set = set;
    this.next();
  }

  next(): void {
    const piece = this.#set[this.#at + 1] ?? Infinity;
    this.start = this.end + ((this.#set[this.#at] as number | undefined) ?? Infinity);
    this.packed = typeof piece === 'string' ? piece : undefined;
    this.end = this.start + (typeof piece === 'string' ? BLOCK_IDS : piece);
    this.#at += 2;
  }

  /** Moves to the piece that has this id, or else to the next one. */
  seek(id: number): void {
    while (this.end <= id) this.next();
  }

  /** The block that starts at an id which has just been sought. */
  block(first: number): Bitmap {
    if (this.packed && this.start === first) return unpackBlock(this.packed);
    const bits = emptyBitmap();
    for (; this.start < first + BLOCK_IDS; this.next()) {
      setBits(bits, Math.max(this.start - first, 0), Math.min(this.end - first, BLOCK_IDS));
      if (this.end > first + BLOCK_IDS) break;
    }
    return bits;
  }
}

/** Pieces come in order, and may touch. */
export class PieceWriter {
  readonly set: (number | string)[] = [];
  #end = 0;

  addRun(start: number, end: number): void {
    const last = this.set.length - 1;
    if (start === this.#end && last > 0 && typeof this.set[last] === 'number') this.set[last] += end - start;
    else this.set.push(start - this.#end, end - start);
    this.#end = end;
  }

  addPacked(first: number, packed: string): void {
    this.set.push(first - this.#end, packed);
    this.#end = first + BLOCK_IDS;
  }

  addBlock(first: number, bits: Bitmap): void {
    const { runs } = countBits(bits);
    if (runs > MOST_PLAIN_RUNS) this.addPacked(first, packBlock(bits, runs));
    else this.#addEdges(first, edgesOf(bits));
  }

  #addEdges(first: number, edges: readonly number[]): void {
    for (let at = 0; at < edges.length; at += 2)
      this.addRun(first + (edges[at] as number), first + (edges[at + 1] as number));
  }
}

/** Takes ids in any order, with no sort of them all, in memory that is bounded by their number and by their range. */
export class RowSetBuilder {
  readonly #blocks = new Map<number, number[] | Bitmap>();
  #first = -BLOCK_IDS;
  #block: number[] | Bitmap = [];

  add(id: number): void {
    if (id < this.#first || id >= this.#first + BLOCK_IDS) {
      this.#first = id - (id % BLOCK_IDS);
      this.#block = this.#blocks.get(this.#first) ?? [];
      this.#blocks.set(this.#first, this.#block);
    }
    const [block, position] = [this.#block, id - this.#first];
    if (!Array.isArray(block)) (block[position >>> 5] as number) |= 1 << (position & 31);
    else if (block.push(position) > MOST_PLAIN_RUNS) {
      this.#block = emptyBitmap();
      this.#blocks.set(this.#first, this.#block);
      for (const each of block) setBits(this.#block, each, each + 1);
    }
  }

  build(): RowSet {
    const writer = new PieceWriter();
    for (const [first, block] of [...this.#blocks].sort(([a], [b]) => a - b)) {
      if (!Array.isArray(block)) writer.addBlock(first, block);
      else for (const at of new Set(block.sort((a, b) => a - b))) writer.addRun(first + at, first + at + 1);
    }
    return writer.set;
  }
}
