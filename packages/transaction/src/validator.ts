import type { Action, ClusterState, Proposal } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { clashes } from './claims.ts';
import { requireTenure } from './locks/tenure.ts';
import { QuietTables } from './quiet-tables.ts';
import { rebase } from './rebase.ts';

/** Tells a transaction to check its unique keys again at the head, and then to ask again. No user sees it. */
export const RECHECK_KEYS = '40P02';
/** Tells it to ask again in a moment. */
export const TABLE_HELD = '40P03';

const HOLD_MS = 10_000;
const LOCKED = 'a table is locked';

type Validator = (state: ClusterState, proposal: Proposal) => Action[];

/** Whether a commit was held up by LOCK TABLE, which may last for long. */
export const isTableLocked = (error: unknown): boolean =>
  error instanceof ColonnadeError && error.code === TABLE_HELD && error.message === LOCKED;

/**
 * What the leader asks of a proposal. Keys that were free at a snapshot may have been taken since, and the leader has no
 * rows to look at, only claims. A large claim clashes with any other, so from its second clash on it holds the table.
 */
export function leaderValidator(
  now: () => number,
  isLocked?: (state: ClusterState, proposal: Proposal) => boolean | undefined,
): Validator {
  const holds = new Map<number, { readonly transaction: string; readonly until: number }>();
  const quiet = new QuietTables();
  const rebased = (state: ClusterState, proposal: Proposal): Action[] => {
    quiet.release(proposal, now());
    requireTenure(state, proposal);
    if (isLocked?.(state, proposal)) throw new ColonnadeError(TABLE_HELD, LOCKED);
    if (quiet.holdUp(proposal.actions)) throw new ColonnadeError(TABLE_HELD, 'a table is about to be altered');
    try {
      return rebase(state, proposal);
    } catch (error) {
      quiet.lost(state, proposal, now() + HOLD_MS);
      throw error;
    }
  };
  return (state, proposal) => {
    const { transaction } = proposal;
    for (const [table, hold] of holds) if (hold.transaction === transaction || hold.until < now()) holds.delete(table);
    const actions = rebased(state, proposal);
    const claims = actions.filter((action) => action.kind === 'claimKeys');
    if (claims.some(({ table }) => holds.has(table))) throw new ColonnadeError(TABLE_HELD, 'a load is about to commit');
    if (!claims.some((claim) => clashes(state, claim))) return actions;
    for (const { table, hashes, checkedAt } of claims) {
      if (!hashes && checkedAt > proposal.startedAt) holds.set(table, { transaction, until: now() + HOLD_MS });
    }
    throw new ColonnadeError(RECHECK_KEYS, 'a unique key may have been taken');
  };
}
