import { EMPTY_STATE, put, withActions } from '@colonnade/catalog';
import { Transactions } from '@colonnade/transaction';
import { expect, test } from 'vitest';
import { planRemoval } from './remove-node.ts';
import { cancelJob } from './submit.ts';

/** Cancels a job that is filling c and d, while these nodes hold the only segment. */
function cancel(replicas) {
  const statuses = { a: 'active', b: 'active', c: 'filling', d: 'filling' };
  const state = withActions(EMPTY_STATE, [
    ...Object.entries(statuses).map(([name, status]) => put('nodes', { name, role: 'both', address: '', status })),
    put('jobs', {
      id: 1,
      status: 'running',
      task: { kind: 'add_shards', placements: [['c', 'd']] },
      total: 0,
      remaining: 0,
    }),
    { kind: 'addSegments', table: 1, cause: 'insert', segments: [{ id: 's', rows: 1, shard: 1, replicas }] },
  ]);
  const log = { head: async () => state, commit: async () => 1 };
  return cancelJob(new Transactions(log), 1, new AbortController().signal);
}

test('a job is not cancelled while the nodes that it fills have the only copies of some rows', async () => {
  await expect(cancel(['c', 'd'])).rejects.toMatchObject({ code: '55000' });
  await expect(cancel(['a', 'c'])).resolves.toMatchObject({ status: 'cancelled' });
});

test('a node that is down is given up unasked only if a node that is up has its rows', () => {
  const state = withActions(EMPTY_STATE, [
    ...['a', 'b', 'c'].map((name) => put('nodes', { name, role: 'both', address: '', status: 'active' })),
    {
      kind: 'addSegments',
      table: 1,
      cause: 'insert',
      segments: [{ id: 's', rows: 7, shard: 1, replicas: ['a', 'b'] }],
    },
  ]);
  const statusAfter = (down, lost = false) =>
    withActions(state, planRemoval(state, { node: 'a', lost }, down).actions).nodes.get('a').status;
  expect(() => statusAfter(['a', 'b'])).toThrow('so is every other node that has 7 rows');
  expect(statusAfter(['a', 'b'], true)).toBe('lost');
  expect(statusAfter(['a', 'c'])).toBe('lost');
  expect(statusAfter(['b'])).toBe('leaving');
});
