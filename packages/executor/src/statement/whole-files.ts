// Files that the segment stores keep, but that no query scans.
import { randomUUID } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { disksNeeded, liveReplicas, MIRROR_SHARD, type Segment, segmentId, wantedReplicas } from '@colonnade/catalog';
import { ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import { addressOf } from '../nodes/messages.ts';
import { copyToPlacement } from '../worker/build-segments.ts';
import type { RewriteContext } from './rewrite.ts';

/** On this node, which must be a data node, and on the others, as a mirror's segment is. */
export async function storeEverywhere(
  { state, worker, startedAt, signal }: RewriteContext,
  bytes: Uint8Array,
): Promise<Segment> {
  const { peers } = worker;
  const file = {
    id: segmentId(startedAt, randomUUID()),
    rows: 0,
    bytes: bytes.length,
    checksum: crc32(bytes),
    columns: {},
  };
  await worker.segments.put(file, bytes);
  const placement = [...new Set([peers.self, ...wantedReplicas(state)(MIRROR_SHARD)])].map((name) =>
    addressOf(state, name),
  );
  const target = { placement, standIns: [], disks: disksNeeded(state, MIRROR_SHARD) };
  const replicas = await copyToPlacement(file, target, { ...worker.sinkContext(signal), peers });
  return { ...file, shard: MIRROR_SHARD, replicas };
}

/** From the first replica that has it sound. */
export async function readWhole(
  { state, worker, signal }: Omit<RewriteContext, 'startedAt'>,
  file: Segment,
): Promise<Buffer> {
  const { peers } = worker;
  const names = liveReplicas(state, file).sort((a, b) => Number(b === peers.self) - Number(a === peers.self));
  const failures: string[] = [];
  for (const replica of peers.upFirst(names.map((name) => addressOf(state, name)))) {
    try {
      const pieces: Uint8Array[] = [];
      for await (const { bytes } of worker.reach(replica).readSegment({ id: file.id }, signal)) pieces.push(bytes);
      const whole = Buffer.concat(pieces);
      if (crc32(whole) === file.checksum) return whole;
      failures.push(`the copy on node "${replica.name}" is damaged`);
    } catch (error) {
      signal.throwIfAborted();
      peers.blame(error);
      failures.push(toColonnadeError(error).message);
    }
  }
  throw new ColonnadeError(
    '58P01',
    `no node can give segment ${file.id} of history: ${failures.join('; ') || 'every copy was lost'}`,
    {
      hint: 'See: colonnade status',
    },
  );
}
