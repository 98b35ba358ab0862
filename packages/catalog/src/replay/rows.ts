// What actions do to the segments of a table.

import { dataOf, type TableData } from '../cluster.ts';
import type { DataAction } from '../data-actions.ts';
import { NO_ROWS, unionOf, without } from '../row-sets.ts';
import { latestWrites, WRITES_KEPT } from '../writes.ts';
import type { Draft } from './draft.ts';
import { forgetLoads, withLoad } from './loads.ts';

export function applyToRows(draft: Draft, action: DataAction): void {
  const { version } = draft.state;
  const { table } = action;
  const data = dataOf(draft.state, table);
  const remembered = (kept = action): TableData['history'] => draft.appended(data.history, [{ version, action: kept }]);
  switch (action.kind) {
    case 'addSegments':
      draft.update(table, { segments: draft.appended(data.segments, action.segments), writtenAt: version });
      if (action.cause === 'update') {
        // Those who wait for a row need only the ids of its new version.
        const segments = action.segments.map(({ inline: _, ...segment }) => ({ ...segment, columns: {} }));
        draft.update(table, { history: remembered({ ...action, segments }) });
      }
      return;
    case 'deleteRows': {
      const deleted = new Map(action.rows.map(({ segment, ids }) => [segment, ids]));
      const segments = data.segments.map((segment) => {
        const ids = deleted.get(segment.id);
        return ids ? { ...segment, deleted: unionOf([segment.deleted ?? NO_ROWS, ids]) } : segment;
      });
      draft.update(table, { segments, writtenAt: version, history: remembered() });
      return;
    }
    case 'truncate':
      draft.retire(table, data.segments);
      draft.update(table, { segments: [], writtenAt: version, history: remembered() });
      if (action.cause === 'truncate') forgetLoads(draft, table, action.named ?? table);
      return;
    case 'rewrite': {
      const purged = new Map(action.removed.map(({ segment, ids }) => [segment, ids]));
      const removed = data.segments.filter(({ id }) => purged.has(id));
      // What was deleted while the rewrite ran is still in the new segments.
      const deleted = unionOf(removed.map((old) => without(old.deleted ?? NO_ROWS, purged.get(old.id) ?? NO_ROWS)));
      const writes = latestWrites(removed, WRITES_KEPT);
      const added = action.added.map((segment) => ({ ...segment, deleted, ...(writes[0] && { writes }) }));
      draft.retire(table, removed);
      draft.update(table, {
        segments: [...data.segments.filter(({ id }) => !purged.has(id)), ...added],
        history: remembered(),
      });
      return;
    }
    case 'constrain':
      draft.update(table, { constrainedAt: version });
      return;
    case 'claimKeys':
      draft.update(table, { history: remembered() });
      return;
    case 'recordLoad':
      draft.update(table, { loads: withLoad(draft, data.loads, action.id), history: remembered() });
      return;
  }
}

export function forgetTable(draft: Draft, table: number): void {
  draft.retire(table, dataOf(draft.state, table).segments);
  draft.map('data').delete(table);
  for (const counter of draft.state.counters.keys())
    if (counter.startsWith(`${table}.`)) draft.map('counters').delete(counter);
}
