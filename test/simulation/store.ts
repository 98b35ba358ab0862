import { crc32 } from 'node:zlib';
import { type ClusterState, dataNodes, disksNeeded, type Segment, segmentId, wantedReplicas } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { addressOf, sourceOf } from '../../packages/executor/src/nodes/messages.ts';
import type { Process } from './machine.ts';

/** What an inline segment's id shares with that of the file which is made of it. */
export const nameOf = (id: string) => id.slice(id.indexOf('-') + 1);

/** As a write does: the client's node has the bytes first, and the shard's nodes, or stand-ins, copy them. */
export async function store(
  { store, worker }: Pick<Process, 'store' | 'worker'>,
  state: ClusterState,
  { name, shard, bytes }: { name: string; shard: number; bytes: Buffer },
): Promise<Segment> {
  const file = { id: segmentId(state.version, name), rows: 1, bytes: bytes.length, checksum: crc32(bytes) };
  const segment = { ...file, columns: {}, shard, full: true, replicas: [worker.peers.self] };
  await store.receive(file, [bytes] as never);
  const replicas: string[] = [];
  const wanted = Math.min(2, disksNeeded(state, shard));
  for (const name of new Set([...wantedReplicas(state)(shard), ...dataNodes(state).map(({ name }) => name)])) {
    const copying = worker
      .reach(addressOf(state, name))
      .copySegment(sourceOf(state, segment), AbortSignal.timeout(500));
    await copying.then(
      () => replicas.push(name),
      () => {},
    );
    if (replicas.length === wanted) return { ...segment, replicas };
  }
  throw new ColonnadeError('53000', 'too few disks took the segment');
}
