// What the end of an entry, and the actions of upkeep, do to history.
import { present } from '@colonnade/protocol';
import { eraOf, JOURNAL } from '../history/reach.ts';
import type { HistoryAction } from '../history/records.ts';
import type { Draft } from './draft.ts';
import { changeHistory, forget, replaceEra } from './eras.ts';

/** Every node has these in memory. If they cannot be archived, history gives way, and commits go on. */
const MOST_RECENT = 20_000;

export function endCommit(draft: Draft, user: string | undefined): void {
  const { state, commit } = draft;
  if (!commit) return;
  const past = commit.finished(state.version, user);
  const { history } = state;
  const recent = past ? draft.appended(history.recent, [past]) : history.recent;
  state.history = { ...history, at: commit.at, since: history.since || commit.at, recent };
  if (recent.length > MOST_RECENT) forget(draft, undefined, present(recent[MOST_RECENT / 2]).at);
}

export function applyToHistory(draft: Draft, action: HistoryAction): void {
  const { history, version } = draft.state;
  switch (action.kind) {
    case 'forget':
      forget(draft, action.of, action.before ?? draft.commit?.at ?? history.at);
      if (action.erases) changeHistory(draft, { erased: version });
      return;
    case 'archive': {
      const { file, replaced } = action;
      const old = history.journal.filter(({ id }) => replaced.includes(id));
      if (old.length > 0) draft.retire(JOURNAL, old);
      changeHistory(draft, {
        journal: [...history.journal.filter((other) => !old.includes(other)), file].sort((a, b) => a.from - b.from),
        recent: history.recent.filter(({ at }) => at > file.to),
      });
      return;
    }
    case 'mergeKept': {
      const era = present(eraOf(history, action.of, action.endedAt));
      const removed = new Set(action.removed);
      draft.retire(
        era.table,
        era.segments.filter(({ id }) => removed.has(id)),
      );
      replaceEra(draft, era, {
        ...era,
        segments: [...era.segments.filter(({ id }) => !removed.has(id)), ...action.added],
      });
      return;
    }
    case 'history': {
      const { journal = [], recent = [], eras = [], ...rest } = action.part;
      changeHistory(draft, {
        ...(rest as Partial<typeof history>),
        journal: draft.appended(history.journal, journal),
        recent: draft.appended(history.recent, recent),
        eras: draft.appended(history.eras, action.continues ? [] : eras),
      });
      const last = action.continues && history.eras.at(-1);
      if (last)
        replaceEra(draft, last, { ...last, segments: draft.appended(last.segments, present(eras[0]).segments) });
    }
  }
}
