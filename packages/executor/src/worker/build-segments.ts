import { randomUUID } from 'node:crypto';
import { type Compression, type Segment, type SegmentFile, type SqlType, segmentId } from '@colonnade/catalog';
import { type Batch, chunkOf, type Kernel } from '@colonnade/kernel';
import { ColonnadeError, type node, toColonnadeError } from '@colonnade/protocol';
import { decodeColumns } from '../nodes/messages.ts';
import type { Peers } from '../nodes/peers.ts';
import { collect } from '../streams/outlet.ts';
import { wholeChunks } from './inbox.ts';
import type { LocalSegments } from './local-segments.ts';
import type { SinkContext } from './sink.ts';

export const SEGMENT_ROWS = 1_000_000;
const SEGMENT_BYTES = 64 * 2 ** 20;

interface BuildContext extends SinkContext {
  readonly kernel: Kernel;
  readonly peers: Peers;
  readonly segments: LocalSegments;
}

/** Cuts a stream of rows into segments. One is being stored while the next fills. */
export async function* buildSegments(
  target: node.WriteTarget,
  batches: AsyncIterable<Batch>,
  context: BuildContext,
): AsyncGenerator<Segment> {
  let filling = { batches: [] as Batch[], rows: 0, bytes: 0 };
  let storing: Promise<Segment> | undefined;
  for await (const batch of batches) {
    filling.batches.push(batch);
    filling.rows += batch.rows;
    filling.bytes += batch.body.length;
    if (filling.rows < SEGMENT_ROWS && filling.bytes < SEGMENT_BYTES) continue;
    if (storing) yield await storing;
    storing = storeSegment(target, filling.batches, context).then((segment) => ({ ...segment, full: true }));
    // Its failure is thrown when it is awaited, and matters to nobody if the stream fails first.
    storing.catch(() => {});
    filling = { batches: [], rows: 0, bytes: 0 };
  }
  if (storing) yield await storing;
  if (filling.rows > 0) yield await storeSegment(target, filling.batches, context);
}

async function storeSegment(target: node.WriteTarget, batches: Batch[], context: BuildContext): Promise<Segment> {
  const columns = decodeColumns(target.columns);
  const types = columns.map(({ type }) => type);
  const sorted = target.sortKey.length > 0 ? await sort(batches, types, target.sortKey, context) : batches;
  const file = await context.segments.write(
    segmentId(target.startedAt, randomUUID()),
    columns,
    sorted,
    target.compression as Compression,
  );
  return {
    ...file,
    shard: target.shard,
    layout: target.layout,
    replicas: await copyToPlacement(file, target, context),
  };
}

function sort(batches: Batch[], types: SqlType[], key: number[], { kernel, signal }: BuildContext): Promise<Batch[]> {
  const input = wholeChunks(
    types,
    batches.map((batch) => chunkOf(batch, types)),
  );
  const sql = `SELECT * FROM colonnade_input(0) ORDER BY ${key.map((position) => `c${position}`).join(', ')}`;
  return collect(kernel.run({ sql, inputs: [input], output: types }, signal));
}

/** Repair brings the segment to a node that misses it, and a query that cannot wait fetches it. */
export async function copyToPlacement(
  file: SegmentFile,
  target: Pick<node.WriteTarget, 'placement' | 'standIns' | 'disks'>,
  context: SinkContext & Pick<BuildContext, 'peers'>,
): Promise<string[]> {
  const { peers, signal } = context;
  const source = { id: file.id, checksum: file.checksum, replicas: target.placement.slice(0, 1) };
  const replicas = [context.self];
  const failures: string[] = [];
  const copyTo = async (peer: node.NodeAddress): Promise<void> => {
    try {
      await context.reach(peer).copySegment(source, signal);
      replicas.push(peer.name);
    } catch (error) {
      peers.blame(error);
      failures.push(toColonnadeError(error).message);
    }
  };
  const placement = target.placement.slice(1);
  const up = placement.filter(({ name }) => peers.seemsUp(name));
  await Promise.all(up.map(copyTo));
  const reserves = peers.upFirst([...target.standIns, ...placement.filter((peer) => !up.includes(peer))]);
  for (const reserve of reserves) if (replicas.length < target.disks) await copyTo(reserve);
  signal.throwIfAborted();
  if (replicas.length >= target.disks) return replicas;
  throw new ColonnadeError('53000', `the rows need a second data node: ${failures.join('; ') || 'it is lost'}`, {
    hint: 'See: colonnade status',
  });
}
