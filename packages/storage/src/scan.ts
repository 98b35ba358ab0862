// Which of a segment's rows a scan reads, and where each of its columns comes from.
import {
  type Bound,
  bitmapOf,
  type DocumentPath,
  intersection,
  ONE_COLUMN,
  ROW_ID_COLUMN,
  type RowSet,
  runCount,
  runsOf,
  SEGMENT_COLUMN,
  shifted,
  WEIGHT_COLUMN,
  without,
} from '@colonnade/catalog';
import type { Cell, InputChunk, InputColumn } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import type { SegmentIndexes } from './indexes.ts';
import { computedPath, pathName, servesAsItIs } from './paths.ts';
import { constantStatistics, mayMatch } from './pruning.ts';
import type { Segment, StoredColumn } from './segment.ts';
import { summaryRows } from './summary-rows.ts';

export interface OpenSegment extends Segment {
  readonly indexes: SegmentIndexes;
}

/** What a snapshot says of a segment. */
export interface SegmentView {
  /** The id of its first row, if it does not store ROW_ID_COLUMN. */
  readonly firstRow?: number | undefined;
  /** The value of SEGMENT_COLUMN. */
  readonly ordinal?: number | undefined;
  /** Row ids, which need not all be in the segment. */
  readonly deleted?: RowSet | undefined;
}

export interface ScannedColumn extends StoredColumn {
  /** Its value in a segment that lacks it. NULL by default. */
  readonly missing?: Cell | undefined;
  /** If it is set, `missing` is the document. */
  readonly path?: DocumentPath | undefined;
  /** Whether the kernel is told each batch's least and greatest value, which must be whole numbers. */
  readonly ranged?: boolean;
}

export interface ScanRequest {
  readonly columns: readonly ScannedColumn[];
  readonly bounds: readonly Bound[];
  readonly indexed: readonly number[];
}

export interface SegmentScan {
  readonly chunks: readonly InputChunk[];
  readonly batchesRead: number;
  readonly batchesPruned: number;
}

/** So few rows are read sooner than an index is built and kept. */
const MIN_INDEXED_ROWS = 4096;
/** An index is used if at most one row in so many matches. */
const MIN_SELECTIVITY = 32;
/** A batch with more runs of wanted rows is given a bitmap of them. */
const MOST_LISTED_RUNS = 256;

export async function scanSegment(open: OpenSegment, view: SegmentView, request: ScanRequest): Promise<SegmentScan> {
  const segment = withPaths(open, request.columns);
  const batches = [...segment.batches.keys()].filter((batch) =>
    request.bounds.every((bound) => batchMayMatch(segment, view, request.columns, bound, batch)),
  );
  if (batches.length === 0) return { chunks: [], batchesRead: 0, batchesPruned: segment.batches.length };
  const rangesSuffice = segment.rows < MIN_INDEXED_ROWS || (batches.length === 1 && segment.batches.length > 2);
  const matching = rangesSuffice ? undefined : await lookUp(segment, request);
  // Deleted rows are known by their ids. Where those follow from the positions, it is the positions that are shifted.
  const { deleted = [] } = view;
  const storesIds = segment.columns.has(ROW_ID_COLUMN);
  const first = deleted.length === 0 || storesIds ? 0 : firstRowOf(view);
  const gone = deleted.length > 0 && storesIds ? await segment.indexes.withIds(deleted) : deleted;
  const wanted = gone.length > 0 ? without(shifted(matching ?? [0, segment.rows], first), gone) : matching;
  const chunks = batches.flatMap((batch): InputChunk[] => {
    const { start, chunk } = present(segment.batches[batch]);
    const selection = wanted && selectionOf(wanted, first + start, chunk.rows);
    if (selection?.length === 0) return [];
    const columns = request.columns.map(
      (column) => segment.columns.get(column.id)?.position ?? madeColumn(segment, view, column, start),
    );
    return [{ chunk, columns, selection, ranges: rangesIn(segment, batch, request) }];
  });
  const weighted = request.columns.some(({ id }) => id === WEIGHT_COLUMN) && segment.rows >= MIN_INDEXED_ROWS;
  return (weighted && summarized(segment, chunks, request)) || { chunks, ...counted(segment, chunks) };
}

function rangesIn(segment: Segment, batch: number, { columns }: ScanRequest): InputChunk['ranges'] {
  return columns.flatMap(({ id, ranged }, column) => {
    const [low, high] = (ranged && segment.columns.get(id)?.batches[batch]?.range) || [];
    return typeof low === 'bigint' && typeof high === 'bigint' ? { column, low, high } : [];
  });
}

/** Gives the columns of paths the ids by which the scan knows them. */
function withPaths(segment: OpenSegment, wanted: readonly ScannedColumn[]): OpenSegment {
  const served = wanted.flatMap(({ id, type, path }) => {
    const found = path && segment.paths.get(pathName(path));
    return found && servesAsItIs(found, { path, type }) ? [[id, found] as const] : [];
  });
  return served.length > 0 ? { ...segment, columns: new Map([...segment.columns, ...served]) } : segment;
}

/** Only the batches that have lost rows are read. */
function summarized(
  segment: Segment,
  chunks: readonly InputChunk[],
  { columns }: ScanRequest,
): SegmentScan | undefined {
  const isWhole = ({ chunk, selection }: InputChunk): boolean =>
    !selection || (Array.isArray(selection) && selection[0] === 0 && selection[1] === chunk.rows);
  const whole = new Set(chunks.filter(isWhole).map(({ chunk }) => chunk));
  const positions = segment.batches.flatMap(({ chunk }, at) => (whole.has(chunk) ? [at] : []));
  const summary = whole.size > 0 ? summaryRows(segment, positions, columns) : undefined;
  const read = chunks.filter(({ chunk }) => !whole.has(chunk));
  return summary && { chunks: [summary, ...read], ...counted(segment, read) };
}

function counted({ batches }: Segment, read: readonly InputChunk[]): Omit<SegmentScan, 'chunks'> {
  return { batchesRead: read.length, batchesPruned: batches.length - read.length };
}

/** For a column that the segment does not store, in the batch that begins at `start`. */
export function madeColumn(
  segment: Pick<Segment, 'columns' | 'paths'>,
  view: SegmentView,
  { id, type, missing, path }: ScannedColumn,
  start: number,
): InputColumn {
  if (path) {
    const documents = segment.columns.get(path.column)?.position ?? { constant: missing ?? null };
    return computedPath(segment.paths.get(pathName(path)), { path, type }, documents);
  }
  if (id === ROW_ID_COLUMN) return { countFrom: firstRowOf(view) + start };
  if (id === WEIGHT_COLUMN || id === ONE_COLUMN) return { constant: 1n };
  return { constant: id === SEGMENT_COLUMN ? BigInt(present(view.ordinal, 'an ordinal')) : (missing ?? null) };
}

function firstRowOf(view: SegmentView): number {
  return present(view.firstRow, 'the id of a first row');
}

function batchMayMatch(
  segment: Segment,
  view: SegmentView,
  columns: readonly ScannedColumn[],
  bound: Bound,
  batch: number,
): boolean {
  const stored = segment.columns.get(bound.column);
  if (stored) return mayMatch(bound, stored.type, present(stored.batches[batch]));
  // Only a column that is scanned says what it is where it is missing.
  const column = columns.find(({ id }) => id === bound.column);
  if (!column) return true;
  const {
    start,
    chunk: { rows },
  } = present(segment.batches[batch]);
  const source = madeColumn(segment, view, column, start);
  if (typeof source === 'number' || 'from' in source) return true;
  if ('constant' in source) return mayMatch(bound, column.type, constantStatistics(source.constant, column.type, rows));
  const range = [BigInt(source.countFrom), BigInt(source.countFrom + rows - 1)] as const;
  return mayMatch(bound, column.type, { rows, nulls: 0, range });
}

async function lookUp(segment: OpenSegment, { bounds, indexed }: ScanRequest): Promise<RowSet | undefined> {
  for (const kind of ['in', 'range'] as const) {
    for (const bound of bounds) {
      if (bound.kind !== kind || !indexed.includes(bound.column) || !segment.columns.has(bound.column)) continue;
      const found = await segment.indexes.within(bound, segment.rows / MIN_SELECTIVITY);
      if (found) return found;
    }
  }
  return undefined;
}

/** Of the batch whose rows are `first` and onwards in the set. */
function selectionOf(wanted: RowSet, first: number, rows: number): InputChunk['selection'] {
  const own = intersection(wanted, [first, rows]);
  if (runCount(own) > MOST_LISTED_RUNS) return bitmapOf(own, first, rows);
  return [...runsOf(own)].flatMap(([start, end]) => [start - first, end - first]);
}
