// Changing where a table's rows are kept, and in what order.

import {
  columnsWithRowId,
  dataOf,
  familyOf,
  hasSegments,
  isPartitioned,
  isSubscribed,
  latestWrites,
  type Segment,
  type StoredTable,
  WRITES_KEPT,
  type Write,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Storage } from '@colonnade/sql';
import { requireControl } from '../../names/lookup.ts';
import { numberedNames, numberedRelation, ownQuery } from '../../queries/own-query.ts';
import type { NameContext, WriteContext } from '../../session/contexts.ts';
import { placedLike } from '../../tables/inherit.ts';
import { addNumbered, numberRows } from '../../writes/add-written.ts';
import { planWrite, type Written } from '../../writes/store.ts';
import { placementOf, sortKeyOf } from './placement.ts';
import { redefine } from './redefine.ts';

/** With what the options say, and otherwise as it was. */
export function withStorage(
  context: NameContext,
  table: StoredTable,
  { shard, shardKey, sortKey, compression = table.compression }: Storage,
): StoredTable {
  const placement =
    shard === undefined && !shardKey ? table.placement : placementOf(context, table, shard, shardKey ?? []);
  return {
    ...table,
    placement,
    sortKey: sortKey ? sortKeyOf(table, sortKey) : table.sortKey,
    compression: compression === 'zstd' ? compression : undefined,
  };
}

/** Under ONLY, a partitioned table changes just what its later partitions take. */
export async function place(context: WriteContext, old: StoredTable, storage: Storage, only: boolean): Promise<void> {
  const table = withStorage(context, old, storage);
  await move(context, old, table);
  if (!isPartitioned(old) || only) return;
  for (const partition of familyOf(context.state, table).slice(1)) {
    if (!hasSegments(partition)) continue;
    requireControl(context, partition);
    const { placement, sortKey, compression } = placedLike(table, partition);
    const spread = storage.shard !== undefined || storage.shardKey;
    await move(context, partition, {
      ...partition,
      ...(spread && { placement }),
      ...(storage.sortKey && { sortKey }),
      ...(storage.compression && { compression }),
    });
  }
}

/** Gives an attached table, and its own partitions, their parent's placement. One with no key asks only that they be sharded. */
export async function movePartition(context: WriteContext, parent: StoredTable, id: number): Promise<void> {
  const describe = ({ placement }: StoredTable): string => JSON.stringify({ ...placement, layout: undefined });
  const keyless = parent.placement.kind === 'sharded' && parent.placement.key.length === 0;
  for (const old of familyOf(context.state, present(context.state.tables.get(id)))) {
    if (!hasSegments(old)) continue;
    const table = placedLike(parent, old);
    if (describe(table) === describe(old) || (keyless && old.placement.kind === 'sharded')) continue;
    if (dataOf(context.state, old.id).segments.length > 0)
      context.notices.push(`moving the rows of "${old.name}" to the placement of "${parent.name}"`);
    await move(context, old, table);
  }
}

/** Writes every row again where it now belongs. */
async function move(context: WriteContext, old: StoredTable, table: StoredTable): Promise<void> {
  const { segments } = dataOf(context.state, old.id);
  const moved = segments.length > 0 ? await writeAgain(context, old, table) : [];
  context.transaction.add([{ kind: 'truncate', table: old.id, cause: 'rewrite' }]);
  await redefine(context, old, table);
  await addNumbered(context, { table, segments: moved }, { cause: 'rewrite' });
}

/** A subscription tells the latest row with a key by its id, so its tables pay the room that keeping them takes. */
async function writeAgain(context: WriteContext, old: StoredTable, table: StoredTable): Promise<readonly Segment[]> {
  const write = (into: StoredTable, names: readonly string[]): Promise<Written> =>
    planWrite(
      context,
      into,
      ownQuery(context, `SELECT ${names} FROM target`, { target: numberedRelation(old) }),
    ).write();
  const before = dataOf(context.state, old.id).segments;
  if (!isSubscribed(context.state, old)) {
    const { segments } = await numberRows(context, await write(table, numberedNames(old)));
    // With new ids, the rows can no longer be matched to their writes.
    const writes = latestWrites(before, 1).map(([, ...time]): Write => [segments[0]?.firstRow ?? 0, ...time]);
    return segments.map((segment) => ({ ...segment, writes }));
  }
  const columns = columnsWithRowId(table);
  const { segments } = await write({ ...table, columns }, [...numberedNames(old), 'row_id']);
  const writes = latestWrites(before, WRITES_KEPT);
  return segments.map((segment) => ({ ...segment, writes }));
}
