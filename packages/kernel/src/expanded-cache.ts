// The process's cache of compressed arrays, expanded: see native/columns/expanded_cache.h.
import { type Column, native } from './addon.ts';
import type { Chunk } from './chunk.ts';

export const expandedCache = {
  get bytes(): number {
    return native((addon) => addon.expandedBytes());
  },

  /** It keeps nothing until this is called. What running queries hold stays until a later call. */
  limitTo(bytes: number): void {
    native((addon) => addon.limitExpanded(bytes));
  },

  forget(chunks: readonly Chunk[]): void {
    const keys = chunks.flatMap(({ columns }) => columns.flatMap(keysOf));
    if (keys.length > 0) native((addon) => addon.forgetExpanded(keys));
  },
};

function keysOf({ compressed, child }: Column): number[] {
  return compressed === undefined ? [] : [compressed, ...(child ? keysOf(child) : [])];
}
