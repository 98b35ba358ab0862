// Resolves a fragment, at one snapshot, into what a node needs to run it.
import {
  type ClusterState,
  dataOf,
  hasNoCopy,
  isLive,
  lookupColumns,
  lostReplicas,
  MIRROR_SHARD,
  remedyForLoss,
  SEGMENT_COLUMN,
  type Segment,
  type StoredTable,
  segmentsWithOnly,
  type Table,
} from '@colonnade/catalog';
import type { Site } from '@colonnade/planner';
import { ColonnadeError, groupBy, type node, present, unsupported } from '@colonnade/protocol';
import { isAlike, isPast, isSliced, type Scan } from '@colonnade/sql';
import { encodeBound, encodeColumn, sourceOf } from '../nodes/messages.ts';
import { inlineRowsOf, inRuns } from './inline-scan.ts';

/** A run asks several times for a slice's segments, which take a pass over all the table's. */
const slices = new WeakMap<ClusterState, WeakMap<Scan['table'], readonly Segment[]>>();

/** All that a plan's table has, which may stand for several. */
export function segmentsIn(state: ClusterState, table: Scan['table']): readonly Segment[] {
  if (isPast(table)) return table.pastSegments();
  if (isLive(table as Table)) throw unsupported(`reading live materialized view "${table.name}" in this way`);
  const own = ({ id }: { readonly id: number }): readonly Segment[] =>
    segmentsWithOnly(dataOf(state, id).segments, isSliced(table) ? table.slice.rowsOf(state, id) : undefined);
  const all = (): readonly Segment[] => (isAlike(table) ? table.alike.flatMap(own) : own(table));
  if (!isSliced(table)) return all();
  const known = slices.get(state) ?? new WeakMap<Scan['table'], readonly Segment[]>();
  const segments = known.get(table) ?? all();
  slices.set(state, known.set(table, segments));
  return segments;
}

/** What each value of a scan's hidden segment column stands for. */
export function numberedSegments(state: ClusterState, scanned: Table): { table: number; segment: string }[] {
  const tables = isAlike(scanned) ? scanned.numbered : [scanned.id];
  return tables.flatMap((table) => dataOf(state, table).segments.map(({ id }) => ({ table, segment: id })));
}

/** Gives what each site reads in a scan. */
export function segmentsOf(state: ClusterState, readers: Readers, scan: Scan): (site: Site) => Segment[] {
  const wanted = scan.shards && new Set(scan.shards);
  const byReader = groupBy(segmentsIn(state, scan.table), ({ shard }) => {
    if (shard === MIRROR_SHARD) return MIRROR_SHARD;
    return (wanted?.has(shard) ?? true) ? readers.get(shard) : undefined;
  });
  return ({ name }) => [...(byReader.get(MIRROR_SHARD) ?? []), ...(byReader.get(name) ?? [])];
}

export function storedInput(state: ClusterState, readers: Readers, scan: Scan): (site: Site) => node.TaskInput {
  const segmentsOn = segmentsOf(state, readers, scan);
  const inputOf = scanInputs(state, scan.table as StoredTable, scan.sources, scan);
  return (site) => inputOf(segmentsOn(site));
}

/** `table` may have the hidden columns. */
export function scanInput(
  state: ClusterState,
  table: StoredTable,
  columnIds: readonly number[],
  wanted: readonly Segment[],
): node.TaskInput {
  return scanInputs(state, table, columnIds)(wanted);
}

/** All but the segments is worked out once, however many nodes read the table. */
function scanInputs(
  state: ClusterState,
  table: StoredTable,
  columnIds: readonly number[],
  {
    bounds = [],
    keyTests = [],
    distinctBy,
    merging,
    leading,
    paths = [],
  }: Pick<Scan, 'bounds' | 'keyTests' | 'distinctBy' | 'merging' | 'leading' | 'paths'> = {},
): (wanted: readonly Segment[]) => node.TaskInput {
  const numbered = columnIds.includes(SEGMENT_COLUMN) ? numberedSegments(state, table) : [];
  const ordinals = new Map(numbered.map(({ segment }, ordinal) => [segment, ordinal]));
  const columns = columnIds.map((id): node.StoredColumn => {
    const made = paths.find((column) => column.id === id);
    const stored = encodeColumn(present(table.columns.find((column) => column.id === (made?.path.column ?? id))));
    return made ? { ...stored, ...made, path: { ...made.path, keys: [...made.path.keys] } } : stored;
  });
  const needed = columns.map(({ id, path }) => path?.column ?? id);
  const scanned = (run: readonly Segment[]): node.ScannedSegment | [] => {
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
  };
  const indexed = lookupColumns(table);
  const scan = {
    columns,
    bounds: bounds.map(encodeBound),
    keyTests: [...keyTests],
    distinctBy,
    merging,
    leading,
    indexed,
  };
  return (wanted) => {
    const segments = inRuns(wanted).flatMap(scanned);
    if (wanted.some((segment) => hasNoCopy(state, segment))) throw rowsLost(table, lostReplicas(state, wanted));
    return { source: { $case: 'scan', value: { ...scan, segments } } };
  };
}

function rowsLost({ name }: StoredTable, replicas: readonly string[]): ColonnadeError {
  return new ColonnadeError('XX001', `table "${name}" has rows whose only copy was on a node that is lost`, {
    hint: remedyForLoss(replicas),
  });
}

/** The node that reads each shard, for one attempt at a statement. */
export type Readers = ReadonlyMap<number, string>;
