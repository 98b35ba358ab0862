import { isSpent, type Spent, stillSpent } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Transactions } from '@colonnade/transaction';

const MAX_IN_SCOPE = 10_000;

/** Records an id in the commit log, so that every coordinator knows it, also after a restart. Gives false if it was there. */
export function spend(transactions: Transactions, spent: Spent, signal?: AbortSignal): Promise<boolean> {
  return transactions.autocommit((transaction) => {
    const { state } = transaction;
    if (isSpent(state.spent, spent)) return false;
    if (stillSpent(state.spent, spent.at).filter(({ scope }) => scope === spent.scope).length >= MAX_IN_SCOPE)
      throw new ColonnadeError('53400', `a user can have at most ${MAX_IN_SCOPE} request ids or logouts in a day`);
    transaction.add([{ kind: 'spend', spent }]);
    return true;
  }, signal);
}
