// A write that has waited at READ COMMITTED changes only the rows that it found at first, in their new versions.
import {
  type ClusterState,
  dataOf,
  isWritable,
  type RowSet,
  rowCount,
  rowSetOf,
  unionOf,
  without,
} from '@colonnade/catalog';
import { integersOf } from '@colonnade/kernel';
import { operatorsIn } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import { type Branch, isNull, not, type Plan, type Scan, someTermOfPlan } from '@colonnade/sql';
import { conflict } from '@colonnade/transaction';
import { chainOf } from '../queries/direct/evaluate.ts';
import {
  asAtFirst,
  isRedefined,
  onlyRows,
  restartOf,
  scansOf,
  throughViews,
  withoutRows,
} from '../queries/locking/as-at-first.ts';
import { listed, MOST_ROWS, NewVersions, presentIds, untold } from '../queries/locking/new-versions.ts';
import { checkPartners } from '../queries/locking/partners.ts';
import { ownQuery } from '../queries/own-query.ts';
import { stage } from '../queries/run-query.ts';
import type { ReadContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import type { FoundRows, Restart } from '../session/statement-locks.ts';
import type { ChangedRows } from './changed-rows.ts';
import { type Sources, storedRowsOf } from './delete-rows.ts';

/** The query of a write's rows. `at` is the position of their ids. */
export interface Finding {
  readonly query: Branch;
  readonly reached: ChangedRows;
  readonly at: number;
}

function targetScans({ query, reached }: Finding): Scan[] {
  const ids = new Set(scansOf(reached.old.plan).map(({ columns }) => columns[0]?.id));
  return scansOf(query.plan).filter(({ columns }) => ids.has(columns[0]?.id));
}

/** The query, with the state to run it in, where only the target's scans see what has committed since the first start. */
export function withOthersAsAtFirst(context: ReadContext, finding: Finding): { query: Branch; state: ClusterState } {
  const { query } = finding;
  const restart = restartOf(context, query.plan);
  const readsOthers = (): boolean =>
    chainOf(query.plan)[0].kind !== 'scan' || someTermOfPlan(query.plan, ({ kind }) => kind === 'subquery');
  if (!restart || !readsOthers()) return { query, state: context.state };
  const latest = (table: number) => dataOf(restart.latest, table).segments;
  const { plan, state } = throughViews(context, restart, query.plan, targetScans(finding), latest);
  return { query: { ...query, plan }, state };
}

/** For an UPDATE or a DELETE, with this parse tree. Leaves out the rows that have come to match since the first start. */
export async function amongFirstFound(
  context: ReadContext,
  tree: object,
  finding: Finding,
  sources: Sources,
): Promise<Stage> {
  const { rows, at, tables } = sources;
  const { locks } = context;
  if (!locks?.readCommitted || !tables.every(isWritable)) return rows;
  const restart = restartOf(context, finding.query.plan);
  if (!restart) {
    if (rows.rows <= MOST_ROWS) locks.found.set(tree, await idsByTable(context, sources));
    return rows;
  }
  const noted = locks.found.get(tree);
  const holds = noted && [...tables.map(({ id }) => id), ...noted.keys()].every((id) => !isRedefined(restart, id));
  const first = holds ? noted : await foundAtFirst(context, restart, finding);
  const versions = [...first].map(([table, ids]) => new NewVersions(context, restart, table, ids));
  const given = unionOf([...(await idsByTable(context, sources)).values()]);
  const fresh = without(given, unionOf([...first.values()]));
  const strangers = fresh.length > 0 ? without(fresh, await presentIds(versions)) : fresh;
  const own = targetScans(finding);
  await checkPartners(context, { restart, plan: finding.query.plan, own, versions, given: without(given, strangers) });
  if (strangers.length === 0) return rows;
  if (rowCount(strangers) > MOST_ROWS) throw untold();
  const sql = `SELECT ${rows.types.map((_, position) => `c${position}`)} FROM given WHERE c${at} <> ALL ($1::bigint[]) ORDER BY place`;
  return stage(context, ownQuery(context, sql, { given: rows.relation() }, [`{${listed(strangers)}}`]));
}

/**
 * The joined rows of a MERGE that has started again. A row that no WHEN took at first is read as it was, so it is left
 * alone again, and its source is not inserted.
 */
export async function joinedAgain(context: ReadContext, restart: Restart, finding: Finding): Promise<Stage> {
  const { query, reached } = finding;
  const first = await foundAtFirst(context, restart, finding);
  const versions = [...first].map(([table, ids]) => new NewVersions(context, restart, table, ids));
  const [own, ids, before] = [targetScans(finding), await presentIds(versions), asAtFirst(restart)];
  const isOwnJoin = (plan: Plan): boolean => plan.kind === 'join' && scansOf(plan).some((scan) => own.includes(scan));
  await checkPartners(context, { restart, plan: operatorsIn(query.plan).find(isOwnJoin) ?? query.plan, own, versions });
  const { plan, state } = throughViews(
    context,
    restart,
    query.plan,
    own,
    (table) => onlyRows(dataOf(restart.latest, table).segments, ids),
    (table) => withoutRows(dataOf(before, table).segments, first.get(table) ?? []),
  );
  const joined = await stage(context, { ...query, plan }, state);
  const { batches, types } = await stage(context, ofTarget(joined.branch(context.newColumn), 0, reached));
  const given = unionOf(batches.map((batch) => rowSetOf(integersOf(batch, types, 0))));
  // A volatile source or condition can take other rows than it did.
  if (without(given, ids).length > 0) throw conflict('a row was updated or deleted');
  return joined;
}

/** The first start may have waited before it came to this query. */
async function foundAtFirst(
  context: ReadContext,
  restart: Restart,
  { query, reached, at }: Finding,
): Promise<FoundRows> {
  const state = asAtFirst(restart);
  const rows = await stage(context, ofTarget(query, at, reached), state);
  return idsByTable(context, { rows, at: 0, tables: reached.tables, state });
}

/** Only what says which stored rows they are. */
function ofTarget({ plan, columns }: Branch, at: number, { old }: ChangedRows): Branch {
  const condition = not(isNull(present(columns[at])));
  return { plan: { kind: 'filter', input: plan, condition }, columns: columns.slice(at, at + old.carried.length) };
}

async function idsByTable(context: ReadContext, sources: Sources): Promise<Map<number, RowSet>> {
  const stored = await storedRowsOf(context, sources);
  return new Map([...stored].map(([table, rows]) => [table, unionOf(rows.map(({ ids }) => ids))]));
}
