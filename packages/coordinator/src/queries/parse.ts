import { parseStatement, type Statement } from '@colonnade/sql';
import { LRUCache } from 'lru-cache';
import type { Features } from '../statements/features.ts';

const LONGEST_SQL = 2 ** 13;
const parsed = new LRUCache<string, Statement>({
  max: 500,
  maxSize: 2 ** 19,
  maxEntrySize: LONGEST_SQL,
  sizeCalculation: (_, sql) => sql.length,
});

const serials = new WeakMap<Statement, number>();
let lastSerial = 0;

/** A number that stands for the statement's text, if the same text will give the same statement again. */
export function serialOf(statement: Statement): number | undefined {
  return serials.get(statement);
}

/** Programs send the same few queries and changes with other parameters. Without `features`, the text is a query. */
export function parseOnce(sql: string, features?: Features): Statement {
  const known = parsed.get(sql);
  if (known) return known;
  const statement = parseStatement(sql, features?.readers);
  if ((features && !features.descriptorOf(statement).traffic) || sql.length > LONGEST_SQL) return statement;
  parsed.set(sql, statement);
  serials.set(statement, ++lastSerial);
  return statement;
}
