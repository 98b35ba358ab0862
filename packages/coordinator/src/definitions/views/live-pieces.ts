// Finds where a table's rows are among some ids, and divides them into parts of a live view's cover.
import { type ClusterState, type RowSet, runsOf, type StoredTable, unionOf } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { SlicedTable } from '@colonnade/sql';
import { numberedRelation, ownQuery } from '../../queries/own-query.ts';
import { textRows } from '../../queries/run-query.ts';
import type { ReadContext } from '../../session/contexts.ts';

/** A reader computes a whole part again if one of its rows has been deleted. */
export const PART_ROWS = 2 ** 20;
const BUCKET_IDS = 2 ** 16;
/** A wider gap may be the rest of a block of ids that some node has yet to use. */
const WIDEST_GAP = 2 ** 20;

export interface Piece {
  readonly rows: RowSet;
  readonly count: number;
}

/** Without its short gaps. */
export function widened(ids: RowSet): RowSet {
  const runs: [number, number][] = [];
  for (const [start, end] of runsOf(ids)) {
    const last = runs.at(-1);
    if (last && start - last[1] < WIDEST_GAP) last[1] = end;
    else runs.push([start, end]);
  }
  return unionOf(runs.map(([start, end]) => [start, end - start]));
}

const withOnly = (table: StoredTable, ids: RowSet): SlicedTable => ({
  ...table,
  slice: { note: '', rowsOf: () => ids },
});

/** The sum of the column at a position, over some of the table's rows. */
export async function sumOf(
  context: ReadContext,
  state: ClusterState,
  table: StoredTable,
  at: number,
  ids: RowSet,
): Promise<number> {
  const query = ownQuery(context, `SELECT sum(c${at}) FROM given`, { given: numberedRelation(withOnly(table, ids)) });
  return Number((await textRows(context, query, state))[0]?.[0]);
}

export async function piecesOf(context: ReadContext, id: number, ids: RowSet): Promise<Piece[]> {
  const table = withOnly(present(context.state.tables.get(id)) as StoredTable, ids);
  const sql = `SELECT min(row_id), max(row_id), count(*) FROM given GROUP BY row_id / ${BUCKET_IDS} ORDER BY 1`;
  const pieces: { ranges: RowSet[]; count: number }[] = [];
  for (const row of await textRows(context, ownQuery(context, sql, { given: numberedRelation(table) }))) {
    const [least = 0, most = 0, count = 0] = row.map(Number);
    if ((pieces.at(-1)?.count ?? PART_ROWS) + count > PART_ROWS) pieces.push({ ranges: [], count: 0 });
    const piece = present(pieces.at(-1));
    piece.ranges.push([least, most - least + 1]);
    piece.count += count;
  }
  return pieces.map(({ ranges, count }) => ({ rows: widened(unionOf(ranges)), count }));
}
