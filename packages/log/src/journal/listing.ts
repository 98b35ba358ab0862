// What sys.history shows of commits.
import { type Infer, type PastCommit, rowCount } from '@colonnade/catalog';
import { z } from 'zod';

/** Deleting so many rows of a table is worth a line of its own, however old it is. */
const NOTABLE_ROWS = 100;

/** What one commit did to one object, or what several did together. */
export const lineRecord = z.object({
  /** Of the last of them. */
  version: z.number(),
  from: z.number(),
  to: z.number(),
  commits: z.number(),
  user: z.string().optional(),
  object: z.number(),
  change: z.enum(['create', 'alter', 'drop', 'truncate', 'write']),
  added: z.number(),
  deleted: z.number(),
});
export type Line = Infer<typeof lineRecord>;

export function linesOf({ version, at, user, rows, objects = [] }: PastCommit): Line[] {
  const commit = { version, from: at, to: at, commits: 1, user, added: 0, deleted: 0 };
  const lines = new Map<number, Line>();
  for (const { id, was, dropped } of objects)
    lines.set(id, { ...commit, object: id, change: dropped ? 'drop' : was ? 'alter' : 'create' });
  for (const { table, added = [], deleted = [], moreAdded = 0, moreDeleted = 0, emptied } of rows) {
    const change = lines.get(table)?.change ?? (emptied ? 'truncate' : 'write');
    const counts = { added: rowCount(added) + moreAdded, deleted: rowCount(deleted) + moreDeleted };
    lines.set(table, { ...commit, object: table, change, ...counts });
  }
  return [...lines.values()];
}

/** A user's small writes to a table become one line. They come oldest first. */
export function rolledUp(lines: readonly Line[]): Line[] {
  const rolled = new Map<string | Line, Line>();
  for (const line of lines) {
    const isSmall = line.change === 'write' && (line.commits > 1 || line.deleted < NOTABLE_ROWS);
    const key = isSmall ? `${line.object} ${line.user}` : line;
    const { from = line.from, commits = 0, added = 0, deleted = 0 } = rolled.get(key) ?? {};
    rolled.set(key, {
      ...line,
      from,
      commits: commits + line.commits,
      added: added + line.added,
      deleted: deleted + line.deleted,
    });
  }
  return [...rolled.values()];
}
