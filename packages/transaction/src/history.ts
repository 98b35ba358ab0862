import { type Action, type ClusterState, eraOf } from '@colonnade/catalog';
import { conflict } from './conflict.ts';

/** What upkeep replaces must still be there, or a commit or a row would be in history twice. */
export function checkHistory({ history }: ClusterState, action: Action): void {
  if (action.kind === 'archive') {
    const { file, replaced } = action;
    const fits = replaced.length > 0 ? hasAll(history.journal, replaced) : history.recent[0]?.at === file.from;
    if (!fits) throw conflict('the journal was changed');
  }
  if (action.kind === 'mergeKept' && !hasAll(eraOf(history, action.of, action.endedAt)?.segments ?? [], action.removed))
    throw conflict("a table's history was changed");
}

function hasAll(segments: readonly { readonly id: string }[], ids: readonly string[]): boolean {
  const there = new Set(segments.map(({ id }) => id));
  return ids.every((id) => there.has(id));
}
