import type { Segment, StoredTable, Table } from '@colonnade/catalog';
import { type Attempts, writeInline } from '@colonnade/executor';
import type { Branch } from '@colonnade/sql';
import pMap from 'p-map';
import { attemptsAt } from '../queries/run-query.ts';
import type { ReadContext, WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { batchesAtHand, inlineBytesFor } from './inline-writes.ts';
import { type Route, routesInto } from './routes.ts';
import { checkedRows } from './row-rules.ts';

/** A small write mostly waits for a disk. */
const TABLES_AT_ONCE = 4;

export interface Written {
  readonly table: StoredTable;
  readonly segments: readonly Segment[];
  /** For each row in turn, the id of its old version. */
  readonly replaces?: number[];
}

/** A plan in which each site sends its rows straight to their shards. */
export function planWrite(
  context: ReadContext,
  table: StoredTable,
  rows: Branch,
): { attempts: Attempts; write(): Promise<Written> } {
  const attempts = attemptsAt(context, rows, 'table');
  return { attempts, write: async () => ({ table, segments: await attempts.write(writeOf(context, table, rows)) }) };
}

/** As `planWrite`, where nobody asks for the plan. A few rows that are ready then need none. */
export async function writeRows(context: ReadContext, table: StoredTable, rows: Branch): Promise<Written> {
  const write = writeOf(context, table, rows);
  const batches = write.inlineBytes ? await batchesAtHand(context, table, rows) : undefined;
  const segments = batches && (await writeInline(context, batches, write));
  return segments ? { table, segments } : planWrite(context, table, rows).write();
}

function writeOf(context: ReadContext, table: StoredTable, { plan }: Branch): Parameters<Attempts['write']>[0] {
  const { startedAt } = context.transaction;
  return { table, startedAt, inlineBytes: inlineBytesFor(context, table, plan), logDisks: context.logDisks() };
}

/** Writes the first columns of staged rows, which are the target's, to the stored tables that take them. */
export async function writeStaged(context: WriteContext, target: Table, rows: Stage): Promise<Written[]> {
  const write = ({ table, rows: share }: Route): Promise<Written> => {
    const given = share.branch(context.newColumn, 0, target.columns.length);
    return writeRows(context, table, checkedRows(context, table, given, target));
  };
  return pMap(await routesInto(context, target, rows), write, { concurrency: TABLES_AT_ONCE });
}
