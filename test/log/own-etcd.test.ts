// One cluster goes through moves of its log, changes of members and rotations, while a client writes.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect as connectTls } from 'node:tls';
import { connect, type Database } from '@colonnade/client';
import { EtcdClient } from '@colonnade/log';
import { etcd as api, node } from '@colonnade/protocol';
import { NodeDirectory, readHome } from '@colonnade/server';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { nodeConnector } from '../../packages/server/src/network/connect.ts';
import { type Cluster, colonnade, startCluster, succeed, temporaryDirectory } from '../support/cluster.ts';
import { etcdInstalled, etcdPidOf, startEtcd } from '../support/etcd.ts';
import { eventually, kill, pidOf } from '../support/nodes.ts';
import { lines, script } from '../support/sql.ts';

test('with no etcd installed, the error says what to install', async () => {
  const dir = temporaryDirectory();
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const { status, stderr } = await colonnade(['init', dir, '--failover'], { env: { PATH: dir } });
  expect([status, stderr]).toEqual([1, expect.stringContaining('apt install etcd-server')]);
});

describe.skipIf(!etcdInstalled)('a cluster that runs its own etcd', { timeout: 120_000 }, () => {
  let cluster: Cluster;
  let db: Database;
  const writer = { running: true, acknowledged: 0, errors: [] as string[], done: Promise.resolve() };
  const dirOf = (name: string) => join(cluster.dir, name);
  const run = (...words: string[]) => succeed([...words, '--dir', cluster.dir]);
  const findings = async () => (await lines(db, 'SELECT problem FROM sys.findings')).join('\n');
  const keysIn = async (endpoints: string[]) => {
    const client = new EtcdClient({ endpoints });
    const everything = { key: '\0', rangeEnd: '\0', limit: 0 };
    return (await client.call(api.KVService.range, everything).finally(() => client.close())).kvs;
  };

  async function sessionBy(password: string) {
    const port = Number(new URL(cluster.url).port);
    const client = new pg.Client({ host: '127.0.0.1', port, user: 'admin', database: 'main', password });
    await client.on('error', () => {}).connect();
    onTestFinished(() => client.end());
    return client;
  }

  async function write() {
    for (; writer.running; await sleep(30)) {
      await db.execute(`INSERT INTO beats VALUES (${writer.acknowledged + 1})`).then(
        () => writer.acknowledged++,
        (error) => writer.errors.push(`${error.code} ${error.message}`),
      );
    }
  }

  /** Writes go on, none has failed, and each is there once. */
  async function expectUnbroken() {
    const before = writer.acknowledged;
    await eventually(() => expect(writer.acknowledged).toBeGreaterThan(before));
    expect(writer.errors).toEqual([]);
    const counts = `SELECT count(*), count(DISTINCT n) FROM beats WHERE n <= ${before}`;
    expect(await lines(db, counts)).toEqual([`${before}|${before}`]);
  }

  const membersAre = (names: string[]) =>
    eventually(async () => {
      const { members, progress } = await db.admin.describeFailover();
      const states = members.map((member) => `${member.node} ${member.up}`).sort();
      expect([progress, states]).toEqual([undefined, names.map((name) => `${name} true`)]);
    });

  beforeAll(async () => {
    cluster = await startCluster({ nodes: 3, copies: 2, spares: 1 });
    await run('sql', '-c', "ALTER USER admin PASSWORD 'its-own-password'");
    const url = Object.assign(new URL(cluster.url), { password: 'its-own-password' });
    db = await connect(url.href);
    await script(
      db,
      `CREATE TABLE beats (n int); CREATE TABLE one AS SELECT 1 AS n;
       CREATE REMOTE TABLE far (n int) ON 'colonnade://${url.host}/main/public/one' WITH USER 'admin' PASSWORD '${url.password}'`,
    );
    writer.done = write();
  }, 120_000);

  afterAll(async () => {
    writer.running = false;
    await writer.done;
    await db?.close();
    await cluster?.stop();
  });

  test('moves its log there while it serves', async () => {
    expect(await findings()).toContain('does not fail over by itself');
    await run('failover', 'on');
    await membersAre(['data1', 'data2', 'data3']);
    expect(await run('failover', 'status')).toContain('Failover is on');
    expect(await findings()).not.toContain('fail over');
    expect(existsSync(join(dirOf('data1'), 'commit-log.sqlite'))).toBe(false);
    await expectUnbroken();
  });

  test('lets nobody into etcd without a certificate', async () => {
    const { endpoints, ca } = readHome(dirOf('data1')).access!;
    const { port } = new URL(endpoints[0]!);
    for (const some of [Number(port), Number(port) + 1]) {
      const asked = new Promise((resolve, reject) =>
        get(`https://127.0.0.1:${some}/version`, { ca }, resolve).on('error', reject),
      );
      await expect(asked).rejects.toThrow(/alert|ECONNRESET|socket hang up/);
    }
  });

  test('outlives its leader, whose etcd dies with it, and replaces a member that has lost its data', async () => {
    const dir = dirOf((await db.admin.describeFailover()).leader);
    const member = etcdPidOf(pidOf(dir))!;
    await kill(pidOf(dir));
    await eventually(() => expect(spawnSync('grep', ['-q', 'etcd', `/proc/${member}/cmdline`]).status).not.toBe(0));
    await expectUnbroken();
    rmSync(join(dir, 'etcd/data'), { recursive: true });
    await succeed(['start', dir]);
    await membersAre(['data1', 'data2', 'data3']);
    await expectUnbroken();
  });

  test('loses no commit when an old copy of a node is started beside one that lags, while the third is down', async () => {
    writer.running = false;
    await writer.done;
    const [holder, restored, lagging] = ['data1', 'data2', 'data3'].map(dirOf) as [string, string, string];
    const copy = (path: string) => execFileSync('cp', ['-a', path, `${path}.copy`]);
    function putBack(path: string) {
      rmSync(path, { recursive: true });
      renameSync(`${path}.copy`, path);
    }
    await succeed(['stop', restored]);
    copy(restored);
    await succeed(['start', restored]);
    await membersAre(['data1', 'data2', 'data3']);
    await succeed(['stop', lagging]);
    await db.execute('CREATE VIEW precious AS SELECT 42');
    await kill(pidOf(holder), pidOf(restored));
    putBack(restored);
    // As after a loss of power, nothing vouches for the data of the third either.
    copy(join(holder, 'etcd'));
    putBack(join(holder, 'etcd'));
    await Promise.all([restored, lagging].map((dir) => succeed(['start', dir])));
    const address = new URL(cluster.nodes.find(({ name }) => name === 'data2')!.url).host;
    const peer = nodeConnector(new NodeDirectory(restored))({ name: 'data2', address });
    onTestFinished(() => peer.close());
    await eventually(async () =>
      expect((await peer.unary(node.LeaderService.locate, { name: 'data2', address })).obstacle).toMatch(
        /may be an old copy.*"data1"/,
      ),
    );
    await succeed(['start', holder]);
    await membersAre(['data1', 'data2', 'data3']);
    expect(await lines(db, 'TABLE precious')).toEqual(['42']);
    writer.running = true;
    writer.done = write();
    await expectUnbroken();
  });

  test('rotates its secret, waiting for a node that is down, and then refuses the old one', async () => {
    const [old, token] = [new NodeDirectory(dirOf('data1')), (await run('token')).trim()];
    const [byDirectory, byOwn] = [await sessionBy(old.secret.directoryPassword()), await sessionBy('its-own-password')];
    const { leader } = await db.admin.describeFailover();
    const address = new URL(cluster.nodes.find(({ name }) => name === leader)!.url).host;
    const [holder, positions] = [nodeConnector(old)({ name: leader, address }), new PassThrough({ objectMode: true })];
    onTestFinished(() => holder.close());
    const pages = holder.duplex(node.LeaderService.follow, positions);
    const follow = () => {
      positions.write({ version: 0, checkpointPart: 0 });
      return pages.next();
    };
    await follow();
    await succeed(['stop', dirOf('spare1')]);
    await run('rotate', 'secret', '--no-wait');
    await eventually(async () => expect((await db.admin.describeRotation()).progress).toContain('node "spare1"'));
    expect(await findings()).toContain('is being rotated');
    const finishing = run('rotate', 'secret');
    // It holds the rotation where the new secret signs tokens, and the old password still logs in.
    await byOwn.query('BEGIN ISOLATION LEVEL REPEATABLE READ; TABLE one');
    await succeed(['start', dirOf('spare1')]);
    await eventually(async () => expect((await db.admin.describeRotation()).phase).toBe('reseal'));
    const late = await connect(old.url());
    onTestFinished(() => late.close());
    expect(await lines(late, 'TABLE one')).toEqual(['1']);
    await byOwn.query('COMMIT');
    await finishing;
    await expect(late.query('TABLE one')).rejects.toMatchObject({ code: '28P01' });
    await expect(follow()).rejects.toMatchObject({ code: '08006' });
    await expect(byDirectory.query('TABLE one')).rejects.toThrow();
    expect((await byOwn.query('TABLE one')).rows).toEqual([{ n: 1 }]);
    await expectUnbroken();
    expect(await lines(db, 'SELECT n FROM far')).toEqual(['1']);
    for (const { name, dir, url } of cluster.nodes) {
      expect(readFileSync(join(dir, 'node.json'), 'utf8')).not.toContain(old.identity.secret);
      const peer = nodeConnector(old)({ name, address: new URL(url).host });
      await expect(peer.unary(node.WorkerService.ping, {}).finally(() => peer.close())).rejects.toMatchObject({
        code: '08004',
      });
    }
    await expect(connect(old.url())).rejects.toMatchObject({ code: '28P01' });
    expect((await colonnade(['join', dirOf('late'), '--token', token])).stderr).toContain('join token has expired');
    const client = new EtcdClient(readHome(dirOf('data1')).access!);
    const { kvs } = await client
      .call(api.KVService.range, { key: '\0', rangeEnd: '\0', limit: 0 })
      .finally(() => client.close());
    const entries = kvs.filter(({ key }) => key.includes('/log/')).map(({ value }) => value.split('\n')[0]!);
    expect(new NodeDirectory(dirOf('data1')).secret.unseal(entries[0]!)).toContain('version');
    for (const entry of entries) expect(() => old.secret.unseal(entry)).toThrow();
  });

  test('rotates its CA, which clients can be given first, and then refuses the old one', async () => {
    const [old, access] = [await run('ca'), readHome(dirOf('data1')).access!];
    const verifies = (ca: string) =>
      new Promise((resolve) => {
        const socket = connectTls({ host: '127.0.0.1', port: Number(new URL(cluster.url).port), ca }, () =>
          resolve(true),
        );
        socket.on('error', () => resolve(false)).on('secureConnect', () => socket.destroy());
      });
    await run('rotate', 'ca', '--prepare');
    const both = await run('ca');
    expect([await verifies(old), await verifies(both)]).toEqual([true, true]);
    await run('rotate', 'ca');
    expect([await verifies(old), await verifies(both), await verifies(await run('ca'))]).toEqual([false, true, true]);
    for (const [credentials, up] of [
      [{ ...access, ca: both }, false],
      [readHome(dirOf('data1')).access!, true],
    ] as const) {
      const client = new EtcdClient(credentials);
      expect((await client.describe('/').finally(() => client.close())).map((member) => member.up)).toEqual([
        up,
        up,
        up,
      ]);
    }
    await expectUnbroken();
  });

  test("moves its log to the user's etcd, to the embedded back end while a node is down, and back", async () => {
    const theirs = await startEtcd({ count: 1 });
    onTestFinished(theirs.stop);
    await run('failover', 'on', '--etcd', theirs.urls);
    expect(await keysIn([theirs.urls])).not.toEqual([]);
    await eventually(() => expect(etcdPidOf(pidOf(dirOf('data1')))).toBeUndefined());
    await expectUnbroken();
    const { leader } = await db.admin.describeFailover();
    const absent = dirOf(leader === 'data1' ? 'data2' : 'data1');
    await succeed(['stop', absent]);
    await run('failover', 'off');
    await succeed(['start', absent]);
    await eventually(() => expect(readHome(absent).kind).toBe('embedded'));
    expect((await keysIn([theirs.urls])).filter(({ key }) => /\/(log|head)/.test(key))).toEqual([]);
    await expectUnbroken();
    await run('failover', 'on');
    await expectUnbroken();
  });

  test('has its members follow node replace, and goes back to the embedded log with two nodes', async () => {
    await kill(pidOf(dirOf('data2')));
    await run('node', 'replace', 'data2', 'spare1');
    await membersAre(['data1', 'data3', 'spare1']);
    await run('node', 'remove', 'data3');
    await eventually(async () =>
      expect(await db.admin.describeFailover()).toMatchObject({ log: 'embedded', wanted: 'own', progress: undefined }),
    );
    await expectUnbroken();
  });
});
