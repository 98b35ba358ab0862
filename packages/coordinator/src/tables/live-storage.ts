import type { StoredTable } from '@colonnade/catalog';
import { notLive } from '@colonnade/planner';

/** A live view does not store its own columns, so nothing can be placed, sorted or checked by them. */
export function checkLiveStorage({ placement, sortKey, indexes }: StoredTable): void {
  if (placement.kind === 'sharded' && placement.key.length > 0) throw notLive('a shard key');
  if (sortKey.length > 0) throw notLive('a sort key');
  if (indexes.some(({ kind }) => kind !== 'index')) throw notLive('a unique index');
}
