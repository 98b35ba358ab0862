import { type ClusterState, EMPTY_STATE, put, withActions } from '@colonnade/catalog';
import { expect, test, vi } from 'vitest';
import { checkCluster } from './check.ts';

const placement = ['a', 'b'];
const state = withActions(EMPTY_STATE, [
  ...placement.map((name) => put('nodes', { name, role: 'both', address: name, status: 'active' })),
  put('shards', { id: 1, placement }),
  { kind: 'addSegments', table: 1, cause: 'insert', segments: [{ id: '1-x', shard: 1, replicas: placement } as never] },
]);

/** `faults` is what each node says of the segment, and `later` is the head once they have answered. */
async function check(first: ClusterState, faults: Record<string, string>, later = first) {
  const add = vi.fn();
  const autocommit = (work: (transaction: unknown) => unknown) => work({ state: first, add });
  const reach = ({ name }: { name: string }) => ({
    verify: async () => ({ faults: [{ id: '1-x', problem: faults[name], repaired: false }] }),
  });
  const transactions = { autocommit, log: { head: async () => later } };
  const context = { transactions, worker: { reach }, signal: new AbortController().signal };
  return { add, ...(await checkCluster(context as never, { repair: false, discardLost: true })) };
}

test.each([
  ['missing', 'damaged', ['lost']],
  ['damaged', 'unreadable', ['damaged', 'unreadable']],
  ['unreadable', 'unreadable', ['unreadable', 'unreadable']],
])('copies that are %s and %s are reported as %j, and only what is lost is discarded', async (a, b, expected) => {
  const { problems, add } = await check(state, { a, b });
  expect(problems.map(({ problem }) => problem)).toEqual(expected);
  expect(add.mock.calls.flat(2).length > 0).toBe(expected.includes('lost'));
});

test('a segment that its table has let go of is missed only while a subscriber needs it', async () => {
  const emptied = withActions(state, [{ kind: 'truncate', table: 1, cause: 'truncate' }]);
  const slot = { backlog: [{ rows: [{ segment: '1-x' }] }] } as never;
  const pinned = { ...emptied, replicationSlots: new Map([['slot', slot]]) };
  const collected = { a: 'missing', b: 'missing' };
  expect((await check(emptied, collected)).problems).toEqual([]);
  expect((await check(pinned, collected, emptied)).problems).toEqual([]);
  expect((await check(pinned, collected)).problems).toMatchObject([{ node: 'a' }, { node: 'b' }]);
});
