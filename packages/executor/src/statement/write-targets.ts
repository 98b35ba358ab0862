import { type ClusterState, dataNodes, MIRROR_SHARD, type StoredTable, shardsOf } from '@colonnade/catalog';
import { type node, present } from '@colonnade/protocol';
import { addressOf } from '../nodes/messages.ts';

/** Where the rows of a table go. They come with every column, in the table's order. */
export function tableSinkOf(state: ClusterState, table: StoredTable, startedAt: number): node.TableSink {
  const positions = (ids: readonly number[]): number[] =>
    ids.map((id) => table.columns.findIndex((column) => column.id === id));
  const target = (shard: number, homes = present(state.shards.get(shard)).homes): node.WriteTarget => ({
    startedAt,
    columns: table.columns.map(({ id, type }) => ({ id, type })),
    sortKey: positions(table.sortKey),
    shard,
    homes: homes.map((name) => addressOf(state, name)),
  });
  const { placement } = table;
  if (placement.kind === 'single') return { targets: [target(placement.shard)] };
  // The first data node is the keeper, which has just been seen alive.
  if (placement.kind === 'mirror')
    return {
      targets: [
        target(
          MIRROR_SHARD,
          dataNodes(state).map(({ name }) => name),
        ),
      ],
    };
  const layout = present(state.layouts.get(placement.layout));
  const shards = shardsOf(layout);
  const targets = shards.map((shard) => target(shard));
  if (placement.key.length === 0 || shards.length === 1) return { targets };
  return {
    targets,
    partitioning: { keys: positions(placement.key), slots: layout.slots.map((shard) => shards.indexOf(shard)) },
  };
}
