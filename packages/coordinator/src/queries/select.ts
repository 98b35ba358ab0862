import type { ArrowMessage } from '@colonnade/client';
import type { Attempts } from '@colonnade/executor';
import { takingTurns } from '@colonnade/protocol';
import { isRowLockCall, type SelectStatement, someTermOfPlan } from '@colonnade/sql';
import type { ReadContext } from '../session/contexts.ts';
import type { Result } from '../statements/result.ts';
import { bindSelect } from './bound-selects.ts';
import { attemptsAt } from './run-query.ts';

export interface PlannedSelect {
  readonly schema: Uint8Array;
  readonly attempts: Attempts;
}

export async function planSelect(context: ReadContext, statement: SelectStatement): Promise<PlannedSelect> {
  const pause = takingTurns(context.signal);
  const query = bindSelect(context, statement);
  await pause();
  // Rows are locked in the session's turn, while the statement can still start again.
  const locksRows = !query.plans && someTermOfPlan(query.plan, isRowLockCall);
  const rows = locksRows ? await context.withSequenceValues(query, context.state) : query;
  return { schema: query.schema, attempts: attemptsAt(context, rows, 'client') };
}

export async function* select({ schema, attempts }: PlannedSelect): AsyncGenerator<ArrowMessage, Result> {
  const header = { header: schema, body: new Uint8Array() };
  let rowCount = 0;
  // The schema waits for the first rows, so that a query that fails early has shown nothing.
  for await (const batch of attempts.rows()) {
    if (rowCount === 0) yield header;
    rowCount += batch.rows;
    yield batch;
  }
  if (rowCount === 0) yield header;
  return { tag: `SELECT ${rowCount}`, rowCount };
}
