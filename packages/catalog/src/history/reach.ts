// How far back history goes, and what it holds on to.
import type { ClusterState, Database } from '../cluster.ts';
import type { Segment } from '../segments.ts';
import type { Era, KeptHistory } from './records.ts';

/** In milliseconds. */
const DEFAULT_PERIOD = 24 * 3_600_000;
/** Stands for a table's id where the segments are the journal's files. */
export const JOURNAL = 0;

export const NO_HISTORY: KeptHistory = { at: 0, since: 0, limits: [], erased: 0, journal: [], recent: [], eras: [] };

export const periodOf = ({ history = DEFAULT_PERIOD }: Database): number => history;

/** The next commit's time, by a clock that is in milliseconds and may have been set back. */
export function nextCommitTime({ history }: ClusterState, now: number): number {
  return Math.max(Math.floor(now) * 1000, history.at + 1);
}

/** The earliest moment that is still whole for all of these databases and tables. */
export function wholeSince({ since, limits }: KeptHistory, ids: readonly number[]): number {
  return limits.reduce((latest, limit) => (ids.includes(limit.of) ? Math.max(latest, limit.since) : latest), since);
}

/** The earliest moment that may be asked of a database, or of some of its tables. `now` is in microseconds. */
export function earliestMoment(
  history: KeptHistory,
  database: Database,
  now: number,
  tables: readonly number[] = [],
): number {
  const period = periodOf(database);
  return period === 0 ? Infinity : Math.max(wholeSince(history, [database.id, ...tables]), now - period * 1000);
}

/** Without `endedAt`, the one that still lasts. It is listed only if it has something to keep. */
export function eraOf({ eras }: Pick<KeptHistory, 'eras'>, table: number, endedAt?: number): Era | undefined {
  return eras.findLast((era) => era.table === table && era.endedAt === endedAt);
}

export function keptLists({ eras, journal }: KeptHistory): { table: number; segments: readonly Segment[] }[] {
  return [{ table: JOURNAL, segments: journal }, ...eras];
}

/** 0 for a temporary table, which has no history. */
export function periodIn({ schemas, databases }: ClusterState, schema: number): number {
  const found = schemas.get(schema);
  const database = found && !found.session ? databases.get(found.database) : undefined;
  return database ? periodOf(database) : 0;
}

/** What one copy of history takes, besides the segments that tables have too. */
export function historyBytes({ data, history }: ClusterState): number {
  const sizes = new Map(keptLists(history).flatMap(({ segments }) => segments.map(({ id, bytes }) => [id, bytes])));
  for (const { segments } of data.values()) for (const { id } of segments) sizes.delete(id);
  return [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0);
}
