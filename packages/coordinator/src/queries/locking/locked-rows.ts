// FOR UPDATE and its like: the rows are staged and locked, and the rest of the query reads them from the stage.
import type { ClusterState } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { type Call, type Column, columnsOf, type Filter, type Literal, type Plan } from '@colonnade/sql';
import type { ReadContext } from '../../session/contexts.ts';
import type { Stage } from '../../session/stages.ts';
import { stageDirectly } from '../direct/direct-rows.ts';
import { ownQuery } from '../own-query.ts';
import { restartOf } from './as-at-first.ts';
import { limitOf, SPARE_ROWS, withLimit } from './narrow.ts';
import { recheckedRows } from './rechecked-rows.ts';
import { type Origin, RowLocker, SKIPS } from './row-locker.ts';

/** `settle` makes the calls of sequence and lock functions in a plan. */
export async function lockedRows(
  context: ReadContext,
  { input, condition }: Filter,
  state: ClusterState,
  settle: (plan: Plan, state: ClusterState) => Promise<Plan>,
): Promise<Plan> {
  const { session, settings, locks } = context;
  if (!locks) throw unsupported('FOR UPDATE or FOR SHARE in this place');
  if (session?.block?.readOnly ?? settings.readOnly)
    throw new ColonnadeError('25006', 'cannot lock rows in a read-only transaction');
  const columns = columnsOf(input);
  const origins = originsOf(condition as Call, columns);
  const locker = new RowLocker(context, origins);
  const read = async (plan: Plan, from = locks.restart?.latest ?? state): Promise<Stage> =>
    stageDirectly(context, { plan: await settle(plan, from), columns }, from);
  if (origins.every(({ wait }) => wait !== SKIPS)) {
    const restart = restartOf(context, input);
    const rows = await (restart ? recheckedRows(context, { restart, input, locker, read }) : read(input));
    await locker.lockAll(rows);
    return fromStage(context, rows, columns, '');
  }
  const { limit, offset = 0n } = limitOf(input) ?? {};
  const wanted = limit === undefined ? undefined : limit + offset;
  for (let spare = SPARE_ROWS; ; spare *= 16n) {
    const most = wanted === undefined ? undefined : wanted + spare;
    const rows = await read(withLimit(input, most));
    const { skipped, end } = await locker.lockFree(rows, Number(wanted ?? Infinity));
    if (end - skipped.length < Number(wanted ?? 0) && rows.rows === Number(most)) continue;
    const kept = `WHERE place < ${end} AND place <> ALL ($1::bigint[])`;
    return fromStage(context, rows, columns, kept, offset, [`{${skipped}}`]);
  }
}

function originsOf({ args }: Call, columns: readonly Column[]): Origin[] {
  const positionOf = (at: number): number => columns.findIndex(({ id }) => id === (args[at] as Column).id);
  return Array.from({ length: args.length / 4 }, (_, at) => ({
    strength: Number((args[4 * at] as Literal).value),
    wait: Number((args[4 * at + 1] as Literal).value),
    table: positionOf(4 * at + 2),
    id: positionOf(4 * at + 3),
  }));
}

/** In their order, and with the columns that the rest of the query reads. */
function fromStage(
  context: ReadContext,
  rows: Stage,
  columns: readonly Column[],
  where: string,
  offset = 0n,
  parameters: readonly string[] = [],
): Plan {
  const list = columns.map((_, at) => `c${at}`);
  const sql = `SELECT ${list} FROM given ${where} ORDER BY place OFFSET ${offset}`;
  const isAll = rows.rows <= 1 && where === '';
  const kept = isAll ? rows.branch(context.newColumn) : ownQuery(context, sql, { given: rows.relation() }, parameters);
  const items = columns.map((column, at) => ({ column, expression: present(kept.columns[at]) }));
  return { kind: 'project', input: kept.plan, items };
}
