// Changing where a table's rows are kept, and in what order.

import { dataOf, familyOf, hasSegments, isPartitioned, put, type StoredTable } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Storage } from '@colonnade/sql';
import { requireControl } from '../../names/lookup.ts';
import type { NameContext, WriteContext } from '../../session/contexts.ts';
import { placedLike } from '../../tables/inherit.ts';
import { checkLiveStorage } from '../../tables/live-storage.ts';
import { placementOf, sortKeyOf } from './placement.ts';
import { rewrite } from './rewrite.ts';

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
    compression: compression === 'auto' ? undefined : compression,
  };
}

/** Under ONLY, a partitioned table changes just what its later partitions take. */
export async function place(context: WriteContext, old: StoredTable, storage: Storage, only: boolean): Promise<void> {
  const table = withStorage(context, old, storage);
  if (old.materialized?.live) {
    checkLiveStorage(table);
    context.transaction.add([
      { kind: 'cover', view: old.id },
      put('tables', table),
      { kind: 'constrain', table: old.id, checked: false },
    ]);
    return;
  }
  await rewrite(context, old, table);
  if (!isPartitioned(old) || only) return;
  for (const partition of familyOf(context.state, table).slice(1)) {
    if (!hasSegments(partition)) continue;
    requireControl(context, partition);
    const { placement, sortKey, compression } = placedLike(table, partition);
    const spread = storage.shard !== undefined || storage.shardKey;
    await rewrite(context, partition, {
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
    await rewrite(context, old, table);
  }
}
