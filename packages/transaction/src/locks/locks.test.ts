import { type ClusterState, EMPTY_STATE, withActions } from '@colonnade/catalog';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { EXPIRY_MS, LockKeeper } from './lock-keeper.ts';
import { LockOwner } from './lock-owner.ts';
import { Locks } from './locks.ts';
import type { LockMode } from './modes.ts';
import { requireTenure } from './tenure.ts';

vi.mock('node:timers/promises', () => ({
  setTimeout: (ms: number) => new Promise((resolve) => setTimeout(resolve, ms)),
}));

const { signal } = new AbortController();

describe('the lock table', () => {
  let leader: { name: string; keeper: LockKeeper };
  let state: ClusterState;
  let events: string[];
  /** The nodes whose messages are lost. */
  let cutOff: Set<string>;
  let nodes: Record<string, Locks>;

  const elect = (name: string) => {
    const keeper = new LockKeeper(['a', 'b'], {
      head: async () => state,
      get latest() {
        return state;
      },
      async commit({ actions }) {
        state = withActions(state, actions);
        return state.version;
      },
    });
    leader = { name, keeper };
  };

  function startNode(name: string) {
    async function* unlessCut<T>(messages: AsyncIterable<T>) {
      for await (const message of messages) if (!cutOff.has(name)) yield message;
    }
    return new Locks(name, (call) => {
      const { keeper } = leader;
      return call({
        leader: leader.name,
        link: (changes) => keeper.link(unlessCut(changes)),
        list: () => keeper.list(),
      });
    });
  }

  function session(node: string, process: number) {
    const owner = new LockOwner(nodes[node]!, process, () => events.push(`${process} is ended`));
    async function take(key: string, mode: LockMode = 'ExclusiveLock') {
      void owner.take({ resource: { type: 'advisory', database: 1, key }, mode, scope: 'session' }, signal).then(
        () => events.push(`${process} has ${key}`),
        ({ code }) => events.push(`${process} gets ${code}`),
      );
      await vi.advanceTimersByTimeAsync(10);
    }
    return { owner, take };
  }

  beforeEach(() => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'] });
    [state, events, cutOff] = [EMPTY_STATE, [], new Set()];
    elect('first');
    nodes = { a: startNode('a'), b: startNode('b') };
  });
  afterEach(() => {
    for (const node of Object.values(nodes)) node.close();
    vi.useRealTimers();
  });

  test.for([false, true])(
    'a holder that is cut off is ended before another gets its lock (new leader: %s)',
    async (elects) => {
      await session('a', 1).take('x');
      await session('b', 2).take('x');
      await vi.advanceTimersByTimeAsync(3 * EXPIRY_MS);
      expect(events).toEqual(['1 has x']);
      cutOff.add('a');
      if (elects) elect('second');
      await vi.advanceTimersByTimeAsync(EXPIRY_MS + 2000);
      expect(events).toEqual(['1 has x', '1 is ended', '2 has x']);
    },
  );

  test.for([false, true])(
    'a holder that is taken for down loses its lock at once, and can commit nothing (new leader: %s)',
    async (elects) => {
      const holder = session('a', 1);
      await holder.take('x');
      await session('b', 2).take('x');
      await leader.keeper.revoke('a');
      expect(events).toEqual(['1 has x']);
      cutOff.add('a');
      if (elects) elect('second');
      await vi.advanceTimersByTimeAsync(2000);
      await leader.keeper.revoke('a');
      cutOff.clear();
      await vi.advanceTimersByTimeAsync(1000);
      expect(events).toEqual(['1 has x', '2 has x']);
      expect(() => requireTenure(state, { locks: holder.owner.tenure } as never)).toThrow('may have lost a lock');
      nodes.a!.follow(state);
      await session('a', 3).take('y');
      await vi.advanceTimersByTimeAsync(1000);
      expect(events.slice(2)).toEqual(['1 is ended', '3 has y']);
    },
  );

  test('holders and waiters go on at the successor of a leader that hangs', async () => {
    const holder = session('a', 1);
    await holder.take('x');
    await session('b', 2).take('x');
    elect('second');
    await vi.advanceTimersByTimeAsync(2000);
    await session('b', 3).take('y');
    await vi.advanceTimersByTimeAsync(3 * EXPIRY_MS);
    expect(events).toEqual(['1 has x', '3 has y']);
    holder.owner.close();
    await vi.advanceTimersByTimeAsync(10);
    expect(events.at(-1)).toBe('2 has x');
  });

  test('a cycle that only the order of a queue makes is no deadlock', async () => {
    const [one, two, three] = [session('a', 1), session('b', 2), session('a', 3)];
    await one.take('x', 'ShareLock');
    await three.take('y');
    await two.take('x');
    await three.take('x', 'ShareLock');
    await one.take('y');
    expect(events).toEqual(['1 has x', '3 has y', '3 has x']);
    await three.take('x');
    expect(events.at(-1)).toBe('3 gets 40P01');
  });
});
