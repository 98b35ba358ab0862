import {
  BIGINT,
  type Bound,
  ROW_ID_COLUMN,
  type RowSet,
  RowSetBuilder,
  rowSetOf,
  runsOf,
  type SqlType,
  type Value,
} from '@colonnade/catalog';
import { type Chunk, chunkOfValues, diskReads, findPositions, sortPositions } from '@colonnade/kernel';
import { ColonnadeError, inTurns, present, type Steps } from '@colonnade/protocol';
import type { Segment } from './segment.ts';
import type { SegmentSidecars, SortedPositions } from './sidecars.ts';

type ValueBound = Extract<Bound, { kind: 'in' | 'range' }>;
type Index = Parameters<typeof findPositions>[0] & SortedPositions;

const RUNS_A_STEP = 4096;
const MOST_TRIES = 3;

/** A bound is looked up in every segment of its table. */
const boundRanges = new WeakMap<Bound, Chunk>();

/** Finds one segment's rows by value. What it gives are sets of positions. */
export class SegmentIndexes {
  private readonly segment: Segment;
  private readonly sidecars: SegmentSidecars | undefined;
  private readonly indexes = new Map<number, Promise<Index>>();
  private lastIds: { readonly ids: RowSet; readonly positions: RowSet } | undefined;

  /** Without sidecars, indexes are kept in memory. */
  constructor(segment: Segment, sidecars: SegmentSidecars | undefined) {
    this.segment = segment;
    this.sidecars = sidecars;
  }

  /** Nothing if more than `limit` rows match. */
  async within(bound: ValueBound, limit: number): Promise<RowSet | undefined> {
    const found = await this.using(bound.column, (index) => {
      const ranges = boundRanges.get(bound) ?? rangesOf(bound, index.type);
      boundRanges.set(bound, ranges);
      this.checkOpen(index, bound.column);
      return findPositions(index, ranges, limit);
    });
    return found && rowSetOf(found);
  }

  /** For a segment that stores its rows' ids. */
  async withIds(ids: RowSet): Promise<RowSet> {
    const last = this.lastIds;
    if (last?.ids.length === ids.length && last.ids.every((number, at) => number === ids[at])) return last.positions;
    const positions = await this.using(ROW_ID_COLUMN, (index) => inTurns(this.positionsOf(ids, index)));
    this.lastIds = { ids, positions };
    return positions;
  }

  private *positionsOf(ids: RowSet, index: Index): Steps<RowSet> {
    const positions = new RowSetBuilder();
    const runs = runsOf(ids);
    for (let run = runs.next(); !run.done; yield) {
      const ranges: bigint[][] = [];
      for (; !run.done && ranges.length < RUNS_A_STEP; run = runs.next())
        ranges.push([BigInt(run.value[0]), BigInt(run.value[1] - 1)]);
      this.checkOpen(index, ROW_ID_COLUMN);
      for (const position of present(findPositions(index, chunkOfValues([BIGINT, BIGINT], ranges), this.segment.rows)))
        positions.add(position);
    }
    return positions.build();
  }

  /** A search is believed only if the index's file is sound afterwards. Otherwise it is done again, with a new index. */
  private async using<T>(column: number, search: (index: Index) => T | Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      const building = this.indexes.get(column) ?? this.build(column);
      this.indexes.set(column, building);
      building.catch(() => this.indexes.delete(column));
      const found = building.then(search);
      const [{ file }] = await Promise.all([building, found.catch(() => {})]);
      if (!file || (file.isCurrent() && (await file.survived(diskReads())))) return found;
      if (this.indexes.get(column) === building) this.indexes.delete(column);
      if (tries === MOST_TRIES) throw keepsChanging(file.path);
    }
  }

  /** A closed file reads as empty, which must not pass for an index that has no match. */
  private checkOpen({ sorted }: Index, column: number): void {
    if (sorted.length !== this.valueCount(column))
      throw new ColonnadeError('58P01', 'a segment was removed while it was read');
  }

  private valueCount(column: number): number {
    return present(this.segment.columns.get(column)).batches.reduce((sum, { rows, nulls }) => sum + rows - nulls, 0);
  }

  private async build(column: number): Promise<Index> {
    const { position, type } = present(this.segment.columns.get(column), 'an indexed column');
    const arrays = this.segment.batches.map(({ chunk }) => present(chunk.columns[position]));
    const sort = (): Promise<Uint32Array> => sortPositions(type, arrays);
    return { type, arrays, ...(this.sidecars ? await this.sidecars.load(column, sort) : { sorted: await sort() }) };
  }
}

function keepsChanging(path: string): ColonnadeError {
  return new ColonnadeError('XX001', `the index ${path} is damaged again each time that it is rebuilt`, {
    hint: 'Find what writes to that file, or replace the disk.',
  });
}

function rangesOf(bound: ValueBound, stored: SqlType): Chunk {
  const type = stored.kind === 'smallint' || stored.kind === 'integer' ? BIGINT : stored;
  const ranges: Value[][] =
    bound.kind === 'in'
      ? bound.values.flatMap((value) => (value === null ? [] : [[value, value]]))
      : [[bound.low ?? null, bound.high ?? null]];
  return chunkOfValues([type, type], ranges);
}
