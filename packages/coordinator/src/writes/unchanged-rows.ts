import { closureOf, type Table } from '@colonnade/catalog';
import { ownQuery } from '../queries/own-query.ts';
import { stage } from '../queries/run-query.ts';
import type { ReadContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { deletedBy, isDeletion, TouchedRelations } from './constraints/touched-rows.ts';

/**
 * The writes of one statement all read one state, so two may find the same row, and only the first may change it.
 * `start` counts the actions that there were in that state, and `at` is the position of the row's id.
 */
export async function notChangedSince(
  context: ReadContext,
  start: number,
  target: Table,
  rows: Stage,
  at: number,
): Promise<Stage> {
  const { state, transaction } = context;
  const deletions = transaction.actions.slice(start).filter(isDeletion);
  if (deletions.length === 0 || rows.rows === 0) return rows;
  // A clone's rows have the ids of its source's, so only the target's own tables count.
  const own = new Set(closureOf(state, target).map(({ id }) => id));
  const deleted = deletedBy(
    state,
    deletions.filter(({ table }) => own.has(table)),
  );
  if (deleted.length === 0) return rows;
  const touched = new TouchedRelations(state);
  const sql = `SELECT ${rows.types.map((_, position) => `c${position}`)} FROM given
    WHERE NOT EXISTS (SELECT FROM (${touched.select(deleted, [], true)}) d WHERE d.row_id = given.c${at}) ORDER BY place`;
  return stage(context, ownQuery(context, sql, { ...touched.relations, given: rows.relation() }), touched.state);
}
