// A cluster whose log is on three members of etcd loses one process after another.
import { rmSync } from 'node:fs';
import { connect, type Database, parseUrl } from '@colonnade/client';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Cluster, colonnade, startCluster, succeed } from '../support/cluster.ts';
import { type Etcd, etcdInstalled, startEtcd } from '../support/etcd.ts';
import { eventually, kill, nodeFolder, somePort } from '../support/nodes.ts';
import { lines, script } from '../support/sql.ts';

const FACTS = 'SELECT count(*), sum(id), sum(weight) FROM facts JOIN kinds ON kind = id % 2';
const ANSWER = `1000|${(1000 * 1001) / 2}|${500 * 3 + 500 * 4}`;

describe.skipIf(!etcdInstalled)('with two copies on three nodes, and etcd', () => {
  let etcd: Etcd;
  let cluster: Cluster;
  let db: Database;
  let next = 0;
  const acknowledged: number[] = [];
  const node = (name: string) => cluster.nodes.find((candidate) => candidate.name === name)!;
  const leader = async () => node((await lines(db, 'SELECT name FROM sys.nodes WHERE keeper'))[0]!);

  beforeAll(async () => {
    etcd = await startEtcd();
    cluster = await startCluster({ nodes: 3, copies: 2, flags: ['--etcd', etcd.urls] });
    const hosts = cluster.nodes.toReversed().flatMap(({ url }) => parseUrl(url).hosts);
    db = await connect({ url: cluster.url, hosts });
    await script(
      db,
      `CREATE TABLE facts (id int) WITH (shard_key = 'id'); INSERT INTO facts SELECT generate_series(1, 1000);
       CREATE TABLE kinds (kind int, weight int) WITH (shard = all); INSERT INTO kinds VALUES (0, 3), (1, 4);
       CREATE TABLE events (id int) WITH (shard_key = 'id')`,
    );
  });
  afterAll(async () => {
    await db?.close();
    await cluster?.stop();
    await etcd?.stop();
  });

  /** Reads and writes from before the fault until after it. Gives the errors that the writes met. */
  async function throughout(fault: () => Promise<unknown>) {
    const answers = new Set<string>();
    const errors = new Set<string>();
    let running = true;
    const read = async () => {
      while (running) answers.add(await lines(db, FACTS).then(String, String));
    };
    const write = async () => {
      for (let id = next++; running; id = next++) {
        await db.execute('INSERT INTO events VALUES ($1)', [id]).then(
          () => acknowledged.push(id),
          (error) => errors.add(`${error.code} ${error.message}`),
        );
      }
    };
    const moreWrites = (from = next) => eventually(() => expect(acknowledged.at(-1)).toBeGreaterThan(from + 12));
    const clients = Promise.all([read(), read(), write(), write()]);
    await moreWrites()
      .then(fault)
      .then(() => moreWrites())
      .finally(() => {
        running = false;
      });
    await clients;
    expect([...answers]).toEqual([ANSWER]);
    await expectEveryWriteOnce();
    return [...errors];
  }

  async function expectEveryWriteOnce() {
    const stored = (await lines(db, 'TABLE events')).map(Number);
    expect(new Set(stored).size).toBe(stored.length);
    expect(acknowledged.filter((id) => !stored.includes(id))).toEqual([]);
  }

  test('rows go in the log only if it reaches as many disks as they have copies', async () => {
    const session = await db.session();
    await script(session, 'BEGIN; INSERT INTO kinds VALUES (2, 0); INSERT INTO events VALUES (-2)');
    const inLog = "SELECT table_name FROM sys.segments WHERE holders = ''";
    const own = await lines(session, inLog);
    await session.close();
    expect(own).toEqual(['events']);
  });

  test('killing the leader fails no statement, and a transaction that is open outlasts it', async () => {
    await db.execute('CREATE TABLE doomed (id int)');
    await db.execute('INSERT INTO doomed VALUES (7)');
    const session = await db.session();
    await script(session, 'BEGIN ISOLATION LEVEL REPEATABLE READ; TABLE kinds; INSERT INTO events VALUES (-1)');
    await db.execute('DROP TABLE doomed');
    const old = await leader();
    expect(await throughout(() => kill(old.pid))).toEqual([]);
    await cluster.up();
    expect(cluster.nodes[0]!.name).not.toBe(old.name);
    expect(cluster.nodes[0]).toBe(await leader());
    // The new leader compacts, and leaves alone what the old snapshot reads.
    const segments = "SELECT count(*) < 12 FROM sys.segments WHERE table_name = 'events'";
    await eventually(async () => expect(await lines(db, segments)).toEqual(['t']));
    expect(await lines(session, 'TABLE doomed')).toEqual(['7']);
    await session.execute('COMMIT');
    await session.close();
    expect(await lines(db, 'SELECT id FROM events WHERE id < 0')).toEqual(['-1']);
  });

  test('nor does killing another data node', async () => {
    const { name } = await leader();
    const other = cluster.nodes.find((candidate) => candidate.role === 'both' && candidate.name !== name)!;
    expect(await throughout(() => kill(other.pid))).toEqual([]);
    await cluster.up();
  });

  test('nor any member of etcd, its leader among them', async () => {
    for (const member of etcd.members) {
      expect(await throughout(() => member.kill())).toEqual([]);
      await member.start();
    }
  });

  test('killing the coordinator fails no read, and a write only as being in doubt', async () => {
    const errors = await throughout(() => kill(node('coordinator').pid));
    expect(errors.filter((error) => !error.startsWith('08007'))).toEqual([]);
    await cluster.up();
  });

  test('promote is refused, since the leader is elected', async () => {
    expect((await colonnade(['promote', node('data2').dir])).stderr).toMatch(/elects its leader by itself/);
  });

  test('with the first node gone for good nothing is lost, the others start again, and a node can join', async () => {
    const token = (await succeed(['token', '--dir', node('data1').dir])).trim();
    await kill(node('data1').pid);
    rmSync(node('data1').dir, { recursive: true });
    await succeed(['local', 'down', cluster.dir]);
    await cluster.up();
    expect(cluster.nodes.map(({ name }) => name).sort()).toEqual(['coordinator', 'data2', 'data3']);
    const folder = nodeFolder();
    onTestFinished(folder.remove);
    await succeed(['join', folder.dir('late'), '--token', token, '--role', 'coordinator', '--port', `${somePort()}`]);
    await succeed(['start', folder.dir('late')]);
    const csv = await succeed(['sql', '--dir', folder.dir('late'), '--format', 'csv', '-c', FACTS]);
    expect(csv.split('\n')[1]).toBe(ANSWER.replaceAll('|', ','));
    await expectEveryWriteOnce();
  });
});
