// A statement's text as the query history keeps it.
import { withoutConstants } from '@colonnade/sql';

const MAX_RECORDED_SQL = 8192;
/** Words that tend to come with a secret, and an address that has a login in it. */
const SUSPECT = /passw|secret|token|credential|(api|access)_?key|:\/\/[^\s/@]{0,500}@/i;
/** A secret that is mistakenly written as a name is no constant to the scanner. */
const NAMED_SECRET = /\b(password|secret)(\s*=\s*|\s+)("(?:[^"]|"")*"?|[^\s,)]+)/gi;

export interface SafeText {
  readonly text: string;
  /** Its constants are gone, so its plan and its error must not be kept either. */
  readonly masked: boolean;
}

/** `mayHoldSecret` is for a kind of statement that takes a password, and for a text that could not be parsed. */
export function safeText(sql: string, mayHoldSecret: boolean): SafeText {
  const start = sql.length > MAX_RECORDED_SQL ? `${sql.slice(0, MAX_RECORDED_SQL).toWellFormed()} …` : sql.trim();
  if (mayHoldSecret) return { text: withoutConstants(start).replace(NAMED_SECRET, '$1$2?'), masked: true };
  return SUSPECT.test(start) ? { text: withoutConstants(start), masked: true } : { text: start, masked: false };
}

export const isWhole = (text: string): boolean => text.length <= MAX_RECORDED_SQL;
