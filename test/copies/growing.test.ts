import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@colonnade/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { colonnade, succeed } from '../support/cluster.ts';
import { eventually, kill, pidOf } from '../support/nodes.ts';
import { lines, rowsMoved, script } from '../support/sql.ts';
import { keepBusy, type OpenCluster, openCluster } from './clients.ts';

const ROWS = 120_000;
const SUM = (ROWS * (ROWS + 1)) / 2;
let it: OpenCluster;

beforeAll(async () => {
  it = await openCluster({ nodes: 2, copies: 2, spares: 3 });
  await script(
    it.db,
    `ALTER DATABASE main SET history = 0;
     CREATE TABLE accounts (id int PRIMARY KEY, balance int);
     INSERT INTO accounts SELECT n, 100 FROM generate_series(1, ${ROWS}) n;
     CREATE TABLE owners (account int, name text) WITH (shard_key = 'account');
     INSERT INTO owners SELECT n, md5(n::text) FROM generate_series(1, ${ROWS}) n;
     CREATE TABLE notes (n int);
     INSERT INTO notes SELECT generate_series(1, ${ROWS});
     CREATE TABLE towns (id int PRIMARY KEY, name char(50), visits int) WITH (shard = all);
     INSERT INTO towns SELECT n, md5(n::text), 0 FROM generate_series(1, 20000) n`,
  );
});
afterAll(() => it.close());

async function post(body: object, path = '/jobs') {
  const { username, password } = new URL(it.cluster.url);
  const headers = { authorization: `Basic ${btoa(`${username}:${password}`)}` };
  const reply = await fetch(it.cluster.http + path, { method: 'POST', headers, body: JSON.stringify(body) });
  return { http: reply.status, ...(await reply.json()) };
}

const addShards = (paras: object) => ({
  version: '1.0',
  job_id: '',
  job_type: 'add_shards',
  user_name: 'planner',
  timestamp: '202601020304',
  paras: { cluster_id: '7', ...paras },
});

test('a request that cannot be met is refused, and says why', async () => {
  expect(await post(addShards({ shards: '1', nodes: '6' }))).toMatchObject({
    status: 'failed',
    error_info: expect.stringContaining('6 copies of a shard need 6 nodes, and there are 5'),
  });
  expect(await post(addShards({ shards: '1', storage_iplists: ['elsewhere'] }))).toMatchObject({
    http: 400,
    error_info: expect.stringContaining('"elsewhere" names no data node'),
  });
  expect(await post(addShards({ shards: 'some' }))).toMatchObject({ http: 400, error_code: '22023' });
  expect(await post({ job_type: 'get_status', job_id: '99' })).toMatchObject({ error_code: '42704' });
  expect((await fetch(`${it.cluster.http}/jobs`, { method: 'POST', body: '{}' })).status).toBe(401);
  expect(await lines(it.db, 'SELECT * FROM sys.jobs')).toEqual([]);
});

test('a shard on three nodes is added while a mirror table is written and read', async () => {
  let [added, visits, made] = [0, 0, 0];
  const clients = keepBusy(
    async (round) => {
      await it.db.execute(`INSERT INTO towns VALUES (${100_000 + round}, 'new', 0)`);
      added++;
    },
    async (round) => {
      await it.db.execute(`UPDATE towns SET visits = visits + 1 WHERE id = ${1 + round}`);
      visits++;
    },
    async () => {
      const least = 20_000 + added;
      expect(Number((await lines(it.db, 'SELECT count(*) FROM towns'))[0])).toBeGreaterThanOrEqual(least);
    },
    async (round) => {
      await it.db.execute(`CREATE TABLE made_${round} WITH (shard = all) AS SELECT ${round} AS n`);
      made++;
    },
  );
  const storage_iplists = ['spare1', new URL(it.node('spare2').url).host, 'spare3'];
  const accepted = await post(addShards({ shards: '1', nodes: '3', storage_iplists }), '/HttpService/Emit');
  expect(accepted).toEqual({
    http: 200,
    version: '1.0',
    error_code: '0',
    error_info: '',
    status: 'accept',
    job_id: '1',
  });
  await eventually(async () =>
    expect(await post({ job_type: 'get_status', job_id: '1' })).toMatchObject({
      status: 'done',
      attachment: { shard_ids: '3' },
    }),
  );
  await clients.stop();
  await it.settled();

  expect(JSON.parse(await it.run('shard list --json'))[2]).toEqual({
    id: 3,
    nodes: ['spare1', 'spare2', 'spare3'],
    rows: 0,
  });
  expect(await lines(it.db, "SELECT kind, status, username, labels::json->>'user_name' FROM sys.jobs")).toEqual([
    'add_shards|done|admin|planner',
  ]);
  expect(await it.run('check')).toContain('all sound and equal');
  for (const name of ['spare1', 'spare2', 'spare3']) {
    const there = await connect(it.node(name).url);
    const sql = 'SELECT count(*), sum(visits) FROM towns';
    expect(await lines(there, sql)).toEqual([`${20_000 + added}|${visits}`]);
    expect(await lines(there, `SELECT n FROM made_${made - 1}`)).toEqual([`${made - 1}`]);
    await there.close();
  }
});

test('going from two shards to three moves a third of the rows, under load and through a crash', async () => {
  expect(await it.run('status')).toContain('colonnade shard rebalance');
  const rowsBy = async (table: string) =>
    (
      await lines(
        it.db,
        `SELECT sum(rows - deleted) FROM sys.segments WHERE table_name = '${table}' GROUP BY shard ORDER BY shard`,
      )
    ).map(Number);
  const before = await rowsBy('notes');
  const old = await it.db.session();
  await script(old, "BEGIN; INSERT INTO owners SELECT -n, 'late' FROM generate_series(1, 30) n");

  let inserted = 0;
  const clients = keepBusy(
    (round) =>
      it.db.execute(
        `UPDATE accounts SET balance = balance + CASE id WHEN ${1 + round} THEN 5 ELSE -5 END
         WHERE id IN (${1 + round}, ${ROWS - round})`,
      ),
    async (round) => {
      await it.db.execute(`INSERT INTO accounts VALUES (${ROWS + 1 + round}, 0)`);
      inserted++;
      await expect(it.db.execute(`INSERT INTO accounts VALUES (${1 + round}, 0)`)).rejects.toMatchObject({
        code: '23505',
      });
    },
    async (round) => {
      const joined = 'SELECT count(*), sum(id), sum(balance) FROM accounts JOIN owners ON id = account';
      expect(await lines(it.db, joined)).toEqual([`${ROWS}|${SUM}|${100 * ROWS}`]);
      expect(await lines(it.db, `SELECT account FROM owners WHERE account = ${1 + round}`)).toEqual([`${1 + round}`]);
      expect(await lines(it.db, 'SELECT count(DISTINCT n), sum(n) FROM notes')).toEqual([`${ROWS}|${SUM}`]);
    },
  );
  const id = (await it.run('shard rebalance --no-wait')).trim();
  await eventually(async () => expect(await it.run('job list')).toContain('waiting for older transactions'));
  expect((await colonnade(it.command('shard rebalance'))).stderr).toContain(`job ${id} is already doing that`);
  // Its rows went by the old layout.
  await old.execute('COMMIT');
  await old.close();
  await clients.stop();
  await kill(pidOf(it.node('data1').dir));
  await succeed(['start', it.node('data1').dir]);
  expect(await it.run(`job wait ${id}`)).toContain('is done');

  expect(await lines(it.db, 'SELECT count(*), sum(balance) FROM accounts')).toEqual([
    `${ROWS + inserted}|${100 * ROWS}`,
  ]);
  for (let key = 1; key <= 30; key++)
    expect(await lines(it.db, `SELECT name FROM owners WHERE account = ${-key}`)).toEqual(['late']);
  for (const rows of await rowsBy('owners')) expect(rows / ROWS).toBeCloseTo(1 / 3, 1);
  const after = await rowsBy('notes');
  expect(after.at(-1)! / ROWS).toBeCloseTo(1 / 3, 1);
  expect(Math.max(...after)).toBeLessThan(Math.max(...before));
  expect(await rowsMoved(it.db, 'SELECT count(*) FROM accounts JOIN owners ON id = account')).toBeLessThan(5);
  expect(await it.run('status')).toContain('All is well');
});

test('a removal that is cancelled leaves its node in service', async () => {
  const open = await it.db.session();
  await script(open, 'BEGIN; SELECT 1');
  const id = (await it.run('node remove data2 --no-wait')).trim();
  await eventually(async () => expect(await it.run('job list')).toContain('waiting for older transactions'));
  const waiting = colonnade(it.command(`job wait ${id}`));
  await it.run(`job cancel ${id}`);
  expect(await waiting).toMatchObject({ status: 1, stderr: expect.stringContaining('was cancelled') });
  await open.close();
  expect(await lines(it.db, "SELECT status FROM sys.nodes WHERE name = 'data2'")).toEqual(['active']);
  await it.settled();
});

test('a node is drained under load, and fewer copies free their disk', async () => {
  let inserted = 0;
  const clients = keepBusy(
    async () => {
      await it.db.execute('INSERT INTO notes VALUES (0)');
      inserted++;
    },
    async () => expect(await lines(it.db, 'SELECT sum(n) FROM notes')).toEqual([`${SUM}`]),
  );
  expect(await it.run('node remove spare1')).toContain('no rows were lost');
  const removed = await colonnade(['sql', '--url', it.node('spare1').url, '-c', 'SELECT 1']);
  expect(removed.stderr).toContain('has been removed');
  const httpPort = Number(new URL(it.node('spare1').url).port) + 1;
  expect((await fetch(`http://127.0.0.1:${httpPort}/ready`)).status).toBe(503);
  await succeed(['stop', it.node('spare1').dir]);
  await it.run('shard copies 1');
  await clients.stop();

  expect(await lines(it.db, 'SELECT count(*) FROM notes')).toEqual([`${ROWS + inserted}`]);
  expect(await lines(it.db, "SELECT count(*) FROM sys.shards WHERE nodes LIKE '%,%'")).toEqual(['0']);
  await eventually(async () => {
    for (const name of ['data1', 'data2', 'spare2', 'spare3']) {
      const held = await lines(it.db, `SELECT id || '.arrow' FROM sys.segments WHERE holders LIKE '%${name}%'`);
      expect(held).toEqual(expect.arrayContaining(readdirSync(join(it.node(name).dir, 'segments/files'))));
    }
    expect(await lines(it.db, "SELECT id FROM sys.segments WHERE shard > 0 AND holders LIKE '%,%'")).toEqual([]);
  });
  expect(await it.run('check')).toContain('all sound and equal');
});
