// What the rest of the code may rely on, whichever back end keeps the log. The clusters on etcd all share one.
import { currentEpoch } from '@colonnade/catalog';
import { afterAll, test as base, beforeAll, describe } from 'vitest';
import { type Etcd, etcdInstalled, startEtcd } from '../support/etcd.ts';
import { eventually } from '../support/nodes.ts';
import { codeOf } from '../support/sql.ts';
import { count, DATA_NODES, database, type Log, startLog } from './in-process.ts';

const EVERY_NODE = [...DATA_NODES, 'z'];

describe.for(['the embedded log', 'the log on etcd'])('%s', (kind) => {
  const onEtcd = kind.endsWith('etcd');
  let etcd: Etcd | undefined;
  const test = base
    .extend<{ log: Log }>({
      async log({ task: _ }, use) {
        const log = await startLog({ etcd: etcd?.urls });
        await use(log);
        await log.close();
      },
    })
    .skipIf(onEtcd && !etcdInstalled);
  beforeAll(async () => {
    if (onEtcd && etcdInstalled) etcd = await startEtcd();
  });
  afterAll(() => etcd?.stop());

  describe.concurrent('with one leader', () => {
    test('commits through every node take one order, and each is seen everywhere at once', async ({ log, expect }) => {
      const versions = await Promise.all(
        Array.from({ length: 40 }, async (_, id) => {
          const version = await log.commit(`t${id}`, [database(id)], EVERY_NODE[id % 4]);
          expect(await log.databases(EVERY_NODE[(id + 1) % 4])).toContain(id);
          return version;
        }),
      );
      expect(new Set(versions).size).toBe(40);
      const inOrder = [...versions.keys()].sort((a, b) => versions[a]! - versions[b]!);
      for (const name of EVERY_NODE) expect(await log.databases(name)).toEqual(inOrder);
    });

    test('the first of two rivals wins, and the refusal harms no other of its batch', async ({ log, expect }) => {
      const proposals = [[database(1)], [count(0)], [count(0), database(2)], [database(3)]];
      const outcomes = await Promise.all(proposals.map((actions, id) => codeOf(log.commit(`t${id}`, actions))));
      expect([outcomes, await log.databases()]).toEqual([
        ['ok', 'ok', '40001', 'ok'],
        [1, 3],
      ]);
    });

    test('a transaction commits once, however often it asks, and though every node restarts', async ({
      log,
      expect,
    }) => {
      const [version, again] = await Promise.all([log.commit('t', [count(0)]), log.commit('t', [count(0)], 'b')]);
      await Promise.all(EVERY_NODE.map(log.stop));
      EVERY_NODE.forEach(log.start);
      expect([again, await log.commit('t', [count(0)])]).toEqual([version, version]);
    });

    test('a commit whose reply is lost is asked for again', async ({ log, expect }) => {
      let losses = 0;
      log.fate = (_from, _to, method) => (method === 'commit' && losses++ < 2 ? 'unanswered' : 'carried');
      await log.commit('t', [count(0)]);
      expect([losses, (await log.on('z').head()).counters.get('n')]).toEqual([3, 1]);
    });

    test.sequential('an entry may be far larger than a request to etcd, up to its own limit', async ({
      log,
      expect,
    }) => {
      const name = '€😀'.repeat(250_000);
      await Promise.all([1, 2].map((id) => log.commit(`t${id}`, [database(id, name)])));
      expect(await codeOf(log.commit('huge', [database(3, 'x'.repeat(25 * 2 ** 20))]))).toBe('54000');
      await Promise.all(EVERY_NODE.map(log.restart));
      const { databases } = await log.on('z').head();
      expect([...databases.values()].map((found) => found.name === name)).toEqual([true, true]);
    });
  });

  describe.concurrent('when the leader is lost', () => {
    test('one that is cut off serves nothing once its successor has, and its work moves there', async ({
      log,
      expect,
    }) => {
      const working = new Set<string>();
      for (const name of DATA_NODES) log.on(name).whileLeader(() => working.add(name) && (() => working.delete(name)));
      await log.commit('before', [database(1)]);
      const old = await log.leader();
      const deposed = log.leaderOn(old)!;
      expect([...working]).toEqual([old]);
      log.isolate(old);
      await log.succeed(old);
      await log.commit('after', [database(2)]);
      const proposal = { transaction: 'late', startedAt: 9, snapshot: 9, created: [], actions: [database(3)] };
      expect(await Promise.all([deposed.head(), deposed.commit(proposal)].map(codeOf))).not.toContain('ok');
      log.heal();
      await eventually(async () => expect([...working]).toEqual([await log.leader()]));
      expect(await log.databases()).toEqual([1, 2]);
      expect(currentEpoch(await log.on('z').head()).epoch).toBeGreaterThan(deposed.epoch);
    });

    test('a data node that has lost its list of the others finds the leader', async ({ log, expect }) => {
      const leader = await log.leader();
      const other = DATA_NODES.find((name) => name !== leader)!;
      await log.commit('t', [database(1)]);
      log.forgetful.add(other);
      await log.restart(other);
      expect(await log.databases(other)).toEqual([1]);
    });

    test('calls that hang at the old leader go to the new one', async ({ log, expect }) => {
      const old = await log.leader();
      log.fate = (from, to) =>
        to === old && from === 'z' ? 'hangs' : from === old || to === old ? 'refused' : 'carried';
      const waiting = Promise.all([log.on('z').head(), log.commit('t', [database(1)])]);
      await log.succeed(old);
      await waiting;
      expect(await log.databases()).toEqual([1]);
    });

    test('a commit that the old leader stored and never confirmed is confirmed by the new one', async ({
      log,
      expect,
    }) => {
      const old = await log.leader();
      log.fate = (from, _to, method) => {
        if (from !== old || !(method.endsWith('Txn') || method === 'append')) return 'carried';
        setImmediate(() => log.isolate(old));
        return 'unanswered';
      };
      const committing = log.commit('t', [count(0)]);
      await eventually(() => expect(log.fate('z', old, 'commit')).toBe('refused'));
      await log.succeed(old);
      await committing;
      expect((await log.on('z').head()).counters.get('n')).toBe(1);
    });

    test('one that is still on its way from the old leader cannot land after the new one has refused it', async ({
      log,
      expect,
    }) => {
      const old = await log.leader();
      log.fate = (from, _to, method) =>
        from === old && (method.endsWith('Txn') || method === 'append') ? 'delayed' : 'carried';
      const leader = log.leaderOn(old)!;
      const proposal = {
        transaction: 'first',
        startedAt: 9,
        snapshot: 9,
        created: [],
        actions: [count(0), database(1)],
      };
      expect(await codeOf(leader.commit(proposal))).not.toBe('ok');
      log.isolate(old);
      await log.succeed(old);
      await log.commit('second', [count(0), database(2)]);
      await log.deliverDelayed();
      await Promise.all(EVERY_NODE.filter((name) => name !== old).map(log.restart));
      expect([await codeOf(log.commit('first', proposal.actions)), await log.databases()]).toEqual(['40001', [2]]);
    });

    test('a trimmed log fills a new cache, and a new leader that had none of it', async ({ log, expect }) => {
      const old = await log.leader();
      const behind = DATA_NODES.find((name) => name !== old)!;
      await log.stop(behind);
      const ids = [1, 2, 3, 4, 5, 6, 7, 8];
      for (const id of ids) await log.commit(`t${id}`, [database(id, 'x'.repeat(200_000))]);
      const { version, epochs } = await log.on('z').head();
      for (const horizon of [version - 5, version - 1]) {
        await log.commit(`up to ${horizon}`, [{ kind: 'horizon', version: horizon }]);
        await log.leaderOn(old)!.trim({ entries: 1, bytes: Infinity });
      }
      await log.commit('last', [database(9)]);
      const { checkpoint } = await log.leaderOn(old)!.page({ version: version - 2, checkpointPart: 0 });
      expect(checkpoint?.count).toBe(2);
      await log.stop(old);
      await log.start(behind);
      await Promise.all([log.succeed(old), log.restart('z')]);
      expect(await log.databases()).toEqual([...ids, 9]);
      expect((await log.on('z').head()).epochs.slice(0, epochs.length)).toEqual(epochs);
    });
  });
});
