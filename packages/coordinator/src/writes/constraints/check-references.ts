// Foreign keys hold as unique keys do. A transaction checks its own changes at its snapshot, and claims the keys that it
// has referred to or removed. The leader sends back one whose claim meets the opposite claim of another.

import { type Action, type EnforcedKey, enforcedReferences, refersAlike } from '@colonnade/catalog';
import { hasCode } from '@colonnade/protocol';
import { conflict } from '@colonnade/transaction';
import type { ReadContext } from '../../session/contexts.ts';
import { isDeferred } from './deferral.ts';
import { endsOf } from './key-ends.ts';
import { type Claimed, checkNoOrphans, checkParentsExist } from './orphans.ts';
import { keysTouchedBy } from './touched-keys.ts';
import { type Addition, addedBy, deletedBy, isAddition, isDeletion, type Touched } from './touched-rows.ts';
import { mayChange } from './updates.ts';

export interface Occasion {
  /** The position of the first of the transaction's actions that is to be checked. */
  readonly start: number;
  /** It is about to commit, so nothing can be deferred. */
  readonly final?: boolean;
  /** Picks the keys to check, if not all. */
  readonly among?: (key: EnforcedKey) => boolean;
  /** They held at an earlier snapshot, and have been claimed. */
  readonly again?: boolean;
}

export async function checkReferences(context: ReadContext, occasion: Occasion): Promise<void> {
  const { state, transaction } = context;
  const all = transaction.actions.slice(occasion.start);
  const isDue = (key: EnforcedKey): boolean => {
    if (occasion.among?.(key) === false) return false;
    if (occasion.final || !isDeferred(context, key.child, key.reference)) return true;
    transaction.deferred.add('references');
    return false;
  };
  const claim = ({ parent }: EnforcedKey, use: 'referred' | 'removed', claimed: Claimed | undefined): void => {
    if (claimed && !occasion.again)
      transaction.add([{ kind: 'claimKeys', table: parent.id, checkedAt: state.version, use, ...claimed }]);
  };
  for (const { key, actions } of keysTouchedBy(state, all.filter(isDeletion))) {
    const { parent } = endsOf(key);
    if (!actions.some((action) => mayChange(state, action, parent)) || !isDue(key)) continue;
    const deleted = deletedBy(state, sinceDeclared(context, key, actions));
    const claimed = await checkNoOrphans(context, key, deleted).catch((error: unknown) => {
      // Run again, the statement will find the new child, and do to it what the key says.
      const acts = [key.reference.onDelete, key.reference.onUpdate].some((action) => action && action !== 'restrict');
      throw occasion.again && acts && hasCode(error, '23503') ? conflict('a key was referred to') : error;
    });
    claim(key, 'removed', claimed);
  }
  for (const { key, actions } of keysTouchedBy(state, all.filter(isAddition))) {
    const { child } = endsOf(key);
    if (!actions.some((action) => mayChange(state, action, child)) || !isDue(key)) continue;
    const additions = sinceDeclared(context, key, actions);
    const excused = key.reference.notValid ? updatedBefore(context, sinceDeclared(context, key, all), additions) : [];
    claim(key, 'referred', await checkParentsExist(context, key, addedBy(state, additions), excused));
  }
}

/** A key that is NOT VALID asks nothing of what the transaction did before it was declared. */
function sinceDeclared<A extends Action>({ transaction }: ReadContext, key: EnforcedKey, actions: A[]): A[] {
  const { child, reference } = key;
  const declares = (table: Parameters<typeof enforcedReferences>[0]): boolean =>
    table?.id === child.id && enforcedReferences(table).some((other) => refersAlike(other, reference));
  if (!reference.notValid || declares(transaction.snapshot.tables.get(child.id))) return actions;
  const start = transaction.actions.findIndex(
    (action) => action.kind === 'put' && action.into === 'tables' && declares(action.object),
  );
  const later = new Set(transaction.actions.slice(start));
  return actions.filter((action) => later.has(action));
}

/** The old versions of updated rows. An orphan that is older than its key may be updated, if it keeps its value. */
function updatedBefore({ state }: ReadContext, actions: readonly Action[], additions: readonly Addition[]): Touched[] {
  const tables = new Set(additions.map(({ table }) => table));
  const own = new Set(additions.flatMap(({ segments }) => segments.map(({ id }) => id)));
  const deletions = actions
    .filter(isDeletion)
    .filter(({ table, cause }) => cause === 'update' && tables.has(table))
    .map((action) => ({ ...action, rows: action.rows.filter(({ segment }) => !own.has(segment)) }));
  return deletedBy(state, deletions);
}
