import { backlogs, type ClusterState, MIRROR_SHARD, type Node, nextPlacement } from '@colonnade/catalog';
import { type admin, present } from '@colonnade/protocol';

/** Each node's copy of each of its shards, and of the mirror tables. */
export function describeCopies(state: ClusterState, down: ReadonlySet<string>): admin.CopyDescription[] {
  const lacking = backlogs(state);
  const describe = (shard: number, node: Node, serves: boolean, stays: boolean): admin.CopyDescription => {
    const { segments = 0, bytes = 0 } = lacking.get(shard)?.get(node.name) ?? {};
    const conditions = {
      lost: node.status === 'lost',
      down: down.has(node.name),
      filling: !serves,
      leaving: !stays,
      behind: segments > 0,
    };
    const [condition = 'serving'] = Object.entries(conditions).find(([, holds]) => holds) ?? [];
    return {
      shard: shard === MIRROR_SHARD ? undefined : shard,
      node: node.name,
      state: condition,
      missingSegments: segments,
      missingBytes: bytes,
    };
  };
  const shards = [...state.shards.values()].flatMap((shard) =>
    [...new Set([...shard.placement, ...nextPlacement(shard)])].map((name) =>
      describe(
        shard.id,
        present(state.nodes.get(name)),
        shard.placement.includes(name),
        nextPlacement(shard).includes(name),
      ),
    ),
  );
  const mirrors = [...state.nodes.values()]
    .filter(({ role, status }) => role !== 'coordinator' && status !== 'joined' && status !== 'spare')
    .map((node) => describe(MIRROR_SHARD, node, node.status !== 'filling', node.status !== 'leaving'));
  return [...shards, ...mirrors];
}
