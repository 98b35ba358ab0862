import { once } from 'node:events';
import { closeSync, openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { type AddressInfo, createConnection, createServer } from 'node:net';
import { join } from 'node:path';
import { connect, parseUrl } from '@colonnade/client';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { colonnade, succeed } from '../support/cluster.ts';
import { eventually, flushed, kill, pidOf } from '../support/nodes.ts';
import { failure, lines, script } from '../support/sql.ts';
import { keepBusy, type OpenCluster, openCluster } from './clients.ts';

const ROWS = 60_000;
const TOTALS = [`${ROWS}|${(ROWS * (ROWS + 1)) / 2}`];
const JOINED = 'SELECT count(*), sum(a.id) FROM parts a JOIN parts b ON a.id = b.twin';
let it: OpenCluster;

beforeAll(async () => {
  it = await openCluster({ nodes: 3, copies: 2, spares: 1 });
  await script(
    it.db,
    `CREATE TABLE parts (id int PRIMARY KEY, twin int, name text);
     INSERT INTO parts SELECT n, ${ROWS} + 1 - n, md5(n::text) FROM generate_series(1, ${ROWS}) n;
     CREATE TABLE events (id int) WITH (shard_key = 'id');
     CREATE TABLE colours (id int) WITH (shard = all);
     INSERT INTO colours VALUES (0)`,
  );
});
afterAll(() => it.close());

const stop = (name: string) => kill(pidOf(it.node(name).dir));
const start = (name: string) => succeed(['start', it.node(name).dir]);

async function fileOf(name: string, shard: number) {
  const [id] = await lines(it.db, `SELECT id FROM sys.segments WHERE table_name = 'parts' AND shard = ${shard}`);
  return join(it.node(name).dir, 'segments/files', `${id}.arrow`);
}

/** In place, as a failing disk would. */
function damage(path: string) {
  const bytes = readFileSync(path);
  const at = bytes.length >> 1;
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.from([bytes[at]! ^ 1]), 0, 1, at);
  closeSync(file);
}

test('each node has two of the three shards, and a scan uses them all', async () => {
  expect(await lines(it.db, 'SELECT nodes FROM sys.shards ORDER BY id')).toEqual([
    'data1, data2',
    'data2, data3',
    'data3, data1',
  ]);
  expect((await lines(it.db, 'EXPLAIN SELECT sum(id) FROM parts'))[0]).toContain('data1, data2, data3');
});

test('a query whose result is held starts again if a node dies in mid-reply, even in a transaction', async () => {
  const { host, port } = parseUrl(it.cluster.url).hosts[0]!;
  let dying: Promise<unknown> | undefined;
  // Holds the replies back after a megabyte, so that the node dies with rows still to send.
  const proxy = createServer((client) => {
    const server = createConnection(port, host);
    client.pipe(server);
    server.on('data', (bytes) => {
      client.write(bytes);
      if (dying || server.bytesRead < 2 ** 20) return;
      server.pause();
      dying = stop('data3').then(() => server.resume());
    });
    for (const socket of [client, server]) socket.on('error', () => {}).on('close', () => client.destroy());
    client.on('close', () => server.destroy());
  }).listen(0, host);
  await once(proxy, 'listening');
  const db = await connect({ url: it.cluster.url, hosts: [{ host, port: (proxy.address() as AddressInfo).port }] });
  onTestFinished(async () => {
    await db.close();
    proxy.close();
    await start('data3');
    await it.settled();
  });
  const session = await db.session();
  await script(session, 'BEGIN; INSERT INTO parts VALUES (0, 0, md5(0::text))');
  const rows = await session.query('SELECT id, repeat(name, 60) FROM parts');
  expect([dying !== undefined, rows.numRows, new Set(rows.getChild('id')!.toArray()).size]).toEqual([
    true,
    ROWS + 1,
    ROWS + 1,
  ]);
  expect(await lines(session, 'SELECT count(*) FROM parts')).toEqual([`${ROWS + 1}`]);
});

test('a node that dies fails no statement, and catches up when it returns', async () => {
  let [events, colours] = [0, 1];
  const clients = keepBusy(
    async () => expect(await lines(it.db, JOINED)).toEqual(TOTALS),
    async (round) => {
      await it.db.execute(`INSERT INTO events SELECT ${10 * round} + n FROM generate_series(0, 9) n`);
      await it.db.insert('events', [{ id: -round }]);
      events += 11;
    },
    async (round) => {
      await it.db.execute(`INSERT INTO colours VALUES (${round})`);
      colours++;
    },
  );
  await eventually(() => expect(events).toBeGreaterThan(0));
  await stop('data2');
  const status = await it.run('status');
  await clients.stop();

  expect(status).toMatch(/AT RISK: Node "data2" at \S+ is down. Only one copy is up of shards 1 and 2./);
  expect(status).toContain('without a spare: colonnade node remove data2\n');
  expect(status).toContain('colonnade node replace data2 spare1');
  await flushed(it.db);
  expect(await lines(it.db, "SELECT count(*) FROM sys.segments WHERE holders NOT LIKE '%,%'")).toEqual(['0']);
  expect(await colonnade(it.command('check'))).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/Not checked.*"data2"/),
  });

  await start('data2');
  await it.settled();
  // The stand-ins have given their segments back.
  const strays = `SELECT s.id FROM sys.segments s JOIN sys.shards h ON h.id = s.shard
    WHERE length(holders) <> length(nodes) OR (nodes LIKE '%data2%') <> (holders LIKE '%data2%')`;
  await eventually(async () => expect(await lines(it.db, strays)).toEqual([]));
  await stop('data3');
  expect(await lines(it.db, 'SELECT count(*), (SELECT count(*) FROM colours) FROM events')).toEqual([
    `${events}|${colours}`,
  ]);
});

test('with one disk left, writes are refused and nothing of them stays', async () => {
  await stop('data2');
  expect(await failure(it.db, 'INSERT INTO colours VALUES (-7)')).toMatch(/^(53000|08).*data[23]/);
  await Promise.all([start('data2'), start('data3')]);
  expect(await lines(it.db, 'SELECT * FROM colours WHERE id = -7')).toEqual([]);
  await it.settled();
});

test('a damaged segment is never read as data, and is mended from its other copy', async () => {
  const digest = 'SELECT count(*) FROM parts WHERE name = md5(id::text)';
  expect(await lines(it.db, digest)).toEqual([`${ROWS}`]);
  const path = await fileOf('data1', 1);
  const sound = readFileSync(path);
  damage(path);
  await eventually(async () => {
    expect(await lines(it.db, digest).catch(String)).toEqual([`${ROWS}`]);
    expect(readFileSync(path).equals(sound)).toBe(true);
  });

  damage(await fileOf('data2', 1));
  const found = await colonnade(it.command('check'));
  expect(found.status).toBe(1);
  expect(found.stdout).toContain('Damaged on node "data2": 1 segment of main.public.parts');
  expect(await it.run('check --repair')).toContain('and repaired');
  expect(await it.run('check')).toMatch(/^\d+ copies of \d+ segments: all sound and equal/);

  damage(path);
  damage(await fileOf('data2', 1));
  expect(await failure(it.db, digest)).toMatch(/^XX001 on node "data[12]", segment \S+ is damaged/);
  expect((await colonnade(it.command('check --repair'))).stdout).toContain('Lost, with no sound copy');
  damage(path);
  await it.run('check --repair');
});

test('segments that vanish from a running node come back with no query or check', async () => {
  const paths = await Promise.all([2, 3].map((shard) => fileOf('data3', shard)));
  const sound = paths.map((path) => readFileSync(path));
  rmSync(join(it.node('data3').dir, 'segments'), { recursive: true });
  await it.db.execute('INSERT INTO colours VALUES (-1)');
  await flushed(it.db);
  await eventually(() => expect(paths.map((path, at) => readFileSync(path).equals(sound[at]!))).toEqual([true, true]));
  await it.settled();
  expect(await it.run('check')).toContain('all sound and equal');
});

test("a node's directory is deleted for good, and a spare takes its place", async () => {
  expect((await colonnade(it.command('node remove data3 --lost'))).stderr).toContain('node "data3" is up');
  await stop('data3');
  rmSync(it.node('data3').dir, { recursive: true });
  expect(await it.run('node replace data3 spare1')).toContain(
    'replaced node "data3" by "spare1", and no rows were lost',
  );
  expect(await it.run('status')).toContain('All is well');
  await stop('data2');
  expect(await lines(it.db, JOINED)).toEqual(TOTALS);
  await start('data2');
});

test('a last copy is given up only on request, by name, and never passes for an empty one', async () => {
  await it.settled();
  await it.run('shard copies 1');
  await eventually(async () =>
    expect(await lines(it.db, "SELECT id FROM sys.segments WHERE shard > 0 AND holders LIKE '%,%'")).toEqual([]),
  );
  const [gone] = await lines(
    it.db,
    "SELECT sum(rows) FROM sys.segments WHERE table_name = 'parts' AND holders = 'data2'",
  );
  const named = `${Number(gone).toLocaleString('en')} rows of main.public.parts`;
  await stop('data2');
  expect((await colonnade(it.command('node remove data2'))).stderr).toContain(`has the last copy of ${named}`);
  expect(await it.run('node remove data2 --lost')).toContain(`Gone with it: ${named}`);
  expect(await failure(it.db, 'SELECT count(*) FROM parts')).toMatch(/^XX001 table "parts" has rows whose only copy/);
  expect(await it.run('status')).toContain(`FAILING: No copy is left of ${named}`);
  await it.db.execute('TRUNCATE events');
  await it.run('check --discard-lost');
  expect(await lines(it.db, 'SELECT count(*) FROM parts')).toEqual([`${ROWS - Number(gone)}`]);
  expect((await colonnade(['start', it.node('data2').dir])).stderr).toContain('has been removed');
});
