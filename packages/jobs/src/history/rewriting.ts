// A rewrite leaves history only the rows that it purges, so merging and moving segments cost it nothing.
import {
  type Action,
  type ClusterState,
  eraOf,
  idsWithin,
  isLive,
  NO_ROWS,
  periodIn,
  type Segment,
  type StoredTable,
  without,
} from '@colonnade/catalog';
import { type RewriteContext, rewriteSegments } from '@colonnade/executor';

/** Earlier moments still read the columns that have been dropped. */
export function withDroppedColumns({ history }: ClusterState, table: StoredTable): StoredTable {
  const dropped = eraOf(history, table.id)?.droppedColumns ?? [];
  return { ...table, columns: [...table.columns, ...dropped.map(({ column }) => column)] };
}

/** Writes the segments anew, and gives the action that puts the new ones in their place. */
export async function rewriting(
  context: RewriteContext,
  stored: StoredTable,
  chosen: readonly Segment[],
): Promise<Action> {
  const table = withDroppedColumns(context.state, stored);
  const removed = chosen.map((segment) => ({ segment: segment.id, ids: segment.deleted ?? NO_ROWS }));
  const added = await rewriteSegments(context, table, chosen);
  const keeps = periodIn(context.state, table.schema) > 0 && !isLive(stored);
  return {
    kind: 'rewrite',
    table: table.id,
    removed,
    added,
    kept: keeps ? await purged(context, table, chosen, added) : undefined,
  };
}

async function purged(
  context: RewriteContext,
  table: StoredTable,
  chosen: readonly Segment[],
  added: readonly Segment[],
): Promise<Segment[]> {
  // Files whose rows were all deleted need no copy.
  if (added.length === 0 && !chosen.some(({ inline }) => inline))
    return chosen.map(({ deleted: _, ...whole }) => whole);
  const inverted = chosen.flatMap((segment) =>
    segment.deleted?.length ? { ...segment, deleted: without(idsWithin(segment), segment.deleted) } : [],
  );
  return inverted.length > 0 ? rewriteSegments(context, table, inverted) : [];
}
