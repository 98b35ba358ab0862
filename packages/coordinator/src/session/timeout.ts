// The one place that decides how long a statement may take.

import { ColonnadeError } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';
import type { ClientSession } from './client-session.ts';

const parsingMs = new WeakMap<Statement, number>();

/** A long text is parsed in a step of its own. That time counts against the next step, so the two share one timeout. */
export function chargeParsing(statement: Statement, milliseconds: number): void {
  parsingMs.set(statement, milliseconds);
}

/** Gives the function that stops the clock. `defaultMs` is the node's setting, and zero is no limit. */
export function startTimeout(
  defaultMs: number,
  session: ClientSession | undefined,
  statement: Statement | undefined,
  abort: (reason: ColonnadeError) => void,
): () => void {
  const limitMs = session?.settings.statementTimeoutMs ?? defaultMs;
  const spentMs = (statement && parsingMs.get(statement)) ?? 0;
  if (statement) parsingMs.delete(statement);
  return limitMs === 0 ? () => {} : abortAfter(limitMs - spentMs, abort);
}

export function abortAfter(milliseconds: number, abort: (reason: ColonnadeError) => void): () => void {
  const timedOut = (): void => abort(new ColonnadeError('57014', 'canceling statement due to statement timeout'));
  const timer = setTimeout(timedOut, Math.max(0, milliseconds));
  return () => clearTimeout(timer);
}
