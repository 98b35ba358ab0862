import { dataOf, hasSegments, NO_ROWS, type Segment } from '@colonnade/catalog';
import { rewriteSegments } from '@colonnade/executor';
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
    const added = await rewriteSegments({ state, worker, startedAt, signal }, table, chosen);
    const removed = chosen.map((segment) => ({ segment: segment.id, ids: segment.deleted ?? NO_ROWS }));
    transaction.add([{ kind: 'rewrite', table: id, removed, added }]);
  }, signal);
}
