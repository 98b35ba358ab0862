// From a call that has ended to its entry in the query history.
import { explainJson } from '@colonnade/planner';
import { toColonnadeError } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';
import type { Caller } from '../session/caller.ts';
import type { Request } from '../session/contexts.ts';
import { type Entry, type EntryKind, MAX_RECORDED_NAME } from '../session/recording/entry.ts';
import { notesOf } from '../session/recording/notes.ts';
import { safeText, safeUnparsedText } from '../session/recording/safe-text.ts';
import type { RunningQuery } from '../session/running-queries.ts';
import type { Descriptors } from '../statements/descriptor.ts';
import type { CallServices } from './open-statement.ts';

const MAX_RECORDED_PLAN = 65_536;
const MAX_RECORDED_ERROR = 1024;

export interface EndedCall extends Pick<Request, 'sql'> {
  /** A text that could not be parsed has none, and neither have rows from a client. */
  readonly statement?: Statement | undefined;
  readonly kind?: EntryKind | undefined;
  readonly running?: RunningQuery | undefined;
  readonly error: unknown;
}

const rounded = (milliseconds: number): number => Math.round(milliseconds * 1000) / 1000;
const cut = (text: string | undefined, most: number): string | undefined =>
  text && text.length > most ? text.slice(0, most).toWellFormed() : text;

/** An entry that has a plan is made later, so what could change by then is noted first. */
export function recordCall({ history, features }: CallServices, caller: Caller, ended: EndedCall): void {
  const { sql, statement, running } = ended;
  const stopped = running?.signal.aborted && running.ending.rows === undefined ? running.signal.reason : undefined;
  const failure: unknown = ended.error ?? stopped;
  if (statement?.kind === 'empty') return;
  const { login, database, session } = caller;
  const client = session?.process?.peer ?? caller.peer;
  const application = session?.settings.applicationName;
  const ms = running ? performance.now() - running.clock : 0;
  const started = running?.startedAt ?? Date.now();
  const { id, usage, ending } = running ?? {};
  if (usage) usage.queued = false;
  for (const { at, ...reset } of usage?.resets ?? [])
    history.record(() => ({ started: at, kind: 'other', id, query: '', ms: 0, reset }));
  history.record((): Entry => {
    const kind = ended.kind ?? kindOf(features, statement);
    const mayHoldSecret = !!statement && features.descriptorOf(statement).listed?.(statement) !== undefined;
    const { text, masked } = statement || ended.kind ? safeText(sql, mayHoldSecret) : safeUnparsedText(sql);
    const error = failure === undefined ? undefined : toColonnadeError(failure);
    const main = usage?.main;
    const plan = main && !masked ? JSON.stringify(explainJson(main.plan, { ...main, verbose: false })) : undefined;
    return {
      started,
      kind,
      user: login.role,
      username: ending?.user,
      database: cut(database, MAX_RECORDED_NAME),
      client,
      id,
      query: text,
      ms: rounded(ms),
      rows: ending?.rows,
      application: cut(application, MAX_RECORDED_NAME) || undefined,
      bytesRead: usage?.bytesRead || undefined,
      bytesMoved: usage?.bytesMoved || undefined,
      memory: usage?.memory || undefined,
      waitedMs: rounded(usage?.waitedMs ?? 0) || undefined,
      role: running?.actor,
      confidential: usage?.confidential || undefined,
      mdx: statement?.kind === 'mdx' || undefined,
      sqlstate: error?.code,
      error: masked ? undefined : cut(error?.message, MAX_RECORDED_ERROR),
      plan: plan && plan.length <= MAX_RECORDED_PLAN ? plan : undefined,
      notes: main && !error && kind === 'read' ? notesOf(main) : undefined,
    };
  }, usage?.main !== undefined);
}

function kindOf(features: Descriptors, statement: Statement | undefined): EntryKind {
  if (!statement) return 'other';
  const descriptor = features.descriptorOf(statement);
  return descriptor.traffic ?? (descriptor.writes === true ? 'definition' : 'other');
}
