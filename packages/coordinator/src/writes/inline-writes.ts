// Which writes put their rows in the log. One that finds the tail full writes a file, which is what holds writers back.
import { ROW_ID_COLUMN, type StoredTable, sameType, tailHasRoom, tailSize } from '@colonnade/catalog';
import { type Batch, batchOfValues, selectColumns } from '@colonnade/kernel';
import { constantRows, operatorsIn } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import { type Branch, type Plan, positionOf, typesOf } from '@colonnade/sql';
import { directRows } from '../queries/direct/direct-rows.ts';
import type { ReadContext } from '../session/contexts.ts';

const MOST_ROWS = 1000;
/** Transactions do not see each other's rows until they commit, so each adds only so much to the tails. */
const TRANSACTION_BYTES = 256 * 2 ** 10;

/** How many bytes of these rows may be inline. */
export function inlineBytesFor(context: ReadContext, table: StoredTable, rows: Plan): number {
  const { worker, state, transaction } = context;
  const { columns } = table;
  if (columns.length === 0 || columns.some(({ id }) => id === ROW_ID_COLUMN) || !isAtHand(context, rows)) return 0;
  const own = transaction.actions.reduce(
    (sum, action) => sum + (action.kind === 'addSegments' ? tailSize(action.segments).bytes : 0),
    0,
  );
  const bytes = Math.min(worker.limits.inlineLimit, TRANSACTION_BYTES - own);
  return bytes > 0 && tailHasRoom(state, table.id) && worker.hasRoom(bytes) ? bytes : 0;
}

/** The table's rows, if they are staged as they stand or take no query. */
export async function batchesAtHand(
  context: ReadContext,
  table: StoredTable,
  rows: Branch,
): Promise<Batch[] | undefined> {
  const { plan, columns } = rows;
  if (!table.columns.every(({ type }, at) => sameType(type, present(columns[at]).type))) return undefined;
  if (plan.kind !== 'provided') {
    const constants = constantRows(rows);
    return constants ? [batchOfValues(typesOf(rows), constants)] : directRows(context, rows, context.state);
  }
  const stage = present(context.stages.find(plan.name));
  const sources = columns.map(({ id }) => present(plan.sources[positionOf(plan, id)]));
  // What follows a stage's own columns is made by a query.
  if (sources.some((source) => source >= stage.types.length)) return undefined;
  await stage.ready();
  return stage.rows <= MOST_ROWS ? stage.batches.map((batch) => selectColumns(batch, stage.types, sources)) : undefined;
}

/** Whether they come from a few rows that the coordinator has. */
function isAtHand({ stages }: ReadContext, rows: Plan): boolean {
  return operatorsIn(rows).every((operator) => {
    if (operator.kind === 'values') return operator.rows.length <= MOST_ROWS;
    if (operator.kind === 'provided') return (stages.find(operator.name)?.rows ?? Infinity) <= MOST_ROWS;
    return operator.kind !== 'scan' && operator.kind !== 'generate';
  });
}
