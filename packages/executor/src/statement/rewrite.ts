import {
  type ClusterState,
  ROW_ID_COLUMN,
  type Segment,
  type StoredTable,
  withHiddenColumns,
} from '@colonnade/catalog';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import { decodeSegment } from '../nodes/messages.ts';
import type { Worker } from '../worker/worker.ts';
import { scanInput } from './tasks.ts';
import { tableSinkOf } from './write-targets.ts';

/** Writes the live rows of some segments of one shard again, in order and with their ids, on the shard's own node. */
export async function rewriteSegments(
  { state, worker, startedAt, signal }: { state: ClusterState; worker: Worker; startedAt: number; signal: AbortSignal },
  stored: StoredTable,
  segments: readonly Segment[],
): Promise<Segment[]> {
  const columns = withHiddenColumns(stored).columns.filter(({ id }) => id >= ROW_ID_COLUMN);
  const table = { ...stored, columns };
  const target = present(
    tableSinkOf(state, table, startedAt).targets.find(({ shard }) => shard === segments[0]?.shard),
  );
  const task: node.Task = {
    // It sets no memory aside, so that it never makes a query wait.
    admission: { query: `rewrite of ${segments[0]?.id}`, bytes: 0, wait: false },
    sql: 'SELECT * FROM colonnade_input(0)',
    timeZone: 'UTC',
    inputs: [
      scanInput(
        state,
        table,
        columns.map(({ id }) => id),
        segments,
      ),
    ],
    output: columns.map(({ type }) => type),
    sink: { $case: 'table', value: { targets: [target] } },
  };
  let written: Segment[] | undefined;
  for await (const { output } of worker.reach(present(target.homes[0])).run(task, signal)) {
    if (output?.$case === 'summary') written = output.value.segments.map(decodeSegment);
  }
  if (written) return written;
  throw new ColonnadeError('08006', 'a node stopped before the end of a rewrite');
}
