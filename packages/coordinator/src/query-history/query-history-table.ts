import { BIGINT, DOUBLE, TEXT, TIMESTAMPTZ } from '@colonnade/catalog';
import { takingTurns } from '@colonnade/protocol';
import { outcomeOf } from '../session/recording/entry.ts';
import type { SystemRow, SystemTable } from '../statements/system-table.ts';
import { type HistoryContext, isOwn, type Kept, readEntries, shapesOf } from './read-entries.ts';

const COLUMNS = {
  id: TEXT,
  started: TIMESTAMPTZ,
  kind: TEXT,
  username: TEXT,
  role: TEXT,
  database: TEXT,
  client: TEXT,
  application: TEXT,
  coordinator: TEXT,
  query: TEXT,
  outcome: TEXT,
  sqlstate: TEXT,
  error: TEXT,
  waiting_ms: DOUBLE,
  running_ms: DOUBLE,
  rows: BIGINT,
  bytes_read: BIGINT,
  bytes_moved: BIGINT,
  peak_memory: BIGINT,
  plan: TEXT,
};

/** Another user's constants, errors and plans may have values in them that a monitor cannot read from the tables. */
function rowOf(
  context: HistoryContext,
  { coordinator, entry }: Kept,
  shapes: ReadonlyMap<string, string>,
): Record<keyof typeof COLUMNS, SystemRow[string]> {
  const own = isOwn(context, entry);
  const measured = context.rights.admin || !entry.confidential;
  const { user, waitedMs = 0 } = entry;
  return {
    id: entry.id,
    started: entry.started * 1000,
    kind: entry.kind,
    username: entry.username ?? (user === undefined ? undefined : context.authority.roles.get(user)?.name),
    role: entry.role,
    database: entry.database,
    client: entry.client,
    application: entry.application,
    coordinator,
    query: own ? entry.query : shapes.get(entry.query),
    outcome: outcomeOf(entry),
    sqlstate: entry.sqlstate,
    error: own ? entry.error : undefined,
    waiting_ms: waitedMs,
    running_ms: Math.max(0, Math.round((entry.ms - waitedMs) * 1000) / 1000),
    rows: entry.rows,
    bytes_read: measured ? (entry.bytesRead ?? 0) : undefined,
    bytes_moved: measured ? (entry.bytesMoved ?? 0) : undefined,
    peak_memory: measured ? (entry.memory ?? 0) : undefined,
    plan: own && measured ? entry.plan : undefined,
  };
}

export const QUERY_HISTORY: SystemTable = {
  name: 'query_history',
  columns: Object.entries(COLUMNS).map(([name, type]) => ({ name, type })),
  async rows(context) {
    const kept = (await readEntries(context)).filter(({ entry }) => !entry.reset);
    const others = kept.filter(({ entry }) => !isOwn(context, entry)).map(({ entry }) => entry);
    const shapes = await shapesOf(others, context.signal);
    const pause = takingTurns(context.signal);
    const rows: SystemRow[] = [];
    for (const one of kept) if (rows.push(rowOf(context, one, shapes)) % 1024 === 0) await pause();
    return rows;
  },
};
