// Notes what an action is about to do to a table's rows, and keeps what it would lose.

import { dataOf } from '../cluster.ts';
import type { DataAction } from '../data-actions.ts';
import { periodIn } from '../history/reach.ts';
import { type RowSet, rowCount, unionOf } from '../row-sets.ts';
import { liveRowsIn } from '../segments.ts';
import { isLive } from '../table-kinds.ts';
import type { Draft } from './draft.ts';
import { changeEra, forget } from './eras.ts';
import type { NotedCommit } from './noted-commit.ts';

const joined = (old: RowSet | undefined, sets: readonly RowSet[]): RowSet => unionOf(old ? [old, ...sets] : sets);

/** The commit, if the table has a history. */
export function commitTo({ state, commit }: Draft, table: number): NotedCommit | undefined {
  const found = commit && state.tables.get(table);
  const schema = isLive(found) ? undefined : found?.schema;
  return schema !== undefined && periodIn(state, schema) > 0 ? commit : undefined;
}

export function noteRows(draft: Draft, action: DataAction): void {
  const { table } = action;
  const commit = commitTo(draft, table);
  if (!commit) return;
  switch (action.kind) {
    case 'addSegments': {
      const change = commit.rowsOf(table);
      if (commit.beganEra(table)) change.moreAdded = (change.moreAdded ?? 0) + liveRowsIn(action.segments);
      else if (action.segments.some(({ firstRow }) => firstRow === undefined)) forget(draft, table, commit.at);
      else
        change.added = joined(
          change.added,
          action.segments.map(({ firstRow = 0, rows }) => [firstRow, rows]),
        );
      return;
    }
    case 'deleteRows': {
      const [change, ids] = [commit.rowsOf(table), action.rows.map((rows) => rows.ids)];
      if (commit.beganEra(table)) change.moreDeleted = (change.moreDeleted ?? 0) + rowCount(unionOf(ids));
      else change.deleted = joined(change.deleted, ids);
      return;
    }
    case 'truncate':
      endEra(draft, table);
      return;
    case 'rewrite': {
      const purged = action.kept?.map((segment) => ({ ...segment, until: commit.at, purged: true }));
      // Whatever it took out is gone for good, so no earlier moment would be whole.
      if (!purged) forget(draft, table, commit.at);
      else if (purged.length > 0) changeEra(draft, table, ({ segments }) => ({ segments: [...segments, ...purged] }));
      return;
    }
    case 'recordLoad': {
      const change = commit.rowsOf(table);
      if (!commit.beganEra(table)) change.loads = [...(change.loads ?? []), action.id];
      return;
    }
  }
}

/** Before the table loses all its segments. */
export function endEra(draft: Draft, table: number): void {
  const commit = commitTo(draft, table);
  if (!commit) return;
  const [change, { segments }] = [commit.rowsOf(table), dataOf(draft.state, table)];
  change.moreDeleted = (change.moreDeleted ?? 0) + liveRowsIn(segments);
  if (commit.beganEra(table)) return;
  change.emptied = true;
  const last = segments.map((segment) => ({ ...segment, until: commit.at }));
  changeEra(draft, table, (era) => ({ endedAt: commit.at, segments: [...era.segments, ...last], droppedColumns: [] }));
}

/** Before the table forgets the ids of its loads. */
export function noteLoadsForgotten(draft: Draft, table: number): void {
  const { loads } = dataOf(draft.state, table);
  const change = loads.length > 0 ? commitTo(draft, table)?.rowsOf(table) : undefined;
  if (change) change.forgottenLoads ??= [...loads];
}
