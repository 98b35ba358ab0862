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
import { type Chunk, chunkOfValues, findPositions, sortPositions } from '@colonnade/kernel';
import { ColonnadeError, inTurns, present, type Steps } from '@colonnade/protocol';
import type { Segment } from './segment.ts';
import type { SegmentSidecars } from './sidecars.ts';

type ValueBound = Extract<Bound, { kind: 'in' | 'range' }>;
type Index = Parameters<typeof findPositions>[0];

const RUNS_A_STEP = 4096;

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
    const index = await this.index(bound.column);
    const ranges = boundRanges.get(bound) ?? rangesOf(bound, index.type);
    boundRanges.set(bound, ranges);
    const found = findPositions(index, ranges, limit);
    return found && rowSetOf(found);
  }

  /** For a segment that stores its rows' ids. */
  async withIds(ids: RowSet): Promise<RowSet> {
    const last = this.lastIds;
    if (last?.ids.length === ids.length && last.ids.every((number, at) => number === ids[at])) return last.positions;
    const positions = await inTurns(this.positionsOf(ids, await this.index(ROW_ID_COLUMN)));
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

  private async index(column: number): Promise<Index> {
    const building = this.indexes.get(column) ?? this.build(column);
    this.indexes.set(column, building);
    building.catch(() => this.indexes.delete(column));
    const index = await building;
    this.checkOpen(index, column);
    return index;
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
    return { type, arrays, sorted: await (this.sidecars ? this.sidecars.load(column, sort) : sort()) };
  }
}

function rangesOf(bound: ValueBound, stored: SqlType): Chunk {
  const type = stored.kind === 'smallint' || stored.kind === 'integer' ? BIGINT : stored;
  const ranges: Value[][] =
    bound.kind === 'in'
      ? bound.values.flatMap((value) => (value === null ? [] : [[value, value]]))
      : [[bound.low ?? null, bound.high ?? null]];
  return chunkOfValues([type, type], ranges);
}
