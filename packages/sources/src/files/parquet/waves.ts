// A scan has only some of its row groups on disk at a time. The first wave is scanned in place, and takes in all that the
// cache has. The later ones are fetched as the scan needs them, one ahead.
import { cancelled, groupBy, present } from '@colonnade/protocol';
import pMap, { pMapIterable } from 'p-map';
import type { ShareRows } from '../../splits.ts';
import type { CachedFile } from '../file-cache.ts';
import type { ShareReading } from '../node-reading.ts';
import { REQUESTS } from '../stores/store.ts';
import { checkValues, type SelectedPiece } from './piece-query.ts';
import { fillPiece, missingLeaves } from './pieces.ts';

/** What the first wave may fetch. Each later one may have twice as much as the one before. */
const FIRST_BYTES = 8 * 2 ** 20;
const MOST_BYTES = 512 * 2 ** 20;
/** A request takes about as long as so many bytes do. */
const REQUEST_BYTES = 2 ** 17;

export type ChosenPiece = Omit<SelectedPiece, 'cached'>;

/** Pieces that stay on a node's disk until it is closed. */
export class Wave {
  readonly #reading: ShareReading;
  readonly #held: CachedFile[] = [];
  #closed = false;

  constructor(reading: ShareReading) {
    this.#reading = reading;
  }

  /** Gives them in groups, each of which one query can read. */
  async fetch(chosen: readonly ChosenPiece[]): Promise<SelectedPiece[][]> {
    const { node, store, signal } = this.#reading;
    if (this.#closed) throw cancelled();
    const pieces = chosen.map((piece) => ({ ...piece, cached: node.cache.hold(piece.rowGroup.key) }));
    for (const { cached } of pieces) this.#held.push(cached);
    const fetching = { store, cache: node.cache, requests: Math.ceil(REQUESTS / pieces.length), signal };
    await pMap(pieces, (piece) => fillPiece(piece, piece.selection.leaves, fetching), { concurrency: REQUESTS });
    const alike = [
      ...groupBy(pieces, ({ footer, selection }) => footer.schemaKey + JSON.stringify(selection.values)).values(),
    ];
    for (const some of alike) await checkValues(some, node.kernel, store.url, signal);
    return alike;
  }

  close(): void {
    this.#closed = true;
    this.#reading.node.cache.release(this.#held.splice(0));
  }
}

/** Looks at only a few splits beyond those whose pieces have been taken. */
export async function* piecesOf<Split, Chosen>(
  splits: readonly Split[],
  choose: (split: Split) => Promise<readonly Chosen[]>,
  isEnough: (piece: Chosen) => boolean,
): AsyncGenerator<Chosen> {
  for await (const pieces of pMapIterable(splits, choose, { concurrency: REQUESTS })) {
    for (const piece of pieces) {
      yield piece;
      if (isEnough(piece)) return;
    }
  }
}

/** A wave's queries read only what it has fetched. `isOnly` says that it has all the pieces. */
export async function inWaves<Chosen extends ChosenPiece>(
  reading: ShareReading,
  chosen: AsyncIterator<Chosen>,
  queriesOf: (pieces: readonly Chosen[], wave: Wave, isOnly: boolean) => Promise<string[]>,
): Promise<ShareRows> {
  const { cache } = reading.node;
  const most = Math.min(MOST_BYTES, cache.capacity / 4);
  const waves = new Set<Wave>();
  let next = await chosen.next();
  const open = async (
    fits: (piece: Chosen) => boolean,
    isFirst = false,
  ): Promise<{ wave: Wave; queries: string[] }> => {
    const pieces: Chosen[] = [];
    for (; !next.done && fits(next.value); next = await chosen.next()) pieces.push(next.value);
    reading.signal.throwIfAborted();
    const wave = new Wave(reading);
    waves.add(wave);
    return { wave, queries: pieces.length > 0 ? await queriesOf(pieces, wave, isFirst && next.done === true) : [] };
  };
  async function* rest(): AsyncGenerator<string> {
    let bytes = Math.min(2 * FIRST_BYTES, most);
    for (let coming: ReturnType<typeof open> | undefined = open(within(bytes)); coming; ) {
      const { wave, queries } = await coming;
      bytes = Math.min(2 * bytes, most);
      coming = next.done ? undefined : open(within(bytes));
      coming?.catch(() => {});
      yield* queries;
      wave.close();
      waves.delete(wave);
    }
  }
  const close = (): void => {
    for (const wave of waves) wave.close();
  };
  let [room, toFetch] = [cache.capacity - 2 * most, FIRST_BYTES];
  const fitsFirst = (piece: Chosen): boolean => {
    const parts = cache.partsOf(piece.rowGroup.key);
    const missing = missingLeaves(parts, piece.selection.leaves);
    room -= bytesOf(piece, piece.selection.leaves);
    if (!parts || missing.length > 0) toFetch -= REQUEST_BYTES + bytesOf(piece, missing);
    return room >= 0 && toFetch >= 0;
  };
  try {
    const { queries } = await open(fitsFirst, true);
    return { queries, rest: next.done ? undefined : rest(), close };
  } catch (error) {
    close();
    throw error;
  }
}

function bytesOf({ rowGroup }: ChosenPiece, leaves: readonly number[]): number {
  return leaves.reduce((sum, leaf) => sum + present(rowGroup.sizes[leaf]), 0);
}

/** Takes pieces up to so many bytes, and at least one. */
function within(bytes: number): (piece: ChosenPiece) => boolean {
  let taken = 0;
  return (piece) => {
    const isFirst = taken === 0;
    taken += REQUEST_BYTES + bytesOf(piece, piece.selection.leaves);
    return isFirst || taken <= bytes;
  };
}
