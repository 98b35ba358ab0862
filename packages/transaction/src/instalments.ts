import type { Action, DataAction } from '@colonnade/catalog';
import { inLots } from '@colonnade/protocol';
import type { Transaction } from './transaction.ts';
import type { Transactions } from './transactions.ts';

/** In characters of JSON. It is well within what the leader allows an entry. */
const INSTALMENT_SIZE = 2 * 2 ** 20;

/**
 * Puts any number of additions to a transaction's new tables into the log ahead of it, and gives the one action that
 * stands for them. If it never commits, they go when the horizon passes its start, as its segments do.
 */
export async function logInInstalments(
  transactions: Transactions,
  { id: transaction, startedAt }: Transaction,
  additions: readonly DataAction[],
  signal?: AbortSignal,
): Promise<Action> {
  const sizeOf = (action: DataAction): number => JSON.stringify(action).length;
  for await (const actions of inLots(additions, { sizeOf, size: INSTALMENT_SIZE })) {
    signal?.throwIfAborted();
    const instalment = { transaction, startedAt, actions };
    await transactions.autocommit((carrier) => carrier.add([{ kind: 'instalment', instalment }]), signal);
  }
  return { kind: 'applyInstalments', transaction };
}
