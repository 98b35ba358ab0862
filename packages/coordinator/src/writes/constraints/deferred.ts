import { type EnforcedKey, type Table, wholesOf, withPartitions } from '@colonnade/catalog';
import { ColonnadeError, hasCode } from '@colonnade/protocol';
import type { ReadContext } from '../../session/contexts.ts';
import { claimKeys, uniqueIndexes } from '../keys.ts';
import { checkReferences } from './check-references.ts';
import { isDeferred } from './deferral.ts';
import { addedBy } from './touched-rows.ts';

const isDeferrable = ({ reference }: EnforcedKey): boolean => reference.deferral !== undefined;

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
  if (transaction.deferred.has('references')) await checkReferences(context, { start: 0, final, among: isDeferrable });
}

/** Comes before a table is altered or cloned, after which a check that was put off might no longer find its key or its rows. */
export async function checkNothingPending(context: ReadContext, table: Table, verb = 'alter'): Promise<void> {
  const { state, transaction } = context;
  if (!transaction.deferred.has('references')) return;
  const ids = new Set([...wholesOf(state, table), ...withPartitions(state, table)].map(({ id }) => id));
  const among = (key: EnforcedKey): boolean => isDeferrable(key) && (ids.has(key.child.id) || ids.has(key.parent.id));
  await checkReferences(context, { start: 0, final: true, among }).catch((error: unknown) => {
    if (!hasCode(error, '23503')) throw error;
    throw new ColonnadeError(
      '55006',
      `cannot ${verb} table "${table.name}" while a deferred foreign key does not hold`,
    );
  });
}
