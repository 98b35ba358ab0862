import { type ClusterState, isPartitioned, isWritable, type StoredTable, type Table } from '@colonnade/catalog';
import { type Branch, typesOf } from '@colonnade/sql';
import { planFor } from '../queries/run-query.ts';
import type { WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import type { PlannedWrite } from '../statements/result.ts';
import { addWritten } from './add-written.ts';
import { checkedRows } from './row-rules.ts';
import { planWrite, writeRows, writeStaged } from './store.ts';

/** Whether rows can go straight to its shards. Those that must be routed are staged first. */
export function takesRowsDirectly(table: Table): table is StoredTable {
  return isWritable(table) && !isPartitioned(table);
}

/** An insert that needs nothing back but the number of its rows. */
export function planRows(context: WriteContext, table: Table, rows: Branch): PlannedWrite<number> {
  if (takesRowsDirectly(table)) {
    const { attempts, write } = planWrite(context, table, checkedRows(context, table, rows));
    return { attempts, run: async () => addWritten(context, [await write()], { cause: 'insert' }) };
  }
  const { attempts, run } = planStage(context, rows);
  const insert = async () => addWritten(context, await writeStaged(context, table, await run()), { cause: 'insert' });
  return { attempts, run: insert };
}

/** As `planRows`, where nobody asks for the plan. */
export async function insertRows(context: WriteContext, table: Table, rows: Branch): Promise<number> {
  if (!takesRowsDirectly(table)) return planRows(context, table, rows).run();
  return addWritten(context, [await writeRows(context, table, checkedRows(context, table, rows))], { cause: 'insert' });
}

/** Rows that are needed more than once are computed once, and staged on the coordinator. */
export function planStage(context: WriteContext, rows: Branch, state?: ClusterState): PlannedWrite<Stage> {
  const attempts = planFor(context, rows, state);
  const fill = () => context.stages.create(typesOf(rows)).fill(attempts.rows());
  return { attempts, run: fill };
}
