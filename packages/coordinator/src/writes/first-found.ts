// At READ COMMITTED, PostgreSQL looks again only at the rows that a statement found at first, in their new versions. So a
// statement that has started again leaves out the rows that have come to match since.
import {
  type ClusterState,
  isWritable,
  type RowSet,
  runsOf,
  type SegmentRows,
  type StoredTable,
  type Table,
  unionOf,
  without,
} from '@colonnade/catalog';
import { operatorsIn } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import type { Plan } from '@colonnade/sql';
import { successorsOf } from '@colonnade/transaction';
import { ownQuery } from '../queries/own-query.ts';
import { callsSequences, stage, type TextRow, textRows } from '../queries/run-query.ts';
import type { ReadContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { deletedBy, TouchedRelations } from './constraints/touched-rows.ts';
import { type Sources, storedRowsOf } from './delete-rows.ts';
import { FEW_KEYS } from './keys.ts';

/** Any other statement reads all its tables anew, so it could not mix in what it found before. */
export function readsOnlyTarget(plan: Plan, target: Table): boolean {
  const [leaf, another] = [...operatorsIn(plan)].filter(({ kind }) => kind === 'scan' || kind === 'provided');
  return !another && leaf?.kind === 'scan' && leaf.table.id === target.id && !callsSequences(plan);
}

export async function amongFirstFound(context: ReadContext, tree: object, sources: Sources): Promise<Stage> {
  const { rows, at, tables, state } = sources;
  const [{ found }, table] = [present(context.locks), tables[0]];
  if (rows.rows > FEW_KEYS || tables.length > 1 || !isWritable(table)) return rows;
  const now = (await storedRowsOf(context, sources)).get(table.id) ?? [];
  const first = found.get(tree);
  if (!first) found.set(tree, { state, rows: now });
  if (!first) return rows;
  const before = idsIn(first.rows);
  const { ids, exact, assigned } = successorsOf(state, table.id, first.state.version, before);
  if (!assigned || first.state.tables.get(table.id) !== state.tables.get(table.id)) return rows;
  const strangers = listed(without(idsIn(now), ids));
  const kept = table.columns.filter(({ id }) => !assigned.has(id)).map(({ name }) => name);
  if (!exact && kept.length > 0) {
    // The log does not say which new version is whose. The columns that were left alone do.
    const known = new Set((await valuesOf(context, table, kept, first)).map(([, values]) => values));
    for (const [id, values] of await valuesOf(context, table, kept, { state, rows: now }))
      if (!known.has(values)) strangers.push(Number(id));
  }
  if (strangers.length === 0) return rows;
  const sql = `SELECT ${rows.types.map((_, position) => `c${position}`)} FROM given WHERE c${at} NOT IN (${strangers}) ORDER BY place`;
  return stage(context, ownQuery(context, sql, { given: rows.relation() }));
}

const idsIn = (rows: readonly SegmentRows[]): RowSet => unionOf(rows.map(({ ids }) => ids));

const listed = (ids: RowSet): number[] =>
  [...runsOf(ids)].flatMap(([start, end]) => Array.from({ length: end - start }, (_, at) => start + at));

/** Each row's id, and a digest of those columns. */
async function valuesOf(
  context: ReadContext,
  { id: table }: StoredTable,
  names: readonly string[],
  { state, rows }: { readonly state: ClusterState; readonly rows: readonly SegmentRows[] },
): Promise<TextRow[]> {
  const parts = deletedBy(state, [{ kind: 'deleteRows', table, cause: 'update', rows }]);
  if (parts.length === 0) return [];
  const touched = new TouchedRelations(state);
  const digest = `md5(concat_ws(',', ${names.map((_, at) => `quote_nullable(k${at}::text)`)}))`;
  const sql = `SELECT row_id, ${digest} FROM (${touched.select(parts, names, true)}) t`;
  return textRows(context, ownQuery(context, sql, touched.relations), touched.state);
}
