// Which rows a reader takes from a live view's store, and which from its tables.
import type { ClusterState } from '../cluster.ts';
import { idsWithin } from '../history/undo.ts';
import { intersection, NO_ROWS, type RowSet, unionOf, without } from '../row-sets.ts';
import type { Segment } from '../segments.ts';
import { isLive } from '../table-kinds.ts';
import type { StoredTable } from '../tables.ts';
import type { Cover, CoverPart } from './records.ts';

/** A transaction's own writes have its snapshot's version, which is above that of anything stored that it sees. */
export function isCurrent(cover: Cover, { stored, changedAt }: CoverPart): boolean {
  return stored !== undefined && stored.at >= Math.max(changedAt, cover.changedAt);
}

export interface CoverUse {
  readonly view: number;
  readonly signature: string;
  /** The tables of the divided input. */
  readonly tables: ReadonlySet<number>;
  /** The reader keeps rows that the view's joins drop. No row finds two matches, so a part whose count is kept has none. */
  readonly allMatched: boolean;
}

function serves(cover: Cover, part: CoverPart, { allMatched }: CoverUse): boolean {
  return isCurrent(cover, part) && (!allMatched || part.stored?.joined === part.stored?.from);
}

function coverFor({ covers }: ClusterState, { view, signature }: CoverUse): Cover | undefined {
  const cover = covers.get(view);
  return cover?.signature === signature ? cover : undefined;
}

/** The ids of the stored rows that are current. They stand for exactly the rows that are not `uncoveredRows`. */
export function currentRows(state: ClusterState, use: CoverUse): RowSet {
  const cover = coverFor(state, use);
  if (!cover) return NO_ROWS;
  const parts = cover.tables.flatMap(({ table, parts }) => (use.tables.has(table) ? parts : []));
  return unionOf(parts.flatMap((part) => (part.stored && serves(cover, part, use) ? [part.stored.rows] : [])));
}

/** Undefined for all of the table's. */
export function uncoveredRows(state: ClusterState, use: CoverUse, id: number): RowSet | undefined {
  const cover = coverFor(state, use);
  const covered = cover?.tables.find(({ table }) => table === id);
  if (!cover || !covered) return undefined;
  return unionOf([covered.fresh, ...covered.parts.filter((part) => !serves(cover, part, use)).map(({ rows }) => rows)]);
}

/** As if all other rows had been deleted. */
export function segmentsWithOnly(segments: readonly Segment[], ids: RowSet | undefined): readonly Segment[] {
  if (!ids) return segments;
  return segments.flatMap((segment) => {
    const range = idsWithin(segment);
    const within = intersection(range, ids);
    const wanted = segment.deleted && within.length > 0 ? without(within, segment.deleted) : within;
    if (wanted.length === 0) return [];
    const deleted = without(range, wanted);
    return deleted.length > 0 ? { ...segment, deleted } : segment;
  });
}

/** The table as its segments have it. Those of a live view do not have the view's columns. */
export function storedFormOf(table: StoredTable, cover: Pick<Cover, 'columns'> | undefined): StoredTable {
  if (!isLive(table)) return table;
  const columns = (cover?.columns ?? []).map((column, at) => ({ ...column, id: at + 1, notNull: false }));
  return { ...table, materialized: undefined, columns, indexes: [], lastColumnId: columns.length };
}
