// At READ COMMITTED, PostgreSQL looks again only at the rows that a statement found at first, in their new versions, and
// reads all else as it was. So does a statement that has waited here, and has started again.
import {
  type ClusterState,
  dataOf,
  isWritable,
  type RowSet,
  runsOf,
  type SegmentRows,
  type StoredTable,
  unionOf,
  without,
} from '@colonnade/catalog';
import { operatorsIn } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import { type Branch, isAlike, isRowLockCall, mapInputs, type Plan, someTermOfPlan } from '@colonnade/sql';
import { successorsOf } from '@colonnade/transaction';
import { chainOf } from '../queries/direct/evaluate.ts';
import { ownQuery } from '../queries/own-query.ts';
import { stage, type TextRow, textRows } from '../queries/run-query.ts';
import type { ReadContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { deletedBy, TouchedRelations } from './constraints/touched-rows.ts';
import { type Sources, storedRowsOf } from './delete-rows.ts';

const MOST_ROWS = 100_000;

interface Rows {
  readonly state: ClusterState;
  readonly rows: readonly SegmentRows[];
}

/** A subquery that locks rows must go on to others when it has waited, so such a statement starts afresh. */
export function isRechecked({ locks }: ReadContext, plan: Plan): boolean {
  return locks?.readCommitted === true && !someTermOfPlan(plan, isRowLockCall);
}

/** The query, with the state to run it in, where only the scans of `target` see what has committed since the first start. */
export function withOthersAsAtFirst(
  { locks, state }: ReadContext,
  tree: object,
  query: Branch,
  target: Plan,
): { query: Branch; state: ClusterState } {
  const first = locks?.found.get(tree)?.state;
  const readsOthers = (): boolean =>
    chainOf(query.plan)[0].kind !== 'scan' || someTermOfPlan(query.plan, ({ kind }) => kind === 'subquery');
  if (!first || !readsOthers()) return { query, state };
  const data = new Map(state.data);
  for (const id of data.keys()) if (first.tables.get(id) === state.tables.get(id)) data.set(id, dataOf(first, id));
  const latest = (id: number): number => {
    data.set(-id, dataOf(state, id));
    return -id;
  };
  const own = new Set(operatorsIn(target).flatMap((plan) => (plan.kind === 'scan' ? plan.columns[0]?.id : [])));
  const redirect = (plan: Plan): Plan => {
    if (plan.kind !== 'scan') return mapInputs(plan, redirect);
    const { table } = plan;
    if (!own.has(plan.columns[0]?.id) || !isWritable(table)) return plan;
    const members = isAlike(table) && {
      alike: table.alike.map((member) => ({ ...member, id: latest(member.id) })),
      numbered: table.numbered.map(latest),
    };
    return { ...plan, table: { ...table, ...members, id: members ? table.id : latest(table.id) } };
  };
  return { query: { ...query, plan: redirect(query.plan) }, state: { ...state, data } };
}

/** Leaves out the rows that have come to match since the first start. */
export async function amongFirstFound(context: ReadContext, tree: object, sources: Sources): Promise<Stage> {
  const { rows, at, tables, state } = sources;
  const { found } = present(context.locks);
  const first = found.get(tree);
  if ((!first && rows.rows > MOST_ROWS) || !tables.every(isWritable)) return rows;
  const now = await storedRowsOf(context, sources);
  if (!first) found.set(tree, { state, rows: now });
  if (!first || rows.rows > 2 * MOST_ROWS) return rows;
  const strangers: number[][] = [];
  for (const id of new Set([...first.rows.keys(), ...now.keys()])) {
    const table = state.tables.get(id);
    if (!isWritable(table) || first.state.tables.get(id) !== table) return rows;
    const [before, after] = [first.rows.get(id) ?? [], now.get(id) ?? []];
    const some = await strangersIn(context, table, { state: first.state, rows: before }, { state, rows: after });
    if (!some) return rows;
    strangers.push(some);
  }
  const ids = strangers.flat();
  if (ids.length === 0) return rows;
  const sql = `SELECT ${rows.types.map((_, position) => `c${position}`)} FROM given WHERE c${at} <> ALL ($1::bigint[]) ORDER BY place`;
  return stage(context, ownQuery(context, sql, { given: rows.relation() }, [`{${ids}}`]));
}

/** Gives nothing if a row's new version may be in another table. */
async function strangersIn(
  context: ReadContext,
  table: StoredTable,
  first: Rows,
  now: Rows,
): Promise<number[] | undefined> {
  const { ids, exact, assigned } = successorsOf(now.state, table.id, first.state.version, idsIn(first.rows));
  if (!assigned) return undefined;
  const strangers = listed(without(idsIn(now.rows), ids));
  const kept = table.columns.filter(({ id }) => !assigned.has(id)).map(({ name }) => name);
  if (exact || kept.length === 0) return strangers;
  // The log does not say which new version is whose. The columns that were left alone do.
  const known = new Set((await valuesOf(context, table, kept, first)).map(([, values]) => values));
  for (const [id, values] of await valuesOf(context, table, kept, now))
    if (!known.has(values)) strangers.push(Number(id));
  return strangers;
}

const idsIn = (rows: readonly SegmentRows[]): RowSet => unionOf(rows.map(({ ids }) => ids));

const listed = (ids: RowSet): number[] =>
  [...runsOf(ids)].flatMap(([start, end]) => Array.from({ length: end - start }, (_, at) => start + at));

/** Each row's id, and a digest of those columns. */
async function valuesOf(
  context: ReadContext,
  { id: table }: StoredTable,
  names: readonly string[],
  { state, rows }: Rows,
): Promise<TextRow[]> {
  const parts = deletedBy(state, [{ kind: 'deleteRows', table, cause: 'update', rows }]);
  if (parts.length === 0) return [];
  const touched = new TouchedRelations(state);
  const digest = `md5(concat_ws(',', ${names.map((_, at) => `quote_nullable(k${at}::text)`)}))`;
  const sql = `SELECT row_id, ${digest} FROM (${touched.select(parts, names, true)}) t`;
  return textRows(context, ownQuery(context, sql, touched.relations), touched.state);
}
