import type { ClusterState } from '@colonnade/catalog';
import type { LogFile } from '@colonnade/log';

/**
 * SQLite leaves deleted bytes in its free pages and its write-ahead log. Gives a function for after each round of garbage
 * collection, which clears those once that has removed all that was erased.
 */
export function erasedScrubber(
  log: { readonly file: LogFile | undefined },
  scrubStore: () => Promise<void>,
): (state: ClusterState) => Promise<boolean> {
  let done = 0;
  return async ({ horizon, history: { erased } }) => {
    if (erased <= done) return false;
    if (Math.min(horizon, log.file?.base ?? Infinity) < erased) return true;
    await scrubStore();
    log.file?.vacuum();
    done = erased;
    return false;
  };
}
