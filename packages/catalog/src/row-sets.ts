import {
  type Bitmap,
  BLOCK_IDS,
  copyBits,
  countBits,
  edgesOf,
  emptyBitmap,
  setBits,
  unpackBlock,
} from './row-blocks.ts';
import { PieceReader, PieceWriter, type RowSet, RowSetBuilder } from './row-pieces.ts';

export { type RowSet, RowSetBuilder };

export const NO_ROWS: RowSet = [];
export const ALL_ROWS: RowSet = [0, Number.MAX_SAFE_INTEGER];

/** Each run's first id, and the one after its last. Runs may touch where a packed block starts or ends. */
export function* runsOf(set: RowSet): Generator<[start: number, end: number]> {
  for (const piece = new PieceReader(set); piece.start < Infinity; piece.next()) {
    const { start, end, packed } = piece;
    const edges = packed ? edgesOf(unpackBlock(packed)) : [0, end - start];
    for (let at = 0; at < edges.length; at += 2)
      yield [start + (edges[at] as number), start + (edges[at + 1] as number)];
  }
}

export function rowSetOf(ids: ArrayLike<number>): RowSet {
  const builder = new RowSetBuilder();
  for (let at = 0; at < ids.length; at++) builder.add(ids[at] as number);
  return builder.build();
}

const sizes = new WeakMap<RowSet, { rows: number; runs: number }>();

function sizeOf(set: RowSet): { rows: number; runs: number } {
  const known = sizes.get(set);
  if (known) return known;
  const size = { rows: 0, runs: 0 };
  for (let at = 1; at < set.length; at += 2) {
    const piece = set[at] as number | string;
    const { rows, runs } = typeof piece === 'string' ? countBits(unpackBlock(piece)) : { rows: piece, runs: 1 };
    size.rows += rows;
    size.runs += runs;
  }
  sizes.set(set, size);
  return size;
}

export const rowCount = (set: RowSet): number => sizeOf(set).rows;
export const runCount = (set: RowSet): number => sizeOf(set).runs;

/** A bit for each of so many ids from `first` on. The set must have no others. */
export function bitmapOf(set: RowSet, first: number, ids: number): Bitmap {
  const bits = emptyBitmap(ids);
  for (const piece = new PieceReader(set); piece.start < Infinity; piece.next()) {
    if (piece.packed) copyBits(unpackBlock(piece.packed), bits, piece.start - first);
    else setBits(bits, piece.start - first, piece.end - first);
  }
  return bits;
}

/** It takes time in proportion to the runs. */
export function shifted(set: RowSet, distance: number): RowSet {
  const writer = new PieceWriter();
  for (const [start, end] of runsOf(set)) writer.addRun(start + distance, end + distance);
  return writer.set;
}

/** Takes two words of bits, and gives those to keep. */
type Keep = (a: number, b: number) => number;

/** As a sample of a set's bits, a run is all ones and a gap all zeros. This, with both, stands for a packed block. */
const MIXED = 1;

/** Walks the edges of both sets' pieces. A packed block is unpacked only if the other set has an edge within it. */
function combine(left: RowSet, right: RowSet, keep: Keep): RowSet {
  const [a, b, writer] = [new PieceReader(left), new PieceReader(right), new PieceWriter()];
  const edgeAfter = (id: number, { start, end }: PieceReader): number => (start > id ? start : end);
  const sampleAt = (id: number, { start, packed }: PieceReader): number => (start > id ? 0 : packed ? MIXED : -1);
  for (let from = 0; ; ) {
    a.seek(from);
    b.seek(from);
    if (a.start === Infinity && b.start === Infinity) return writer.set;
    const [inA, inB] = [sampleAt(from, a), sampleAt(from, b)];
    const to = Math.min(edgeAfter(from, a), edgeAfter(from, b));
    const kept = keep(inA, inB);
    const packed = inA === MIXED ? a.packed : inB === MIXED ? b.packed : undefined;
    if (packed && (inA === inB || to < from + BLOCK_IDS || kept === ~MIXED)) {
      const [bits, others] = [a.block(from), b.block(from)];
      for (let at = 0; at < bits.length; at++) bits[at] = keep(bits[at] as number, others[at] as number);
      writer.addBlock(from, bits);
      from += BLOCK_IDS;
    } else {
      if (kept === -1 && to > from) writer.addRun(from, to);
      else if (packed && kept === MIXED) writer.addPacked(from, packed);
      from = to;
    }
  }
}

/** By halves, so that many small sets take n log n. */
export function unionOf(sets: readonly RowSet[]): RowSet {
  if (sets.length <= 1) return sets[0] ?? NO_ROWS;
  const half = sets.length >> 1;
  return combine(unionOf(sets.slice(0, half)), unionOf(sets.slice(half)), (a, b) => a | b);
}

export function without(left: RowSet, right: RowSet): RowSet {
  return combine(left, right, (a, b) => a & ~b);
}

export function intersection(left: RowSet, right: RowSet): RowSet {
  return combine(left, right, (a, b) => a & b);
}

export function intersects(left: RowSet, right: RowSet): boolean {
  return intersection(left, right).length > 0;
}
