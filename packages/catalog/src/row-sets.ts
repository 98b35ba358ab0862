/**
 * A set of row ids, as runs: the distance from the end of one run (or from 0) to the start of the next, then that
 * run's length, and so on. The numbers stay small, so it is compact in the log and on the wire.
 */
export type RowSet = readonly number[];

export const NO_ROWS: RowSet = [];

/** Each run's first id, and the one after its last. */
export function* runsOf(set: RowSet): Generator<[start: number, end: number]> {
  let end = 0;
  for (let at = 0; at < set.length; at += 2) {
    const start = end + (set[at] as number);
    end = start + (set[at + 1] as number);
    yield [start, end];
  }
}

class RunWriter {
  readonly set: number[] = [];
  #end = 0;

  /** Runs come in order, and may touch. */
  add(start: number, end: number): void {
    if (start === this.#end && this.set.length > 0) (this.set[this.set.length - 1] as number) += end - start;
    else this.set.push(start - this.#end, end - start);
    this.#end = end;
  }
}

/** The ids must be distinct. */
export function rowSetOf(ids: ArrayLike<number>): RowSet {
  const writer = new RunWriter();
  for (const id of Float64Array.from(ids).sort()) writer.add(id, id + 1);
  return writer.set;
}

export function rowCount(set: RowSet): number {
  let count = 0;
  for (let at = 1; at < set.length; at += 2) count += set[at] as number;
  return count;
}

/** Walks the edges of both sets' runs, and keeps each stretch between two edges that `keep` accepts. */
function combine(a: RowSet, b: RowSet, keep: (inA: boolean, inB: boolean) => boolean): RowSet {
  const writer = new RunWriter();
  let [atA, atB, edgeA, edgeB, from] = [0, 0, a[0] ?? Infinity, b[0] ?? Infinity, 0];
  while (atA < a.length || atB < b.length) {
    const to = Math.min(edgeA, edgeB);
    if (to > from && keep(atA % 2 === 1, atB % 2 === 1)) writer.add(from, to);
    if (edgeA === to) edgeA += a[++atA] ?? Infinity;
    if (edgeB === to) edgeB += b[++atB] ?? Infinity;
    from = to;
  }
  return writer.set;
}

/** By halves, so that many small sets take n log n. */
export function unionOf(sets: readonly RowSet[]): RowSet {
  if (sets.length <= 1) return sets[0] ?? NO_ROWS;
  const half = sets.length >> 1;
  return combine(unionOf(sets.slice(0, half)), unionOf(sets.slice(half)), (inA, inB) => inA || inB);
}

export function without(a: RowSet, b: RowSet): RowSet {
  return combine(a, b, (inA, inB) => inA && !inB);
}

export function intersects(a: RowSet, b: RowSet): boolean {
  return combine(a, b, (inA, inB) => inA && inB).length > 0;
}
