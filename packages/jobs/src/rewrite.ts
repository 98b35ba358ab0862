import { dataOf, hasSegments, type Segment } from '@colonnade/catalog';
import { rewriting } from './history/rewriting.ts';
import type { UpkeepContext } from './upkeep-context.ts';

/** Commits new segments in place of those that `choose` picks from a table's, which must share a shard and a layout. */
export function rewrite(
  { transactions, worker, signal }: UpkeepContext,
  id: number,
  choose: (segments: readonly Segment[]) => readonly Segment[],
): Promise<void> {
  return transactions.autocommit(async (transaction) => {
    const { state, startedAt } = transaction;
    const table = state.tables.get(id);
    const chosen = choose(dataOf(state, id).segments);
    if (!hasSegments(table) || chosen.length === 0) return;
    transaction.add([await rewriting({ state, worker, startedAt, signal }, table, chosen)]);
  }, signal);
}
