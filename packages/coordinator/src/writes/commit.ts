import { type ClusterState, dataOf, hasSegments, type Segment } from '@colonnade/catalog';
import { hasCode } from '@colonnade/protocol';
import { conflict, RECHECK_KEYS } from '@colonnade/transaction';
import type { ReadContext, Using, WriteContext } from '../session/contexts.ts';
import { checkReferences } from './constraints/check-references.ts';
import { isDeferred } from './constraints/deferral.ts';
import { checkDeferred } from './constraints/deferred.ts';
import { checkUnique, rowsIn, uniqueIndexes } from './keys.ts';

/** Commits, checking keys again for as long as the leader finds that another transaction may have upset one. */
export async function commit(
  context: WriteContext & Using<'transactions'>,
  signal: AbortSignal = context.signal,
): Promise<void> {
  const { transaction, services } = context;
  let checked: ClusterState | undefined;
  transaction.locks = context.process.locks.tenure;
  await checkDeferred(context, true);
  await context.stages.checkUnchanged();
  while (transaction.actions.length > 0) {
    try {
      signal.throwIfAborted();
      await transaction.commit(signal).catch(async (error: unknown) => {
        if (!hasCode(error, RECHECK_KEYS)) throw error;
        transaction.advance(await services.transactions.log.head(signal));
        await recheckKeys(context, true, checked);
        transaction.keysChecked();
        checked = transaction.state;
      });
    } catch (error) {
      if (checked) transaction.withdraw().catch(() => {});
      throw error;
    }
  }
}

/** Unless it is `final`, deferred keys are left for the commit. After the first round, only the segments that have come since the last are compared with the transaction's own. */
export async function recheckKeys(context: ReadContext, final: boolean, checked?: ClusterState): Promise<void> {
  const { state, transaction } = context;
  const { actions } = transaction;
  const ownIds = new Set(
    actions.flatMap((action) => (action.kind === 'addSegments' ? action.segments.map(({ id }) => id) : [])),
  );
  for (const id of new Set(
    actions.flatMap((action) => (action.kind === 'claimKeys' && !action.use ? [action.table] : [])),
  )) {
    const table = state.tables.get(id);
    if (!hasSegments(table)) continue;
    const seen = new Set(checked ? dataOf(checked, id).segments.map((segment) => segment.id) : []);
    const { segments } = dataOf(state, id);
    const own = segments.filter((segment) => ownIds.has(segment.id));
    const others = segments.filter((segment) => !ownIds.has(segment.id) && !seen.has(segment.id));
    const fewer: Segment[] = rowsIn(own) < rowsIn(others) ? own : others;
    const due = uniqueIndexes(table).filter((index) => final || !isDeferred(context, table, index));
    if (due.length < uniqueIndexes(table).length) transaction.deferred.add('keys');
    await Promise.all(due.map((index) => checkUnique(context, table, index, fewer, [...own, ...others]))).catch(
      (error: unknown) => {
        // Run again, the statement will find that row, and do what its ON CONFLICT says.
        throw transaction.resolvesConflicts && hasCode(error, '23505') ? conflict('a key was taken') : error;
      },
    );
  }
  if (actions.some((action) => action.kind === 'claimKeys' && action.use))
    await checkReferences(context, { start: 0, final, again: true });
}
