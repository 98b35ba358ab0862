import { parseStatement, type Statement } from '@colonnade/sql';
import { LRUCache } from 'lru-cache';

/** Programs send the same few texts with other parameters. No kind that may hold a password is kept. */
const REPEATED: readonly Statement['kind'][] = ['select', 'insert', 'update', 'delete'];
const parsed = new LRUCache<string, Statement>({
  max: 500,
  maxSize: 2 ** 18,
  maxEntrySize: 2 ** 12,
  sizeCalculation: (_, sql) => sql.length,
});

export function parseOnce(sql: string): Statement {
  const known = parsed.get(sql);
  if (known) return known;
  const statement = parseStatement(sql);
  if (REPEATED.includes(statement.kind)) parsed.set(sql, statement);
  return statement;
}
