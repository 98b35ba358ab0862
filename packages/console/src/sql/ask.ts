import type { PlanDescription } from '@colonnade/planner';
import type { SqlReply } from '@colonnade/protocol';
import { runSql, UNREACHABLE } from '../api.ts';

export type Action = 'run' | 'explain' | 'analyze';

/** The part of the editor's text from `start` to `end`. */
export interface Question {
  readonly database: string;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

export interface Answer extends SqlReply {
  readonly plan?: PlanDescription;
  /** Where in the editor's text the error is. */
  readonly place?: { readonly offset: number; readonly line: number; readonly column: number };
}

const PREFIXES = { run: '', explain: 'EXPLAIN (FORMAT JSON) ', analyze: 'EXPLAIN (ANALYZE, FORMAT JSON) ' };
/** Asking for a plan must change nothing: neither by a second statement, nor by analysing a write. */
const HARMLESS = { parameters: [], readOnly: true };

const OUTCOME_UNKNOWN = {
  ...UNREACHABLE,
  detail: 'The statements may have run, and been committed. Look before you repeat a write.',
};

/** A browser sends a request again, unasked, if its connection is reset. */
const newId = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

export async function ask(action: Action, question: Question, signal: AbortSignal): Promise<Answer> {
  const { database, text, start, end } = question;
  const prefix = PREFIXES[action];
  const request = {
    database,
    sql: prefix + text.slice(start, end),
    ...(action === 'run' ? { id: newId() } : HARMLESS),
  };
  const reply = await runSql(request, signal);
  if (action === 'run' && reply.error === UNREACHABLE) return { error: OUTCOME_UNKNOWN };
  const position = (reply.error?.position ?? 0) - prefix.length;
  if (position > 0) return { ...reply, place: placeOf(question, position) };
  const plan = action !== 'run' && reply.results?.[0]?.rows[0]?.[0];
  return plan ? { plan: JSON.parse(plan) } : reply;
}

/** `position` counts characters from 1, and an offset counts UTF-16 units from 0. */
function placeOf({ text, start }: Question, position: number): NonNullable<Answer['place']> {
  const before = text.slice(0, start) + [...text.slice(start)].slice(0, position - 1).join('');
  const lines = before.split('\n');
  return { offset: before.length, line: lines.length, column: [...(lines.at(-1) ?? '')].length + 1 };
}
