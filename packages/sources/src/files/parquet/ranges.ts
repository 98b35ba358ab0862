import type { Split } from '../../splits.ts';
import type { RowGroup } from './footers.ts';

const SPLIT_BYTES = 16 * 2 ** 20;
/** A larger file has larger splits, since each node needs only a few of them. */
const MOST_SPLITS = 64;
/** To open a file costs about as much as to read this many bytes. */
const OPENING_BYTES = 2 ** 16;

type Range = Split & { readonly start: number; readonly end: number };

/** The ranges of a file's bytes that nodes may read apart. */
export function rangesOf(path: string, size: number, most = MOST_SPLITS): Range[] {
  const count = Math.min(Math.ceil(size / SPLIT_BYTES), most) || 1;
  return startingAt(path, size, count, (at) => Math.floor((at * size) / count));
}

/** Where the footer is at hand, each range has whole row groups, so that its weight is true. */
export function rowGroupRanges(path: string, size: number, rowGroups: readonly RowGroup[]): Range[] {
  const starts = rowGroups.map(({ start }) => start).sort((a, b) => a - b);
  const count = Math.min(starts.length, MOST_SPLITS) || 1;
  return startingAt(path, size, count, (at) => starts[Math.floor((at * starts.length) / count)] ?? 0);
}

function startingAt(path: string, size: number, count: number, edge: (at: number) => number): Range[] {
  return Array.from({ length: count }, (_, at) => {
    const [start, end] = [at === 0 ? 0 : edge(at), at + 1 === count ? size : edge(at + 1)];
    return { start, end, affinity: `${path} ${at}`, weight: end - start + OPENING_BYTES };
  });
}
