// How a data node's memory is divided between its queries and its cache of expanded columns.

interface Memory {
  readonly memory: number;
  readonly queryMemory: number;
}

const SHARE = 1 / 4;

/** What queries never get, so that a busy spell does not empty the cache. One query still has all its budget. */
export const keptForCache = ({ memory, queryMemory }: Memory): number =>
  Math.max(0, Math.min(SHARE * memory, memory - queryMemory));

/** The cache also takes what no query has reserved, but leaves room for one that outgrows its reservation. */
export function cacheLimit(limits: Memory, unreserved: number): number {
  const most = Math.max(SHARE * limits.memory, limits.memory - limits.queryMemory);
  return Math.floor(Math.max(keptForCache(limits), Math.min(unreserved, most)));
}
