// Indexes over one column of a segment, given as its arrays. A position counts rows from the segment's first.
import type { SqlType } from '@colonnade/catalog';
import { type Column, native } from './addon.ts';
import type { Chunk } from './chunk.ts';
import { typeCode } from './native-types.ts';

/** The positions of the values that are not NULL, in the order of the values. Runs off the event loop. */
export function sortPositions(type: SqlType, arrays: readonly Column[]): Promise<Uint32Array> {
  return native((addon) => addon.sort(typeCode(type), arrays));
}

/**
 * The positions whose value is within one of `ranges`, which has a low and a high column; a NULL there is no limit.
 * They may repeat. Nothing if there are more than `limit`.
 */
export function findPositions(
  index: { readonly type: SqlType; readonly arrays: readonly Column[]; readonly sorted: Uint32Array },
  ranges: Chunk,
  limit: number,
): Uint32Array | undefined {
  return native((addon) => addon.find(typeCode(index.type), index.arrays, index.sorted, ranges.columns, limit));
}
