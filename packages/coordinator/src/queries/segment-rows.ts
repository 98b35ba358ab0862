// Reads the rows that a backlog names. Their table may have been altered, moved, emptied or dropped since.

import {
  ALL_ROWS,
  type ClusterState,
  dataNodes,
  dataOf,
  liveReplicas,
  NO_DATA,
  type PublishedTable,
  ROW_ID_COLUMN,
  rowCount,
  type Segment,
  type SegmentRows,
  type StoredTable,
  unionOf,
  without,
} from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import { ColonnadeError, groupBy, present } from '@colonnade/protocol';
import type { ReadContext } from '../session/contexts.ts';
import { listed } from './locking/new-versions.ts';
import { numberedNames, numberedRelation, ownQuery } from './own-query.ts';
import { forClient, planFor } from './run-query.ts';

/** Up to this many rows of compacted segments are looked up by their ids. For more, the others are left out. */
const FEW_ROWS = 1000;
const SHARD = 1;

export interface Selection {
  readonly table: PublishedTable;
  readonly rows: readonly SegmentRows[];
  /** Whether the named rows are the ones to leave out. */
  readonly inverted?: boolean;
  readonly columns: readonly number[];
  /** SQL, in which the table's columns are c0, c1 and so on. */
  readonly condition?: string;
}

/** What a condition calls these columns. */
export function namesInCondition(table: PublishedTable, columns: readonly number[]): string[] {
  return numberedNames(storedAs(table), columns);
}

function storedAs({ source: id, name, columns }: PublishedTable): StoredTable {
  const indexes = [{ kind: 'index' as const, name, columns: [ROW_ID_COLUMN] }];
  const rest = { schema: 0, owner: 0, grants: [], sortKey: [], checks: [], references: [], lastColumnId: 0 };
  return { ...rest, kind: 'stored', id, name, columns, indexes, placement: { kind: 'single', shard: SHARD } };
}

/** Gives each batch with its schema, as a client would get them. */
export async function* readRows(
  context: ReadContext,
  selection: Selection,
): AsyncGenerator<{ schema: Uint8Array; batch: Batch }> {
  if (selection.rows.length === 0) return;
  const table = storedAs(selection.table);
  const names = selection.columns.map((id) => present(table.columns.find((column) => column.id === id)).name);
  const { segments, condition } = narrowed(context.state, selection);
  const sql = `SELECT ${numberedNames(table, selection.columns)} FROM source WHERE ${condition} AND (${selection.condition ?? true})`;
  for (const held of byReplicas(segments)) {
    const query = forClient(context, { ...ownQuery(context, sql, { source: numberedRelation(table) }), names }, true);
    for await (const batch of planFor(context, query, asOneShard(context.state, table.id, held)).rows())
      if (batch.rows > 0) yield { schema: query.schema, batch };
  }
}

function narrowed(
  state: ClusterState,
  { table, rows, inverted }: Selection,
): { segments: Segment[]; condition: string } {
  const retired = state.retired.flatMap((old) => (old.table === table.source ? old.segments : []));
  const known = new Map([...dataOf(state, table.source).segments, ...retired].map((segment) => [segment.id, segment]));
  const wanted = rows.map(({ segment, ids }) => ({ segment: present(known.get(segment), `segment ${segment}`), ids }));
  if (inverted)
    return { segments: wanted.map(({ segment, ids }) => ({ ...segment, deleted: ids })), condition: 'true' };
  const all = unionOf(rows.map(({ ids }) => ids));
  const lookUp = rowCount(all) <= FEW_ROWS && wanted.some(({ segment }) => segment.firstRow === undefined);
  const segments = wanted.map(({ segment, ids }) => ({ ...segment, deleted: without(lookUp ? all : ALL_ROWS, ids) }));
  if (!lookUp) return { segments, condition: 'true' };
  return { segments, condition: `row_id IN (${listed(all)})` };
}

function byReplicas(segments: readonly Segment[]): Segment[][] {
  const moved = segments.map((segment) => ({ ...segment, shard: SHARD }));
  const groups = groupBy(moved, ({ replicas, inline }) => (inline ? undefined : `${replicas}`));
  return [...groups.values()];
}

/** The shard that a retired segment was on may be gone, so it is read wherever it is held. */
function asOneShard(state: ClusterState, table: number, segments: readonly Segment[]): ClusterState {
  const first = present(segments[0]);
  const placement = first.inline ? dataNodes(state).map(({ name }) => name) : liveReplicas(state, first);
  if (placement.length === 0)
    throw new ColonnadeError('58P01', `segment ${first.id} is lost, with the nodes that held it`);
  const shards = new Map([[SHARD, { id: SHARD, placement }]]);
  return { ...state, shards, data: new Map([[table, { ...NO_DATA, segments }]]) };
}
