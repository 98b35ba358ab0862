// The locks that writes take unasked. They only make writers wait their turn: the leader checks each commit all the same.
import { type Action, columnsIndexedBy, hasSegments, rowSetOf, type SegmentRows, unionOf } from '@colonnade/catalog';
import { hasCode } from '@colonnade/protocol';
import { conflict, isTableLocked, KEYS, ROW_MODES, ROWS, tableLocksFor } from '@colonnade/transaction';
import type { ReadContext } from '../session/contexts.ts';
import { lockInTable } from '../session/take-lock.ts';

/** Outside a block it takes none, unless the leader refuses its commit. */
export async function lockForWriting(context: ReadContext, table: number): Promise<void> {
  if (context.locks && context.session?.block)
    await lockInTable(context, { table, mode: 'RowExclusiveLock', implicit: true });
}

export async function lockTablesFor(context: ReadContext, actions: readonly Action[]): Promise<void> {
  for (const [table, mode] of tableLocksFor(actions)) await lockInTable(context, { table, mode, implicit: true });
}

/** `assigned` has the only columns that an update changes. */
export async function lockChanged(
  context: ReadContext,
  changed: ReadonlyMap<number, readonly SegmentRows[]>,
  assigned: readonly number[] | undefined,
): Promise<void> {
  if (!context.locks) return;
  for (const [table, rows] of [...changed].sort(([a], [b]) => a - b)) {
    const stored = context.state.tables.get(table);
    const keys = hasSegments(stored) ? stored.indexes.filter(({ kind }) => kind !== 'index') : [];
    const keepsKeys = assigned && !keys.flatMap(columnsIndexedBy).some((column) => assigned.includes(column));
    const part = { type: ROWS, ids: unionOf(rows.map(({ ids }) => ids)) };
    await lockForWriting(context, table);
    await lockInTable(context, { table, part, mode: ROW_MODES[keepsKeys ? 'noKeyUpdate' : 'update'], implicit: true });
  }
}

/** A plain insert outside a block takes none, so that it costs no call to the leader. */
export async function lockKeys(context: ReadContext, table: number, hashes: readonly number[]): Promise<void> {
  if (!context.locks || !(context.session?.block || context.transaction.resolvesConflicts)) return;
  const part = { type: KEYS, ids: rowSetOf(hashes) };
  await lockInTable(context, { table, part, mode: 'ExclusiveLock', implicit: true });
}

/** For a statement outside a block that has failed. Gives 40001 if it is to be run again, and then it holds no rows. */
export async function afterWaiting(context: ReadContext, error: unknown): Promise<unknown> {
  const { process, transaction } = context;
  if (!hasCode(error, '40001', '40P01') && !isTableLocked(error)) return error;
  process.locks.releaseSince(0);
  // With one of its session's locks in the cycle, it would only meet the deadlock again.
  if (hasCode(error, '40P01')) return process.locks.holdsAny ? error : conflict('a row was locked');
  if (!isTableLocked(error)) return error;
  await lockTablesFor(context, transaction.actions);
  return conflict('a table was locked');
}
