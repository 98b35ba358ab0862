import type { ClusterState } from '@colonnade/catalog';
import type { ArrowMessage } from '@colonnade/client';
import type { Batch } from '@colonnade/kernel';
import { takingTurns } from '@colonnade/protocol';
import { type Branch, isRowLockCall, type SelectStatement, someTermOfPlan } from '@colonnade/sql';
import type { ReadContext } from '../session/contexts.ts';
import type { Result } from '../statements/result.ts';
import { bindSelect } from './bound-selects.ts';
import { directRows } from './direct/direct-rows.ts';
import { asAtFirst, restartOf } from './locking/as-at-first.ts';
import { attemptsAt } from './run-query.ts';

/** A row that is found in the tail by its key needs no plan. */
export async function startSelect(
  context: ReadContext,
  statement: SelectStatement,
): Promise<AsyncGenerator<ArrowMessage, Result>> {
  const { schema, rows, state } = await withLocks(context, statement);
  const batches = await directRows(context, rows, state, false);
  if (batches) return resultOf(schema, () => batches);
  const attempts = attemptsAt(context, rows, 'client', state);
  return resultOf(schema, (forget) => attempts.rows(context.request.holdsResult ? forget : undefined));
}

async function withLocks(
  context: ReadContext,
  statement: SelectStatement,
): Promise<{ schema: Uint8Array; rows: Branch; state: ClusterState }> {
  const pause = takingTurns(context.signal);
  const query = bindSelect(context, statement);
  await pause();
  // Rows are locked in the session's turn, while the statement can still start again.
  const locksRows = !query.plans && someTermOfPlan(query.plan, isRowLockCall);
  const restart = restartOf(context, query.plan);
  const state = restart ? asAtFirst(restart) : context.state;
  return { schema: query.schema, rows: locksRows ? await context.withSequenceValues(query, state) : query, state };
}

async function* resultOf(
  schema: Uint8Array,
  read: (forget: () => void) => AsyncIterable<Batch> | Iterable<Batch>,
): AsyncGenerator<ArrowMessage, Result> {
  const header = { header: schema, body: new Uint8Array() };
  let rowCount = 0;
  const batches = read(() => {
    rowCount = 0;
  });
  // The schema waits for the first rows, so that a query that fails early has shown nothing. Sent again, it starts the result again.
  for await (const batch of batches) {
    if (rowCount === 0) yield header;
    rowCount += batch.rows;
    yield batch;
  }
  if (rowCount === 0) yield header;
  return { tag: `SELECT ${rowCount}`, rowCount };
}
