import { ROW_IDS, type Segment, type StoredTable, type Table } from '@colonnade/catalog';
import { Attempts } from '@colonnade/executor';
import { plannerOf } from '@colonnade/planner';
import { ColonnadeError } from '@colonnade/protocol';
import type { Branch } from '@colonnade/sql';
import pMap from 'p-map';
import { fenceReads } from '../queries/fences.ts';
import { queryContext } from '../queries/run-query.ts';
import type { ReadContext, WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { claimKeys, rowsIn, uniqueIndexes } from './keys.ts';
import { checkRetained } from './retention.ts';
import { type Route, routesInto } from './routes.ts';
import { checkedRows } from './row-rules.ts';

/** A small write mostly waits for a disk. */
const TABLES_AT_ONCE = 4;

export interface Written {
  readonly table: StoredTable;
  readonly segments: readonly Segment[];
}

/** `assigned` has the only columns whose values may be new. */
export type Cause =
  | { readonly cause: 'insert' | 'rewrite' }
  | { readonly cause: 'update'; readonly assigned?: readonly number[] | undefined };

/** A plan in which each site sends its rows straight to their shards. */
export function planWrite(
  context: ReadContext,
  table: StoredTable,
  rows: Branch,
): { attempts: Attempts; write(): Promise<Written> } {
  fenceReads(context, rows.plan);
  const attempts = new Attempts(plannerOf(rows, 'table', context.newColumn), queryContext(context));
  const { startedAt } = context.transaction;
  return { attempts, write: async () => ({ table, segments: await attempts.write({ table, startedAt }) }) };
}

/** Writes the first columns of staged rows, which are the target's, to the stored tables that take them. */
export async function writeStaged(context: WriteContext, target: Table, rows: Stage): Promise<Written[]> {
  const write = ({ table, rows: share }: Route): Promise<Written> => {
    const given = share.branch(context.newColumn, 0, target.columns.length);
    return planWrite(context, table, checkedRows(context, table, given, target)).write();
  };
  return pMap(await routesInto(context, target, rows), write, { concurrency: TABLES_AT_ONCE });
}

/** Gives the rows their ids, adds them to the transaction and checks their keys. Gives their number. */
export async function addWritten(context: WriteContext, written: readonly Written[], why: Cause): Promise<number> {
  for (const some of written) await addNumbered(context, await numberRows(context, some), why);
  return rowsIn(written.flatMap(({ segments }) => segments));
}

/** The ids that one node gives ascend. */
export async function numberRows(context: WriteContext, { table, segments }: Written): Promise<Written> {
  if (segments.length === 0) return { table, segments };
  let next = await context.counters.take(ROW_IDS, rowsIn(segments));
  const writes = [[next, Date.now()] as const];
  const numbered = segments.map((segment) => {
    next += segment.rows;
    return { ...segment, firstRow: next - segment.rows, writes };
  });
  return { table, segments: numbered };
}

export async function addNumbered(context: WriteContext, { table, segments }: Written, why: Cause): Promise<void> {
  if (segments.length === 0) return;
  if (table.partitionBy) throw new ColonnadeError('XX000', `internal error: rows of "${table.name}" were not routed`);
  if (why.cause !== 'rewrite') checkRetained(context, table);
  context.transaction.add([{ kind: 'addSegments', table: table.id, cause: why.cause, segments }]);
  const changes = (column: number): boolean =>
    why.cause === 'insert' || (why.cause === 'update' && (why.assigned?.includes(column) ?? true));
  const indexes = uniqueIndexes(table).filter(({ columns }) => columns.some(changes));
  if (indexes.length > 0) await claimKeys(context, table, indexes, segments);
}
