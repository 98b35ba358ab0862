import { columnsIndexedBy, ROW_IDS, type StoredTable } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { WriteContext } from '../session/contexts.ts';
import { isDeferred } from './constraints/deferral.ts';
import { claimKeys, rowsIn, uniqueIndexes } from './keys.ts';
import { checkRetained } from './retention.ts';
import type { Written } from './store.ts';
import { lockForWriting } from './write-locks.ts';

/** `assigned` has the only columns whose values may be new. Through a parent, where rows may move, there are only their `names`. */
export type Cause =
  | { readonly cause: 'insert' | 'rewrite' }
  | { readonly cause: 'update'; readonly assigned?: readonly number[] | undefined; readonly names?: readonly string[] };

/** Gives the rows their ids, adds them to the transaction and checks their keys. Gives their number. */
export async function addWritten(context: WriteContext, written: readonly Written[], why: Cause): Promise<number> {
  for (const some of written) await addNumbered(context, await numberRows(context, some), why);
  return rowsIn(written.flatMap(({ segments }) => segments));
}

/** The ids that one node gives ascend. */
export async function numberRows(context: WriteContext, written: Written): Promise<Written> {
  const { segments } = written;
  if (segments.length === 0) return written;
  let next = await context.counters.take(ROW_IDS, rowsIn(segments));
  const writes = [[next, Date.now()] as const];
  const numbered = segments.map((segment) => {
    next += segment.rows;
    return { ...segment, firstRow: next - segment.rows, writes };
  });
  return { ...written, segments: numbered };
}

export async function addNumbered(
  context: WriteContext,
  { table, segments, replaces }: Written,
  why: Cause,
): Promise<void> {
  if (segments.length === 0) return;
  if (table.partitionBy) throw new ColonnadeError('XX000', `internal error: rows of "${table.name}" were not routed`);
  if (why.cause !== 'rewrite') checkRetained(context, table);
  await lockForWriting(context, table.id);
  const assigned = why.cause === 'update' ? (why.assigned ?? (why.names && idsOf(table, why.names))) : undefined;
  context.transaction.add([
    {
      kind: 'addSegments',
      table: table.id,
      cause: why.cause,
      segments,
      ...(assigned && { assigned }),
      ...(replaces && { replaces }),
    },
  ]);
  const changes = (column: number): boolean => why.cause === 'update' && (why.assigned?.includes(column) ?? true);
  const indexes = uniqueIndexes(table).filter(
    (index) => why.cause === 'insert' || columnsIndexedBy(index).some(changes),
  );
  const due = indexes.filter((index) => !isDeferred(context, table, index));
  if (due.length < indexes.length) context.transaction.deferred.add('keys');
  if (due.length > 0) await claimKeys(context, table, due, segments);
}

/** A child may generate columns that its parent does not. */
function idsOf({ columns }: StoredTable, names: readonly string[]): number[] {
  return columns.flatMap(({ id, name, generated }) => (generated || names.includes(name) ? id : []));
}
