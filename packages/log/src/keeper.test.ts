import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Action, decodeEntry, put } from '@colonnade/catalog';
import { ColonnadeError, type node } from '@colonnade/protocol';
import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { Follower } from './follower.ts';
import { Keeper } from './keeper.ts';
import { LogFile } from './log-file.ts';
import { RemoteLog } from './remote-log.ts';

const directory = mkdtempSync(join(tmpdir(), 'colonnade-log-'));
afterAll(() => rmSync(directory, { recursive: true }));

const dataNode = (name: string) => put('nodes', { name, role: 'data', address: name, status: 'active' });
const database = (id: number) => put('databases', { id, name: `d${id}`, locked: false, futureGrants: [] });
const transactionsIn = (file: LogFile) => file.after(0).map((entry) => decodeEntry(entry).transaction);

/** A keeper and followers b and c, on a network that the test controls. */
function cluster() {
  const files = { a: new LogFile(':memory:'), b: new LogFile(':memory:'), c: new LogFile(':memory:') };
  files.a.write([{ version: 1, transaction: 'first', actions: ['a', 'b', 'c'].map(dataNode) }]);
  const followers = { b: new Follower(files.b), c: new Follower(files.c) };
  const links = { b: 'up', c: 'up' };
  const delayed: { name: 'b' | 'c'; request: node.AppendRequest }[] = [];
  const open = () =>
    new Keeper({
      name: 'a',
      file: files.a,
      validate(_, { actions }) {
        if (actions.length === 0) throw new ColonnadeError('40001', 'refused');
        return actions;
      },
      async append(follower, request) {
        const name = follower.name as 'b' | 'c';
        if (links[name] === 'up') return followers[name].append(request);
        if (links[name] === 'losesReplies') followers[name].append(request);
        if (links[name] === 'delays') delayed.push({ name, request });
        throw new ColonnadeError('08001', `${name} is down`);
      },
    });
  const self = {
    files,
    links,
    keeper: open(),
    restart() {
      self.keeper = open();
    },
    commit: (transaction: string, actions: Action[]) =>
      self.keeper.commit({ transaction, startedAt: 0, snapshot: 0, created: [], actions }),
    deliverDelayed() {
      for (const { name, request } of delayed.splice(0)) {
        try {
          followers[name].append(request);
        } catch (error) {
          expect(error).toMatchObject({ code: '55000' });
        }
      }
    },
  };
  return self;
}

test('a repeated transaction commits once, also across a restart', async () => {
  const log = cluster();
  const twice = await Promise.all(['x', 't', 't'].map((id) => log.commit(id, [database(7)])));
  log.restart();
  expect([...twice, await log.commit('t', [database(7)])]).toEqual([2, 3, 3, 3]);
  expect(transactionsIn(log.files.a)).toEqual(['first', 'x', 't']);
});

test('a refused proposal does not fail the others of its batch', async () => {
  const log = cluster();
  const outcomes = await Promise.allSettled([
    log.commit('1', [database(1)]),
    log.commit('2', []),
    log.commit('3', [database(3)]),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect([...(await log.keeper.head()).databases.keys()]).toEqual([1, 3]);
});

test('with no second disk a commit is refused, names the nodes, and is never seen', async () => {
  const log = cluster();
  Object.assign(log.links, { b: 'down', c: 'losesReplies' });
  await expect(log.commit('t', [database(1)])).rejects.toThrow('b is down; c is down');
  log.restart();
  expect((await log.keeper.head()).databases.size).toBe(0);
});

test('whatever the network does, an acknowledged entry is on two disks and a refused one is not in the log', async () => {
  const link = fc.constantFrom('up', 'down', 'losesReplies', 'delays');
  const step = fc.record({ b: link, c: link, restart: fc.boolean(), deliver: fc.boolean() });
  const property = fc.asyncProperty(fc.array(step, { maxLength: 25 }), async (steps) => {
    const log = cluster();
    const acknowledged = ['first'];
    for (const [index, { b, c, restart, deliver }] of steps.entries()) {
      Object.assign(log.links, { b, c });
      await log.commit(`t${index}`, [database(index + 1)]).then(
        () => acknowledged.push(`t${index}`),
        (error) => expect([error.code, b === 'up' || c === 'up']).toEqual(['53000', false]),
      );
      if (deliver) log.deliverDelayed();
      if (restart) log.restart();
      expect(transactionsIn(log.files.a)).toEqual(acknowledged);
      if (acknowledged.length === 1) continue;
      const copies = [log.files.b, log.files.c].map((file) => transactionsIn(file).slice(0, acknowledged.length));
      expect(copies).toContainEqual(acknowledged);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a log file or an entry of a later release is refused by name', () => {
  const path = join(directory, 'log.sqlite');
  new LogFile(path).close();
  const raw = new Sqlite(path);
  raw.pragma('user_version = 2');
  raw.close();
  expect(() => new LogFile(path)).toThrow(`the commit log ${path} has format version 2`);
  expect(() => decodeEntry('{"format":2,"version":9}')).toThrow('entry 9 of the commit log has format version 2');
});

test('a checkpoint of many parts restarts the keeper, and brings a follower and a cache up to date', async () => {
  const log = cluster();
  log.links.c = 'down';
  const name = 'x'.repeat(300_000);
  for (let id = 1; id <= 10; id++)
    await log.commit(`t${id}`, [put('databases', { id, name, locked: false, futureGrants: [] })]);
  await log.commit('horizon', [{ kind: 'horizon', version: 10 }]);
  log.keeper.trim(9);
  log.restart();
  log.links.c = 'up';
  await log.commit('last', [database(11)]);
  await log.keeper.catchUp('c');
  const cache = new RemoteLog({
    async *follow(positions) {
      for await (const position of positions) yield log.keeper.entriesAfter(position);
    },
    commit: () => Promise.reject(),
  });
  expect(log.files.a.checkpointPart(0).count).toBe(3);
  const files = Object.values(log.files);
  expect(files.map(transactionsIn)).toEqual(Array(3).fill(['t10', 'horizon', 'last']));
  for (const state of [await cache.head(), await log.keeper.head(), ...files.map((file) => file.stateAt(13))]) {
    expect([state.version, state.nodes.size, ...state.databases.keys()]).toEqual([
      13, 3, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
    ]);
  }
  cache.close();
});
