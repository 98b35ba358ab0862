import type { Split } from '../../splits.ts';

const SPLIT_BYTES = 16 * 2 ** 20;
/** A larger file has larger splits, since each node needs only a few of them. */
const MOST_SPLITS = 64;
/** To open a file costs about as much as to read this many bytes. */
const OPENING_BYTES = 2 ** 16;

/** The ranges of a file's bytes that nodes may read apart. */
export function rangesOf(path: string, size: number, most = MOST_SPLITS): (Split & { start: number; end: number })[] {
  const count = Math.min(Math.ceil(size / SPLIT_BYTES), most) || 1;
  const edge = (at: number): number => Math.floor((at * size) / count);
  return Array.from({ length: count }, (_, at) => {
    const [start, end] = [edge(at), edge(at + 1)];
    return { start, end, affinity: `${path} ${at}`, weight: end - start + OPENING_BYTES };
  });
}
