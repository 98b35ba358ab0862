import { type ClusterState, dataOf, EMPTY_STATE, put, withActions } from '@colonnade/catalog';
import { expect, test, vi } from 'vitest';
import { Repair } from './repair.ts';
import { mendVanished } from './vanished.ts';

const nodes = (...statuses: string[]) =>
  statuses.map((status, at) => put('nodes', { name: 'abc'[at], role: 'both', address: 'x:1', status } as never));
const state = withActions(EMPTY_STATE, [
  ...nodes('active', 'active', 'active'),
  put('policies', { id: 1, copies: 2 }),
  put('shards', { id: 1, placement: ['a', 'b'] }),
  {
    kind: 'addSegments',
    table: 1,
    cause: 'insert',
    segments: [{ id: '1-x', shard: 1, replicas: ['a', 'b'] } as never],
  },
]);
const emptied = withActions(state, [{ kind: 'truncate', table: 1, cause: 'truncate' }]);

/** A leader whose nodes can fetch nothing. `later` is its head once one of them has been asked. */
function upkeep(first: ClusterState, later = first) {
  const self = {
    state: first,
    asked: [] as string[],
    setBack: vi.fn(),
    signal: new AbortController().signal,
    leader: { head: async () => (self.asked.length > 0 ? later : first) },
    transactions: {
      autocommit: async (work) =>
        work({
          state: first,
          actions: [],
          add: (actions) => Object.assign(self, { state: withActions(first, actions) }),
        }),
    },
    worker: {
      peers: { seemsUp: () => true },
      reach: ({ name }) => ({
        async verify() {
          self.asked.push(name);
          return { faults: [{ id: '1-x', problem: 'missing', repaired: false, reason: 'it is not on this node' }] };
        },
      }),
    },
  };
  return self;
}

const lacking = (...names: string[]) => new Map(names.map((name) => [name, new Set(['1-x'])]));

test.each([
  [['a'], ['b'], 1],
  [['a', 'b'], ['a', 'b'], 2],
  [['c'], ['a', 'b'], 0],
])('when %j lack a segment, its replicas are %j', async (names, replicas, reports) => {
  const context = upkeep(state);
  await mendVanished(context as never, state, lacking(...names));
  expect(dataOf(context.state, 1).segments[0]?.replicas).toEqual(replicas);
  expect(context.setBack).toHaveBeenCalledTimes(reports);
});

test('a vanished segment that no table has is fetched again only for a subscriber', async () => {
  const slot = { backlog: [{ rows: [{ segment: '1-x' }] }] } as never;
  const context = upkeep(emptied);
  await mendVanished(context as never, emptied, lacking('a'));
  expect(context.asked).toEqual([]);
  await mendVanished(context as never, { ...emptied, replicationSlots: new Map([['slot', slot]]) }, lacking('a'));
  expect(context.asked).toEqual(['a']);
});

test.each([false, true])(
  'a copy that fails is an obstacle unless its segment was collected (%s)',
  async (collected) => {
    const draining = withActions(emptied, nodes('leaving'));
    const context = upkeep(draining, collected ? { ...draining, retired: [] } : draining);
    const repair = new Repair(context as never);
    await repair.run();
    expect(context.asked).toEqual(['b', 'c']);
    expect(repair.obstacle === undefined).toBe(collected);
  },
);
