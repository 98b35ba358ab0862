import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { drop, MIRROR_SHARD, put } from '@colonnade/catalog';
import { markPathOf } from '@colonnade/log';
import fc from 'fast-check';
import { describe, type TestContext, test } from 'vitest';
import { eventually } from '../support/nodes.ts';
import { count, DATA_NODES, database, type Fate, startLog } from './in-process.ts';

async function impatientLog({ onTestFinished }: TestContext, dataNodes = DATA_NODES) {
  const log = await startLog({ dataNodes, patienceMs: 0 });
  onTestFinished(log.close);
  return log;
}

describe.concurrent('the embedded log', () => {
  test('says that a commit failed only if no follower can have it', async (context) => {
    const log = await impatientLog(context, ['a', 'b']);
    log.isolate('b');
    await context
      .expect(log.commit('refused', [database(1)]))
      .rejects.toMatchObject({ code: '53000', message: context.expect.stringContaining('b is down') });
    log.isolate('b', 'unanswered');
    await context.expect(log.commit('in doubt', [database(2)])).rejects.toMatchObject({ code: '08007' });
    context.expect(await log.databases()).toEqual([]);
    await log.stop('a');
    log.heal();
    await log.promote('b', ['a']);
    context.expect(await log.databases()).toEqual([2]);
  });

  test('promotes the log of the latest term, and not a longer one that was taken back', async (context) => {
    const log = await impatientLog(context);
    log.fate = (_from, to) => ({ b: 'unanswered', c: 'refused' })[to] ?? 'carried';
    await Promise.allSettled([1, 2, 3, 4].map((id) => log.commit(`t${id}`, [database(id)], 'a')));
    log.isolate('b');
    await log.commit('kept', [database(9)]);
    await log.stop('a');
    log.heal();
    context.expect(log.files.b!.head).toBeGreaterThan(log.files.c!.head);
    await log.promote('b', ['a']);
    context.expect(await log.databases()).toEqual([9]);
  });

  test('acknowledges inline rows once they are on as many disks as a file would be, of those that are up', async (context) => {
    const log = await impatientLog(context, ['a', 'b', 'c', 'd']);
    const inline = { columns: [], header: '', body: '' };
    const rows = { rows: 1, bytes: 0, checksum: 0, columns: {}, shard: MIRROR_SHARD, replicas: [], inline };
    const insert = async (id: string) => {
      const version = await log.on('z').commit({
        transaction: id,
        startedAt: Number.MAX_SAFE_INTEGER,
        snapshot: Number.MAX_SAFE_INTEGER,
        created: [7],
        actions: [{ kind: 'addSegments', table: 7, cause: 'insert', segments: [{ id, ...rows }] }],
      });
      return Object.keys(log.files).filter((name) => log.files[name]!.head >= version);
    };
    for (const id of ['1', '2', '3']) context.expect((await insert(id)).sort()).toEqual(['a', 'b', 'c', 'd']);
    log.isolate('c');
    context.expect((await insert('4')).sort()).toEqual(['a', 'b', 'd']);
  });

  test('commits while any one follower answers, and brings every entry to all', async (context) => {
    const followers = ['b', 'c', 'd', 'e'];
    const log = await impatientLog(context, ['a', ...followers]);
    for (const [id, only] of followers.entries()) {
      log.fate = (_from, to) => (to === only ? 'carried' : 'refused');
      const version = await log.commit(`t${id}`, [database(id)], 'a');
      context.expect(log.files[only]!.head).toBe(version);
    }
    log.heal();
    const version = await log.commit('last', [database(9)], 'a');
    await eventually(() =>
      context.expect(followers.map((name) => log.files[name]!.head)).toEqual(Array(4).fill(version)),
    );
  });

  test('is not overwritten by a leader that starts from an old copy of its file', async (context) => {
    const log = await impatientLog(context, ['a', 'b']);
    await log.stop('a');
    const copy = [log.pathOf('a'), markPathOf(log.pathOf('a'))].map((path) => ({ path, bytes: readFileSync(path) }));
    await log.start('a');
    for (const id of [1, 2]) await log.commit(`t${id}`, [database(id)], 'a');
    await log.stop('a');
    for (const { path, bytes } of copy) writeFileSync(path, bytes);
    await log.start('a');
    await log.commit('t3', [database(3)], 'a');
    context.expect(await log.databases('a')).toEqual([1, 2, 3]);
  });

  test('is not served from a copy of a leader that was taken just before it was succeeded', async (context) => {
    const log = await impatientLog(context, ['a', 'b']);
    const paths = [log.pathOf('a'), `${log.pathOf('a')}-wal`, markPathOf(log.pathOf('a'))];
    const copy = paths.map((path) => ({ path, bytes: readFileSync(path) }));
    await log.promote('b');
    await log.commit('t', [database(1)], 'b');
    await log.stop('a');
    await log.stop('b');
    for (const { path, bytes } of copy) writeFileSync(path, bytes);
    await log.start('a');
    await context.expect(log.databases('a')).rejects.toMatchObject({ code: '08001' });
    await log.start('b');
    await eventually(async () => context.expect(await log.databases('a')).toEqual([1]));
  });

  test.for([
    ['entries', false],
    ['a checkpoint', true],
  ])('does not overwrite with %s the commits of a log that has diverged', async ([, trims], context) => {
    const log = await impatientLog(context);
    await log.stop('b');
    await log.commit('theirs', [database(1)], 'a');
    await log.on('a').status();
    const { committed } = log.files.c!;
    await log.stop('c');
    // Two faults at once: the leader forgets all, while the only other node with the commit is down.
    await log.stop('a');
    for (const path of [log.pathOf('a'), markPathOf(log.pathOf('a'))]) rmSync(path);
    await log.start('b');
    await log.start('a');
    await context.expect(log.promote('b', ['c'])).rejects.toThrow(/a\.sqlite is missing, and no other copy/);
    await log.promote('b', ['c'], true);
    await log.commit(
      'ours',
      [database(2), put('nodes', { name: 'c', role: 'data', address: 'c', status: 'active' })],
      'b',
    );
    await log.commit('horizon', [{ kind: 'horizon', version: log.files.b!.head }], 'b');
    if (trims) await log.leaderOn('b')!.trim({ entries: 1, bytes: Infinity });
    await log.start('c');
    await eventually(() => context.expect(log.leaderOn('b')!.disputed).toBe(true));
    context.expect(log.files.c!.committed).toEqual(committed);
    await log.stop('a');
    await context
      .expect(log.commit('t', [database(3)], 'b'))
      .rejects.toThrow(/c\.sqlite has commits that the leader's lacks/);
  });

  test('refuses a promotion that is not safe, and changes nothing', async (context) => {
    const log = await impatientLog(context);
    const { epoch } = await log.on('z').status();
    const refusal = (name: string, lost?: string[]) => log.promote(name, lost).catch(({ message }) => message);
    context.expect(await refusal('b', ['a'])).toBe('node "a" is not lost: it answers');
    context.expect(await refusal('b', ['b'])).toBe('node "b" cannot be both lost and promoted');
    context.expect(await refusal('b', ['x'])).toBe('the cluster has no node "x"');
    await log.stop('c');
    context.expect(await refusal('b')).toBe('promote must reach every data node: c is down');
    await log.commit('t', [database(1)]);
    context.expect(await log.on('z').status()).toMatchObject({
      leader: 'a',
      epoch,
      followers: [
        { name: 'b', behind: 0 },
        { name: 'c', behind: undefined },
      ],
    });
  });

  test('lets no two promotions both succeed', async (context) => {
    const log = await impatientLog(context);
    await Promise.allSettled(['b', 'c'].map((name) => log.promote(name)));
    context.expect(DATA_NODES.filter((name) => log.leaderOn(name)).length).toBeLessThan(2);
    await log.promote('c');
    context.expect(await log.leader()).toBe('c');
  });

  test('serves nothing from a start until another node has said that it has no successor', async (context) => {
    const log = await impatientLog(context, ['a', 'b']);
    await log.stop('a');
    await log.promote('b', ['a']);
    await log.commit('t', [database(1)]);
    log.isolate('a');
    await log.start('a');
    await context.expect(log.on('a').head()).rejects.toMatchObject({ code: '53000' });
    await log.on('z').head();
    log.fate = (from, to) => (from === 'a' && to === 'b' ? 'refused' : 'carried');
    await context.expect(log.on('a').head()).rejects.toMatchObject({ code: '53000' });
    log.heal();
    await eventually(() => context.expect(log.on('a').head()).rejects.toThrow('node "a" has been removed'));
    await context.expect(log.promote('a')).rejects.toThrow('cannot keep the commit log');
  });

  test('does not give up on answers that an earlier search for the leader had', async (context) => {
    const log = await impatientLog(context);
    await new Promise<void>((refusedByAll) => {
      const asked = new Set<string>();
      log.fate = (from, to, method) => {
        if (from === 'z' && method === 'locate' && asked.add(to).size === DATA_NODES.length) refusedByAll();
        return from === 'z' ? 'refused' : 'carried';
      };
      log.databases().catch(() => {});
    });
    log.heal();
    context.expect(await log.databases()).toEqual([]);
  });

  test('does not let its leader be removed', async (context) => {
    const log = await impatientLog(context);
    await context.expect(log.commit('t', [drop('nodes', 'a')])).rejects.toMatchObject({ code: '55000' });
    await log.promote('b');
    await log.commit('t', [drop('nodes', 'a')]);
  });

  test('whatever the network does, keeps what it acknowledged and never shows what it refused', async ({ expect }) => {
    const fate = fc.constantFrom<Fate>('carried', 'carried', 'refused', 'unanswered', 'delayed');
    const event = fc.constantFrom('none', 'none', 'deliver', 'restart', ...DATA_NODES);
    const step = fc.record({ fates: fc.record({ a: fate, b: fate, c: fate }), event, repeat: fc.boolean() });
    const property = fc.asyncProperty(fc.array(step, { maxLength: 20, size: 'max' }), async (steps) => {
      const log = await startLog({ patienceMs: 0 });
      const outcomes: string[] = [];
      let leader = 'a';
      try {
        for (const { fates, event, repeat } of steps) {
          const id = outcomes.length - Number(repeat && outcomes.at(-1) === '08007');
          log.fate = (_from, to, method) => (method === 'append' ? fates[to] : 'carried');
          // Pairs of transactions are rivals.
          const actions = [database(id), { ...count(0), counter: `n${id >> 1}` }];
          const outcome = await log.commit(`t${id}`, actions, leader).then(
            () => 'ok',
            ({ code }) => code,
          );
          outcomes[id] = outcome === '53000' && outcomes[id] ? '08007' : outcome;
          log.heal();
          if (event === 'deliver') await log.deliverDelayed();
          else if (event === 'restart') await log.restart(leader);
          else if (event !== 'none') {
            leader = event;
            await log.promote(leader);
          }
        }
        await log.deliverDelayed();
        await log.promote('c');
        const stored = await log.databases('c');
        const allowed = { ok: [true], '08007': [true, false], '53000': [false], '40001': [false] };
        for (const [id, outcome] of outcomes.entries())
          expect(allowed[outcome], `t${id}: ${outcome}`).toContain(stored.includes(id));
        await log.on('c').status();
        const [a, b, c] = DATA_NODES.map((name) => log.files[name]!.page({ version: 0, checkpointPart: 0 }).entries);
        expect([a, b]).toEqual([c, c]);
      } finally {
        await log.close();
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 40, endOnFailure: true });
  });
});
