// A statement's text as the query history keeps it.
import { leadingKeywords, withoutConstants } from '@colonnade/sql';

const MAX_RECORDED_SQL = 8192;
const MAX_SEARCHED_SQL = 2 ** 20;
/** Words that tend to come with a secret, and an address that has a login in it. */
const SUSPECT = /passw|pwd\s*=|identified\s+by|secret|token|credential|(api|access|private)_?key|:\/\/[^\s/@]{0,500}@/i;
/** A secret that is mistakenly written as a name is no constant to the scanner. */
const NAMED_SECRET = /\b(password|secret)(\s*=\s*|\s+)("(?:[^"]|"")*"?|[^\s,)]+)/gi;

const OF_ROWS = /^[\s(]*(select|with|values|table|insert|update|delete|merge|explain)\b/i;

export interface SafeText {
  readonly text: string;
  /** Its constants are gone, so its plan and its error must not be kept either. */
  readonly masked: boolean;
}

function startOf(sql: string): string {
  return sql.length > MAX_RECORDED_SQL ? `${sql.slice(0, MAX_RECORDED_SQL).toWellFormed()} …` : sql.trim();
}

const isSuspect = (sql: string): boolean => sql.length > MAX_SEARCHED_SQL || SUSPECT.test(sql);

/** `mayHoldSecret` is for a kind of statement that takes a password. */
export function safeText(sql: string, mayHoldSecret: boolean): SafeText {
  const start = startOf(sql);
  if (mayHoldSecret) return { text: withoutConstants(start).replace(NAMED_SECRET, '$1$2?'), masked: true };
  return isSuspect(sql) ? { text: withoutConstants(start), masked: true } : { text: start, masked: false };
}

/** With a quote missing or misplaced, any word of a text may be a secret, and so may all of it. */
export function safeUnparsedText(sql: string): SafeText {
  const start = startOf(sql);
  const isHarmless = OF_ROWS.test(start) && !isSuspect(sql);
  return { text: isHarmless ? withoutConstants(start) : [...leadingKeywords(start, 2), '…'].join(' '), masked: true };
}
