import { liveTable, type SystemTable } from '../statements/system-table.ts';

export const PG_CURSORS: SystemTable = liveTable('pg_cursors', ({ session }) =>
  (session?.cursors ?? []).map(({ name, sql, hold, binary, scroll, openedAt }) => ({
    name,
    statement: sql,
    is_holdable: hold,
    is_binary: binary,
    is_scrollable: scroll,
    creation_time: openedAt * 1000,
  })),
);
