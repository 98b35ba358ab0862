// What history keeps of a table's segments and columns, and how it lets go of them.
import { present } from '@colonnade/protocol';
import { eraOf, JOURNAL, periodIn } from '../history/reach.ts';
import type { Era, KeptHistory } from '../history/records.ts';
import type { Draft } from './draft.ts';

export function changeHistory({ state }: Draft, changes: Partial<KeptHistory>): void {
  state.history = { ...state.history, ...changes };
}

export function replaceEra(draft: Draft, old: Era | undefined, era: Era): void {
  const { eras } = draft.state.history;
  changeHistory(draft, { eras: old ? eras.with(eras.lastIndexOf(old), era) : draft.appended(eras, [era]) });
}

/** Changes the era that the table is in. */
export function changeEra(draft: Draft, table: number, change: (era: Era) => Partial<Era>): void {
  const { state } = draft;
  const { schema } = present(state.tables.get(table));
  const old = eraOf(state.history, table);
  const era = old ?? {
    table,
    database: present(state.schemas.get(schema)).database,
    period: 0,
    segments: [],
    droppedColumns: [],
  };
  replaceEra(draft, old, { ...era, period: periodIn(state, schema), ...change(era) });
}

/** The segments are retired, so a snapshot from before this can still read its past. */
export function forget(draft: Draft, of: number | undefined, before: number): void {
  const { history } = draft.state;
  const eras = history.eras.flatMap((era): Era[] => {
    if (of !== undefined && era.table !== of && era.database !== of) return [era];
    const isPast = ({ until }: { readonly until: number }): boolean => until <= before;
    const gone = era.segments.filter(isPast);
    if (gone.length > 0) draft.retire(era.table, gone);
    const segments = gone.length > 0 ? era.segments.filter((segment) => !isPast(segment)) : era.segments;
    const droppedColumns = era.droppedColumns.filter((column) => !isPast(column));
    const isOver = era.endedAt === undefined ? segments.length + droppedColumns.length === 0 : era.endedAt <= before;
    return isOver ? [] : [{ ...era, segments, droppedColumns }];
  });
  if (of !== undefined) {
    const since = Math.max(before, history.limits.find((limit) => limit.of === of)?.since ?? 0);
    changeHistory(draft, { eras, limits: [...history.limits.filter((limit) => limit.of !== of), { of, since }] });
    return;
  }
  const files = history.journal.filter(({ to }) => to <= before);
  if (files.length > 0) draft.retire(JOURNAL, files);
  changeHistory(draft, {
    eras,
    since: Math.max(history.since, before),
    limits: history.limits.filter(({ since }) => since > before),
    journal: history.journal.slice(files.length),
    recent: history.recent.filter(({ at }) => at > before),
  });
}
