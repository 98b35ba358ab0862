// Resolves a fragment, at one snapshot, into what a node needs to run it.
import {
  type ClusterState,
  dataOf,
  hasNoCopy,
  lookupColumns,
  lostReplicas,
  MIRROR_SHARD,
  remedyForLoss,
  SEGMENT_COLUMN,
  type Segment,
  type StoredTable,
  type Table,
} from '@colonnade/catalog';
import type { Fragment, Site } from '@colonnade/planner';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import { isAlike, isPast, type Provided, positionOf, type Receive, type Scan, typesOf } from '@colonnade/sql';
import { addressOf, CALLER, encodeBound, encodeColumn, encodeType, sourceOf } from '../nodes/messages.ts';
import { inlineRowsOf, inRuns } from './inline-scan.ts';

export type Leaf = Scan | Provided | Receive;

/** All that a plan's table has, which may stand for several. */
export function segmentsIn(state: ClusterState, table: Scan['table']): readonly Segment[] {
  if (isPast(table)) return table.pastSegments();
  return isAlike(table)
    ? table.alike.flatMap(({ id }) => dataOf(state, id).segments)
    : dataOf(state, table.id).segments;
}

/** What each value of a scan's hidden segment column stands for. */
export function numberedSegments(state: ClusterState, scanned: Table): { table: number; segment: string }[] {
  const tables = isAlike(scanned) ? scanned.numbered : [scanned.id];
  return tables.flatMap((table) => dataOf(state, table).segments.map(({ id }) => ({ table, segment: id })));
}

export function segmentsOf(state: ClusterState, readers: Readers, scan: Scan, site: Site): Segment[] {
  return segmentsIn(state, scan.table).filter(
    ({ shard }) =>
      shard === MIRROR_SHARD || (readers.get(shard) === site.name && (scan.shards?.includes(shard) ?? true)),
  );
}

export function taskInput(state: ClusterState, readers: Readers, leaf: Leaf, site: Site): node.TaskInput {
  if (leaf.kind === 'provided')
    throw new ColonnadeError('XX000', `internal error: ${leaf.name} is not on ${site.name}`);
  if (leaf.kind === 'receive')
    return {
      source: { $case: 'exchange', value: { fragment: leaf.fragment, types: typesOf(leaf).map(encodeType) } },
    };
  return scanInput(state, leaf.table as StoredTable, leaf.sources, segmentsOf(state, readers, leaf, site), leaf);
}

/** `table` may have the hidden columns. */
export function scanInput(
  state: ClusterState,
  table: StoredTable,
  columnIds: readonly number[],
  wanted: readonly Segment[],
  {
    bounds = [],
    keyTests = [],
    distinctBy,
    merging,
    paths = [],
  }: Pick<Scan, 'bounds' | 'keyTests' | 'distinctBy' | 'merging' | 'paths'> = {},
): node.TaskInput {
  const numbered = columnIds.includes(SEGMENT_COLUMN) ? numberedSegments(state, table) : [];
  const ordinals = new Map(numbered.map(({ segment }, ordinal) => [segment, ordinal]));
  const columns = columnIds.map((id): node.StoredColumn => {
    const made = paths.find((column) => column.id === id);
    const stored = encodeColumn(present(table.columns.find((column) => column.id === (made?.path.column ?? id))));
    return made ? { ...stored, ...made, path: { ...made.path, keys: [...made.path.keys] } } : stored;
  });
  const needed = columns.map(({ id, path }) => path?.column ?? id);
  const segments = inRuns(wanted).flatMap((run): node.ScannedSegment | [] => {
    const segment = present(run[0]);
    if (segment.inline) {
      const inline = inlineRowsOf(run, needed, ordinals);
      return inline ? { source: undefined, ordinal: 0, inline } : [];
    }
    return {
      source: sourceOf(state, segment),
      ordinal: ordinals.get(segment.id) ?? 0,
      firstRow: segment.firstRow,
      deleted: segment.deleted && JSON.stringify(segment.deleted),
    };
  });
  if (wanted.some((segment) => hasNoCopy(state, segment))) throw rowsLost(table, lostReplicas(state, wanted));
  const indexed = lookupColumns(table);
  return {
    source: {
      $case: 'scan',
      value: {
        columns,
        segments,
        bounds: bounds.map(encodeBound),
        keyTests: [...keyTests],
        distinctBy,
        merging,
        indexed,
      },
    },
  };
}

function rowsLost({ name }: StoredTable, replicas: readonly string[]): ColonnadeError {
  return new ColonnadeError('XX001', `table "${name}" has rows whose only copy was on a node that is lost`, {
    hint: remedyForLoss(replicas),
  });
}

export function targetsOf({ exchange }: Fragment): readonly Site[] {
  if (!exchange) return [];
  return exchange.kind === 'gather' ? [exchange.to] : exchange.to;
}

export function exchangeSinkOf(state: ClusterState, fragment: Fragment): node.ExchangeSink {
  const { exchange, id } = fragment;
  if (!exchange) return { fragment: id, targets: [CALLER] };
  const targets = targetsOf(fragment).map((site) => (site.kind === 'node' ? addressOf(state, site.name) : CALLER));
  if (exchange.kind !== 'shuffle') return { fragment: id, targets };
  const keys = exchange.keys.map((key) => positionOf(fragment, key.id));
  return { fragment: id, targets, partitioning: { keys, slots: [...exchange.slots] } };
}

/** The node that reads each shard, for one attempt at a statement. */
export type Readers = ReadonlyMap<number, string>;
