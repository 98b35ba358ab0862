import { ownQuery } from '../queries/own-query.ts';
import { stage } from '../queries/run-query.ts';
import type { ReadContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { deletedBy, isDeletion, TouchedRelations } from './constraints/touched-rows.ts';

/**
 * The writes of one statement all read one state, so two may find the same row, and only the first may change it.
 * `start` counts the actions that there were in that state, and `at` is the position of the row's id.
 */
export async function notChangedSince(context: ReadContext, start: number, rows: Stage, at: number): Promise<Stage> {
  const deleted = deletedBy(context.state, context.transaction.actions.slice(start).filter(isDeletion));
  if (deleted.length === 0 || rows.rows === 0) return rows;
  const touched = new TouchedRelations(context.state);
  const sql = `SELECT ${rows.types.map((_, position) => `c${position}`)} FROM given
    WHERE NOT EXISTS (SELECT FROM (${touched.select(deleted, [], true)}) d WHERE d.row_id = given.c${at}) ORDER BY place`;
  return stage(context, ownQuery(context, sql, { ...touched.relations, given: rows.relation() }), touched.state);
}
