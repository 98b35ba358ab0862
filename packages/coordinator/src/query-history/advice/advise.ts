import { present } from '@colonnade/protocol';
import { type HistoryContext, isOwn, readEntries } from '../read-entries.ts';
import { type Advice, subjectsAmong } from './advice.ts';
import { liveViewAdvice } from './live-views.ts';
import { placementAdvice } from './placements.ts';
import { sortKeyAdvice } from './sort-keys.ts';

/** For the database that the reader is in, where the statements can be run. */
export async function advise(context: HistoryContext): Promise<Advice[]> {
  const { state, database, rights } = context;
  if (!rights.monitors) return [];
  const entries = (await readEntries(context, true))
    .map(({ entry }) => entry)
    .filter((entry) => entry.database === database.name && (rights.admin || !entry.confidential));
  const history = entries.map(({ notes }) => present(notes));
  const tables = history.flatMap(({ joins, filters }) => [
    ...joins.flatMap(([left, , right]) => [left, right]),
    ...filters.map(([table]) => table),
  ]);
  const subjects = subjectsAmong(state, database.id, tables);
  const own = entries.filter((entry) => isOwn(context, entry));
  return [...placementAdvice(history, subjects), ...sortKeyAdvice(history, subjects), ...liveViewAdvice(context, own)];
}
