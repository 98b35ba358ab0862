import {
  type ClusterState,
  columnsWithRowId,
  dataNodes,
  ROW_ID_COLUMN,
  type Segment,
  SLOT_COUNT,
  type StoredTable,
  storedFormOf,
} from '@colonnade/catalog';
import { ColonnadeError, hasCode, type node, present } from '@colonnade/protocol';
import { decodeSegment, encodeType } from '../nodes/messages.ts';
import type { Worker } from '../worker/worker.ts';
import { scanInput } from './tasks.ts';
import { usableBy } from './topology.ts';
import { tableSinkOf } from './write-targets.ts';

export interface RewriteContext {
  readonly state: ClusterState;
  readonly worker: Worker;
  readonly startedAt: number;
  readonly signal: AbortSignal;
}

/**
 * Writes the live rows of some segments again, in order and with their ids. The segments share a shard and a layout. If
 * that is not the table's, the rows go to where the table's puts them.
 */
export async function rewriteSegments(
  { state, worker, startedAt, signal }: RewriteContext,
  stored: StoredTable,
  segments: readonly Segment[],
): Promise<Segment[]> {
  const first = present(segments[0]);
  const form = storedFormOf(stored, state.covers.get(stored.id));
  const columns = columnsWithRowId(form);
  const table = { ...form, columns };
  const everywhere = tableSinkOf(state, { table, startedAt }, usableBy(worker.peers, new Set()));
  const own = present(everywhere.targets.find(({ shard }) => shard === first.shard));
  const sink =
    first.layout === own.layout
      ? { targets: [own] }
      : { ...everywhere, partitioning: everywhere.partitioning ?? shareOut(state, first, everywhere) };
  // It sets no memory aside, so that it never makes a query wait.
  const admission = { query: `rewrite of ${first.id}`, bytes: 0, wait: false, lookup: false, share: undefined };
  const task: node.Task = {
    fragment: 0,
    streams: false,
    sql: 'SELECT * FROM colonnade_input(0)',
    picks: [],
    zones: [],
    inputs: [
      scanInput(
        state,
        table,
        columns.map(({ id }) => id),
        segments,
      ),
    ],
    output: columns.map(({ type }) => encodeType(type)),
    sink: { $case: 'table', value: sink },
  };
  let written: Segment[] | undefined;
  try {
    const { replies } = worker.reach(present(own.placement[0])).run({ admission, tasks: [task] }, signal);
    for await (const { outputs } of replies) {
      const output = outputs.at(-1)?.output;
      if (output?.$case === 'summary') written = output.value.segments.map(decodeSegment);
    }
  } catch (error) {
    if (hasCode(error, '08001', '08006')) await worker.peers.findDown(dataNodes(state));
    throw error;
  }
  if (written) return written;
  throw new ColonnadeError('08006', 'a node stopped before the end of a rewrite');
}

/** Rows with no key go by their ids, in the proportions in which their shard's hash slots have gone. */
function shareOut(state: ClusterState, segment: Segment, { targets }: node.TableSink): node.Partitioning {
  const { columns, layout } = present(targets[0]);
  const [before, after] = [segment.layout, layout].map((id) => present(state.layouts.get(present(id))).slots);
  const heirs = present(after).filter((_, slot) => before?.[slot] === segment.shard);
  const drawn = Array.from({ length: SLOT_COUNT }, (_, slot) => ({
    shard: heirs[slot % heirs.length],
    lot: Math.random(),
  }));
  // In a new order each time, or the rows that stayed at the last rebalancing would all stay again.
  drawn.sort((a, b) => a.lot - b.lot);
  return {
    keys: [columns.findIndex(({ id }) => id === ROW_ID_COLUMN)],
    slots: drawn.map(({ shard }) => targets.findIndex((target) => target.shard === shard)),
  };
}
