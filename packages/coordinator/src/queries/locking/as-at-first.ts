// At READ COMMITTED, PostgreSQL looks again only at the rows that a statement found at first, in their new versions, and
// reads all else as it was. So does a statement that has waited here, and has started again.
import {
  ALL_ROWS,
  type ClusterState,
  dataOf,
  intersection,
  isWritable,
  type RowSet,
  type Segment,
  unionOf,
  without,
} from '@colonnade/catalog';
import { operatorsIn } from '@colonnade/planner';
import {
  type Expression,
  inputsOf,
  isAlike,
  isRowLockCall,
  type Literal,
  mapInputs,
  type Plan,
  type Scan,
  someTermOfPlan,
} from '@colonnade/sql';
import type { BindingContext, ReadContext } from '../../session/contexts.ts';
import type { Restart } from '../../session/statement-locks.ts';
import { SKIPS } from './row-locker.ts';

/** What a scan is to read of a table, by its id. */
export type View = (table: number) => readonly Segment[];

/** Which rows SKIP LOCKED takes depends on the moment anyway, so such a plan starts afresh. */
export function restartOf({ locks }: ReadContext, plan: Plan): Restart | undefined {
  const skips = (term: Expression): boolean =>
    isRowLockCall(term) && term.args.some((arg, at) => at % 4 === 1 && Number((arg as Literal).value) === SKIPS);
  return locks?.restart && !someTermOfPlan(plan, skips) ? locks.restart : undefined;
}

/** PostgreSQL would have waited for a table's new definition before it read any row. */
export const isRedefined = ({ first, latest }: Restart, table: number): boolean =>
  first.tables.get(table) !== latest.tables.get(table);

export function asAtFirst(restart: Restart): ClusterState {
  const data = new Map(restart.latest.data);
  for (const id of data.keys()) if (!isRedefined(restart, id)) data.set(id, dataOf(restart.first, id));
  return { ...restart.latest, data };
}

/** The scans of stored tables that give a plan its rows, but for those whose rows a query within it locks. */
export function scansOf(plan: Plan): Scan[] {
  if (plan.kind === 'scan') return isWritable(plan.table) ? [plan] : [];
  return plan.kind === 'filter' && isRowLockCall(plan.condition) ? [] : inputsOf(plan).flatMap(scansOf);
}

/** They keep their places, by which segments are numbered. */
export function withoutRows(segments: readonly Segment[], ids: RowSet): Segment[] {
  return segments.map((segment) => {
    const { firstRow, rows, deleted = [] } = segment;
    const own = firstRow === undefined ? ids : intersection([firstRow, rows], ids);
    return own.length > 0 ? { ...segment, deleted: unionOf([deleted, own]) } : segment;
  });
}

export const onlyRows = (segments: readonly Segment[], ids: RowSet): Segment[] =>
  withoutRows(segments, without(ALL_ROWS, ids));

/** The plan, with a state to run it in, where each of `own` gives the rows of all the views, and all else is as at first. */
export function throughViews(
  { newColumn }: BindingContext,
  restart: Restart,
  plan: Plan,
  own: readonly Scan[],
  ...views: [View, ...View[]]
): { plan: Plan; state: ClusterState } {
  const data = new Map(asAtFirst(restart).data);
  const scans = operatorsIn(plan).filter(({ kind }) => kind === 'scan');
  // A table that keeps its id can still be read by its key with no query.
  const keepsIds = views.length === 1 && scans.length === 1;
  let last = 0;
  const through = (scan: Scan, view: View): Scan => {
    const ids = new Map<number, number>();
    const idOf = (table: number): number => {
      const id = ids.get(table) ?? (keepsIds ? table : --last);
      if (!ids.has(table)) data.set(id, { ...dataOf(restart.latest, table), segments: view(table) });
      ids.set(table, id);
      return id;
    };
    const { table } = scan;
    const members = isAlike(table) && {
      alike: table.alike.map((member) => ({ ...member, id: idOf(member.id) })),
      numbered: table.numbered.map(idOf),
    };
    return { ...scan, table: { ...table, ...members, id: members ? table.id : idOf(table.id) } };
  };
  const redirect = (operator: Plan): Plan => {
    if (operator.kind !== 'scan' || !own.includes(operator)) return mapInputs(operator, redirect);
    if (views.length === 1) return through(operator, views[0]);
    const members = views.map((view) => {
      const columns = operator.columns.map(({ name, type }) => newColumn(name, type));
      return { plan: { ...through(operator, view), columns }, columns };
    });
    return { kind: 'union', columns: operator.columns, members };
  };
  return { plan: redirect(plan), state: { ...restart.latest, data } };
}
