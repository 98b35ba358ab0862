// A table first takes the current layout, which its new rows follow, and its old segments are then split one lot at a
// time. Until the last has been, the planner takes a key to be on its old shard or its new one.
import {
  type ClusterState,
  currentLayout,
  dataOf,
  expandedBytes,
  hasNoCopy,
  PlacementPlan,
  put,
  qualifiedName,
  type Segment,
  type ShardedTable,
  shardedTables,
  withActions,
} from '@colonnade/catalog';
import { SEGMENT_ROWS } from '@colonnade/executor';
import { awaitPlacement, type JobKind, outlast, stopMoving } from './step.ts';

const LOT_BYTES = 64 * 2 ** 20;
const LOT_SEGMENTS = 2000;

export const rebalance: JobKind<'rebalance'> = {
  step(state, _, standing) {
    const { id: layout } = currentLayout(state);
    const tables = shardedTables(state);
    const remaining = tables
      .flatMap((table) => outside(state, table, layout))
      .reduce((sum, { bytes }) => sum + bytes, 0);
    const stale = tables.filter(({ placement }) => placement.layout !== layout);
    const moving = tables.find((table) => !stale.includes(table) && outside(state, table, layout).length > 0);
    if (moving) {
      const move = { table: moving.id, lots: nextLots(outside(state, moving, layout)) };
      return { message: `moving rows of ${qualifiedName(state, moving.id)}`, remaining, move };
    }
    if (stale.length > 0) {
      const filled = stale.filter(({ id }) => dataOf(state, id).segments.length > 0);
      const later = new Set(filled.slice(1));
      const actions = stale
        .filter((table) => !later.has(table))
        .map((table) => put('tables', { ...table, placement: { ...table.placement, layout } }));
      return { message: 'moving rows', remaining, actions };
    }
    const waiting = outlast(state, standing);
    if (waiting) return waiting;
    const actions = new PlacementPlan(state).even().actions();
    const done = { status: 'done', message: `every table is spread over the ${state.shards.size} shards` } as const;
    return { ...(awaitPlacement(withActions(state, actions)) ?? done), actions, outlasts: standing.outlasts };
  },
  undo: stopMoving,
};

function outside(state: ClusterState, table: ShardedTable, layout: number): Segment[] {
  return dataOf(state, table.id).segments.filter((segment) => segment.layout !== layout && !hasNoCopy(state, segment));
}

/** One for each shard, so that all their nodes work at once. */
function nextLots(segments: readonly Segment[]): Segment[][] {
  const lots = new Map<
    number,
    { readonly layout: number | undefined; segments: Segment[]; rows: number; bytes: number }
  >();
  for (const segment of segments) {
    const lot = lots.get(segment.shard) ?? { layout: segment.layout, segments: [], rows: 0, bytes: 0 };
    lots.set(segment.shard, lot);
    const full = lot.rows >= SEGMENT_ROWS || lot.bytes >= LOT_BYTES || lot.segments.length >= LOT_SEGMENTS;
    if (full || lot.layout !== segment.layout) continue;
    lot.segments.push(segment);
    lot.rows += segment.rows;
    lot.bytes += expandedBytes(segment);
  }
  return [...lots.values()].map((lot) => lot.segments);
}
