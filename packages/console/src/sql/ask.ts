import type { PlanDescription } from '@colonnade/planner';
import type { SqlReply } from '@colonnade/protocol';
import { CANCELLED, cancelRequest, runSql, UNREACHABLE } from '../api.ts';
import type { Range } from '../editor/sql-editor.ts';

export type Action = 'run' | 'explain' | 'analyze';

/** A part of the editor's text. */
export interface Question extends Range {
  readonly database: string;
  readonly text: string;
}

/** In the editor's text. */
export interface Place {
  readonly offset: number;
  readonly line: number;
  readonly column: number;
}

export interface Answer extends SqlReply {
  readonly plan?: PlanDescription;
  /** Of the error, or else of the statement that had it. */
  readonly place?: Place;
}

export interface Asking {
  readonly answer: Promise<Answer>;
  /** The answer still tells what had run by then, if the coordinator can be told. */
  cancel(): Promise<void>;
  abandon(): void;
}

/** Of each result. */
export const MAX_ROWS = 1000;

const PREFIXES = { run: '', explain: 'EXPLAIN (FORMAT JSON) ', analyze: 'EXPLAIN (ANALYZE, FORMAT JSON) ' };
/** Asking for a plan must change nothing: neither by a second statement, nor by analysing a write. */
const HARMLESS = { parameters: [], readOnly: true };
const OUTCOME_UNKNOWN = 'The statements may have run, and been committed. Look before you repeat a write.';

/** A browser sends a request again, unasked, if its connection is reset. */
const newId = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

export function ask(action: Action, question: Question): Asking {
  const { database, text, start, end } = question;
  const [id, controller] = [newId(), new AbortController()];
  const sql = PREFIXES[action] + text.slice(start, end);
  const request = { id, database, sql, maxRows: MAX_ROWS, ...(action !== 'run' && HARMLESS) };
  const abandon = (): void => controller.abort();
  return {
    answer: runSql(request, controller.signal).then((reply) => answerOf(action, question, reply)),
    abandon,
    async cancel() {
      if (!(await cancelRequest(id))) abandon();
    },
  };
}

function answerOf(action: Action, question: Question, reply: SqlReply): Answer {
  const { error, results, statements } = reply;
  if (action === 'run' && (error === UNREACHABLE || error === CANCELLED))
    return { error: { ...error, detail: OUTCOME_UNKNOWN } };
  const failed = statements?.find(({ outcome }) => outcome === 'failed');
  const position = (error?.position ?? failed?.position ?? 0) - PREFIXES[action].length;
  if (position > 0) return { ...reply, place: placeOf(question, position) };
  const plan = action !== 'run' && results?.[0]?.rows[0]?.[0];
  return plan ? { plan: JSON.parse(plan) } : reply;
}

/** `position` counts characters from 1, and an offset counts UTF-16 units from 0. */
function placeOf({ text, start }: Question, position: number): Place {
  const before = text.slice(0, start) + [...text.slice(start)].slice(0, position - 1).join('');
  const lines = before.split('\n');
  return { offset: before.length, line: lines.length, column: [...(lines.at(-1) ?? '')].length + 1 };
}

/** Not once the session has ended: to ask again would put the login form over the answer. */
export function mayHaveDefined({ results = [], error }: Answer): boolean {
  const defining = results.some(({ columns, tag }) => columns.length === 0 && !/^(INSERT|UPDATE|DELETE)/.test(tag));
  return defining && error?.code !== '28000';
}
