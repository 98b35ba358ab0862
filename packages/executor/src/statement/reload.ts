import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type ClusterState,
  columnsWithRowId,
  dataNodes,
  ROW_ID_COLUMN,
  type Segment,
  type StoredTable,
} from '@colonnade/catalog';
import { type node, present } from '@colonnade/protocol';
import { SegmentStore } from '@colonnade/storage';
import { decodeColumns, decodeSegment } from '../nodes/messages.ts';
import { TableSink } from '../worker/table-sink.ts';
import { unchanged } from '../worker/unchanged.ts';
import type { Worker } from '../worker/worker.ts';
import { scanInput } from './tasks.ts';
import { usableBy } from './topology.ts';
import { tableSinkOf } from './write-targets.ts';

interface Source<Outside> {
  readonly segments: readonly Outside[];
  readonly read: (segment: Outside) => AsyncIterable<Uint8Array>;
  /** With it, the rows keep their ids, plus so much. Otherwise they are stored with none. */
  readonly shiftIds: number | undefined;
}

/**
 * Sends the live rows of segments from outside the cluster to a table's shards, whichever shards they were on.
 * Each is kept in a scratch store of this node while it is read, which verifies it.
 */
export async function reloadSegments<Outside extends Pick<Segment, 'id' | 'checksum' | 'firstRow' | 'deleted'>>(
  { state, worker, startedAt, signal }: { state: ClusterState; worker: Worker; startedAt: number; signal: AbortSignal },
  stored: StoredTable,
  { segments, read, shiftIds }: Source<Outside>,
): Promise<Segment[]> {
  const withIds = columnsWithRowId(stored);
  const table = shiftIds === undefined ? stored : { ...stored, columns: withIds };
  const ids = table.columns.map(({ id }) => id);
  const scan = present(scanInput(state, table, ids, []).source).value as node.ScanInput;
  const columns = decodeColumns(scan.columns);
  const types = columns.map(({ type }) => type);
  // The rows come once, so it must be known beforehand where they cannot go.
  const down = new Set(await worker.peers.findDown(dataNodes(state)));
  const targets = tableSinkOf(state, { table, startedAt }, usableBy(worker.peers, down));
  const values = ids.map((id, at) => (id === ROW_ID_COLUMN ? `c${at} + (${shiftIds})::BIGINT` : `c${at}`));
  const query = { sql: `SELECT ${values} FROM colonnade_input(0)`, output: types };
  const scratch = await mkdtemp(join(worker.limits.spillDirectory, 'reload-'));
  const store = SegmentStore.open(scratch);
  const sink = new TableSink(targets, worker.sinkContext(signal));
  try {
    for (const segment of segments) {
      await store.receive(segment, read(segment));
      const { chunks, checkUnchanged } = await store.scan(segment, columns, []);
      const input = { types, chunks, checkUnchanged };
      const rows = worker.kernel.run({ ...query, inputs: [input], partition: targets.partitioning }, signal);
      for await (const batch of unchanged([input], () => rows)) await sink.add(batch, batch.part);
      await store.remove([segment.id]);
    }
    return (await sink.finish()).map(decodeSegment);
  } finally {
    sink.close();
    store.close();
    await rm(scratch, { recursive: true });
  }
}
