import { EMPTY_STATE, type Proposal } from '@colonnade/catalog';
import { ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import { expect, test, vi } from 'vitest';
import { Transactions } from './transactions.ts';
import { TABLE_HELD } from './validator.ts';

/** A leader that refuses with each of these codes in turn, and then commits. */
function refusing(...codes: string[]) {
  const commit = vi.fn(async (_: Proposal) => {
    const code = codes.shift();
    if (code) throw new ColonnadeError(code, 'refused');
    return 1;
  });
  const work = vi.fn((transaction) => transaction.add([{ kind: 'horizon', version: 0 }]));
  return { commit, work, transactions: new Transactions({ head: async () => EMPTY_STATE, commit } as never) };
}

test('a write to a held table is proposed again, and is run again only if it then loses', async () => {
  const { commit, work, transactions } = refusing(TABLE_HELD, TABLE_HELD, '40001');
  await transactions.autocommit(work);
  expect([work.mock.calls.length, commit.mock.calls.length]).toEqual([2, 4]);
  expect(new Set(commit.mock.calls.map(([{ transaction }]) => transaction)).size).toBe(1);
});

test('a timeout ends the wait for a held table, and nothing commits', async () => {
  const { commit, work, transactions } = refusing(TABLE_HELD);
  const timeout = new AbortController();
  timeout.abort(new ColonnadeError('57014', 'canceling statement due to statement timeout'));
  const error = await transactions.autocommit(work, timeout.signal).catch(toColonnadeError);
  expect([error, commit.mock.calls.length, transactions.oldestPin()]).toEqual([timeout.signal.reason, 1, undefined]);
});
