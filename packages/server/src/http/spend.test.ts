import { EMPTY_STATE } from '@colonnade/catalog';
import { Transactions } from '@colonnade/transaction';
import { expect, test, vi } from 'vitest';
import { spend } from './spend.ts';

test('a full scope refuses new ids and forgets none, until a day has passed', async () => {
  const spent = Array.from({ length: 10_000 }, (_, id) => ({ scope: 'full', id: `${id}`, at: 0 }));
  const transactions = new Transactions({ head: async () => ({ ...EMPTY_STATE, spent }), commit: vi.fn() });
  await expect(spend(transactions, { scope: 'full', id: 'new', at: 1 })).rejects.toMatchObject({ code: '53400' });
  expect(await spend(transactions, { scope: 'full', id: '0', at: 1 })).toBe(false);
  expect(await spend(transactions, { scope: 'other', id: 'new', at: 1 })).toBe(true);
  expect(await spend(transactions, { scope: 'full', id: 'new', at: 24 * 3_600_000 })).toBe(true);
});
