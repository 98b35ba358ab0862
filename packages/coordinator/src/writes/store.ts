import type { Segment, StoredTable, Table } from '@colonnade/catalog';
import type { Attempts } from '@colonnade/executor';
import type { Branch } from '@colonnade/sql';
import pMap from 'p-map';
import { attemptsAt } from '../queries/run-query.ts';
import type { ReadContext, WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { type Route, routesInto } from './routes.ts';
import { checkedRows } from './row-rules.ts';

/** A small write mostly waits for a disk. */
const TABLES_AT_ONCE = 4;

export interface Written {
  readonly table: StoredTable;
  readonly segments: readonly Segment[];
}

/** A plan in which each site sends its rows straight to their shards. */
export function planWrite(
  context: ReadContext,
  table: StoredTable,
  rows: Branch,
): { attempts: Attempts; write(): Promise<Written> } {
  const attempts = attemptsAt(context, rows, 'table');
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
