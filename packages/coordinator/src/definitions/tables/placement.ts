import { currentLayout, hashFamily, type Placement, type StoredTable, typeName } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { checkComparable } from '@colonnade/sql';
import { requireColumn } from '../../names/lookup.ts';
import type { NameContext } from '../../session/contexts.ts';

type Columns = Pick<StoredTable, 'name' | 'columns' | 'indexes'>;

/** With neither option, a table is sharded by its primary key, or else batch by batch. */
export function placementOf(
  { state }: NameContext,
  table: Columns,
  shard: 'all' | number | undefined,
  shardKey: readonly string[],
): Placement {
  if (shard !== undefined && shardKey.length > 0)
    throw new ColonnadeError('42P16', 'a table has shard or shard_key, not both');
  if (shard === 'all') return { kind: 'mirror' };
  if (shard !== undefined) {
    if (state.shards.has(shard)) return { kind: 'single', shard };
    throw new ColonnadeError('42704', `shard ${shard} does not exist`, {
      hint: `The shards are ${[...state.shards.keys()].join(', ')}.`,
    });
  }
  const key = shardKey.map((name) => {
    const { id, type } = requireColumn(table, name);
    if (hashFamily(type)) return id;
    throw new ColonnadeError('42804', `column "${name}" of type ${typeName(type)} cannot be a shard key`);
  });
  const primary = table.indexes.find(({ kind }) => kind === 'primaryKey')?.columns ?? [];
  return { kind: 'sharded', layout: currentLayout(state).id, key: key.length > 0 ? key : primary };
}

export function sortKeyOf(table: Columns, names: readonly string[]): number[] {
  return names.map((name) => {
    const { id, type } = requireColumn(table, name);
    checkComparable(type, 'ordering');
    return id;
  });
}
