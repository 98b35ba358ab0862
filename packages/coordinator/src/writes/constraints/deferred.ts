import type { ReadContext } from '../../session/contexts.ts';
import { claimKeys, uniqueIndexes } from '../keys.ts';
import { checkReferences } from './check-references.ts';
import { isDeferred } from './deferral.ts';
import { addedBy } from './touched-rows.ts';

/** Makes the checks that were put off: all of them if it is `final`, and else those that are no longer deferred. */
export async function checkDeferred(context: ReadContext, final: boolean): Promise<void> {
  const { transaction, state } = context;
  if (transaction.deferred.has('keys')) {
    const additions = transaction.actions.filter((action) => action.kind === 'addSegments');
    for (const { table, segments } of addedBy(state, additions)) {
      const due = uniqueIndexes(table).filter(
        (index) => index.deferral && (final || !isDeferred(context, table, index)),
      );
      if (due.length > 0) await claimKeys(context, table, due, segments);
    }
  }
  if (transaction.deferred.has('references')) await checkReferences(context, { start: 0, final, deferrable: true });
}
