// Writing every row of a table again, under a new definition.

import {
  columnsIndexedBy,
  columnsWithRowId,
  dataOf,
  type Index,
  isSubscribed,
  latestWrites,
  put,
  type Segment,
  type StoredTable,
  WRITES_KEPT,
  type Write,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Branch } from '@colonnade/sql';
import { numberedNames, numberedRelation, ownQuery } from '../../queries/own-query.ts';
import type { WriteContext } from '../../session/contexts.ts';
import { addNumbered, numberRows } from '../../writes/add-written.ts';
import { checkUnique, uniqueIndexes } from '../../writes/keys.ts';
import { planWrite } from '../../writes/store.ts';

/** How the rows change. `rows` is given the old table's columns, and gives the new one's, checked. */
export interface Conversion {
  readonly rows: (old: Branch) => Branch;
  /** The ids of the columns that may have new values. */
  readonly changed: readonly number[];
}

/** No write may have committed since the snapshot, and none that began under the old definition may commit afterwards. */
export async function rewrite(
  context: WriteContext,
  old: StoredTable,
  table: StoredTable,
  conversion?: Conversion,
): Promise<void> {
  const hasRows = dataOf(context.state, old.id).segments.length > 0;
  const segments = hasRows ? await writeAgain(context, old, table, conversion) : [];
  context.transaction.add([
    { kind: 'truncate', table: old.id, cause: 'rewrite' },
    put('tables', table),
    { kind: 'constrain', table: old.id, checked: true },
  ]);
  await addNumbered(context, { table, segments }, { cause: 'rewrite' });
  // A check that was put off would look only at the segments that are now gone.
  const inDoubt = (index: Index): boolean =>
    (!!index.deferral && context.transaction.deferred.has('keys')) ||
    columnsIndexedBy(index).some((id) => conversion?.changed.includes(id));
  for (const index of segments.length > 0 ? uniqueIndexes(table).filter(inDoubt) : [])
    await checkUnique(context, table, index, segments, segments);
}

/** A subscription tells the latest row with a key by its id, so its tables pay the room that keeping them takes. */
async function writeAgain(
  context: WriteContext,
  old: StoredTable,
  table: StoredTable,
  conversion: Conversion | undefined,
): Promise<readonly Segment[]> {
  const read = ownQuery(context, `SELECT ${[...numberedNames(old), 'row_id']} FROM target`, {
    target: numberedRelation(old),
  });
  const given = { plan: read.plan, columns: read.columns.slice(0, -1) };
  const rows = conversion?.rows(given) ?? given;
  const before = dataOf(context.state, old.id).segments;
  if (!isSubscribed(context.state, old)) {
    const { segments } = await numberRows(context, await planWrite(context, table, rows).write());
    // With new ids, the rows can no longer be matched to their writes.
    const writes = latestWrites(before, 1).map(([, ...time]): Write => [segments[0]?.firstRow ?? 0, ...time]);
    return segments.map((segment) => ({ ...segment, writes }));
  }
  const withIds = { plan: rows.plan, columns: [...rows.columns, present(read.columns.at(-1))] };
  const { segments } = await planWrite(context, { ...table, columns: columnsWithRowId(table) }, withIds).write();
  const writes = latestWrites(before, WRITES_KEPT);
  return segments.map((segment) => ({ ...segment, writes }));
}
