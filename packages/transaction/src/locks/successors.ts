// An update deletes rows and adds their new versions under new ids. The log tells which may stand for which.
import {
  type ClusterState,
  intersection,
  intersects,
  NO_ROWS,
  type RowSet,
  rowCount,
  rowSetOf,
  type Segment,
  unionOf,
  without,
} from '@colonnade/catalog';
import { actionsSince } from '../rebase.ts';

export interface Successors {
  /** Those that are unchanged, and every row that may be a new version of another. */
  readonly ids: RowSet;
  readonly changed: boolean;
  /** False if some were updated together with other rows, whose new versions are then among `ids` too. */
  readonly exact: boolean;
  /** The ids of the only columns that may have changed, if that is known. */
  readonly assigned: ReadonlySet<number> | undefined;
  /** Whether one of `ids` has been deleted for good, and whether one has its new version in another table. */
  readonly deleted: boolean;
  readonly moved: boolean;
}

/** What has become, in `state`, of a table's rows that were read at `version`. */
export function successorsOf(state: ClusterState, table: number, version: number, given: RowSet): Successors {
  const assigned = new Set<number>();
  let [ids, changed, exact, isListed, deleted, moved] = [given, false, true, true, false, false];
  /** Those that have been updated, and whose new versions have yet to be seen. */
  let updated = NO_ROWS;
  let alone = true;
  let update: 'none' | 'deleted' | 'added' = 'none';
  for (const action of actionsSince(state, table, version)) {
    if (action.kind === 'truncate') return { ids: NO_ROWS, changed: true, exact: true, assigned, deleted: true, moved };
    if (action.kind === 'deleteRows') {
      moved ||= updated.length > 0;
      [update, updated] = ['none', NO_ROWS];
      const gone = unionOf(action.rows.map((rows) => rows.ids));
      if (!overlap(ids, gone)) continue;
      if (action.cause === 'update') {
        update = 'deleted';
        updated = intersection(gone, ids);
        alone = without(gone, ids).length === 0;
      } else deleted = true;
      ids = without(ids, gone);
      changed = true;
    } else if (action.kind === 'addSegments' && action.cause === 'update' && update !== 'none') {
      update = 'added';
      const { segments, replaces } = action;
      const own = replaces ? newVersions(updated, segments, replaces) : segments.map(idsOf);
      ids = unionOf([ids, ...own]);
      if (!replaces && alone) moved ||= rowCount(unionOf(own)) !== rowCount(updated);
      updated = replaces ? without(updated, rowSetOf(replaces)) : NO_ROWS;
      exact &&= alone || replaces !== undefined;
      isListed &&= action.assigned !== undefined;
      for (const column of action.assigned ?? []) assigned.add(column);
    }
  }
  return {
    ids,
    changed,
    exact,
    assigned: isListed ? assigned : undefined,
    deleted,
    moved: moved || updated.length > 0,
  };
}

/** Most locks are of one row, which needs no walk. */
export function overlap(a: RowSet, b: RowSet): boolean {
  if (a.length !== 2 || b.length !== 2 || typeof a[1] !== 'number' || typeof b[1] !== 'number') return intersects(a, b);
  return Number(a[0]) < Number(b[0]) + b[1] && Number(b[0]) < Number(a[0]) + a[1];
}

function newVersions(olds: RowSet, segments: readonly Segment[], replaces: readonly number[]): RowSet[] {
  const ids = segments.flatMap(({ firstRow = 0, rows }) => Array.from({ length: rows }, (_, at) => firstRow + at));
  return [rowSetOf(ids.filter((_, at) => overlap(olds, [replaces[at] ?? -1, 1])))];
}

function idsOf({ firstRow, rows }: Segment): RowSet {
  return firstRow === undefined || rows === 0 ? NO_ROWS : [firstRow, rows];
}
