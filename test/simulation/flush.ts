// Stands in for the rewriting of rows, which needs a kernel. Each inline segment becomes a file of its own bytes.
import type { ClusterState, Segment } from '@colonnade/catalog';
import type { Worker } from '@colonnade/executor';
import type { SegmentStore } from '@colonnade/storage';
import { nameOf, store } from './store.ts';

export const stores = new WeakMap<Worker, SegmentStore>();

export async function rewriteSegments(
  { state, worker }: { state: ClusterState; worker: Worker },
  _table: unknown,
  segments: readonly Segment[],
) {
  const files: Segment[] = [];
  for (const { id, shard, inline } of segments) {
    const bytes = Buffer.from(inline!.body, 'base64');
    files.push(await store({ store: stores.get(worker)!, worker }, state, { name: nameOf(id), shard, bytes }));
  }
  return files;
}
