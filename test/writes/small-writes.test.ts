// Rows that are still in the commit log. A data node that has no room for them keeps them there.
import { join } from 'node:path';
import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bind, execute, parse, rawClient, SYNC } from '../postgres/raw-client.ts';
import { type Cluster, startCluster, succeed } from '../support/cluster.ts';
import { flushed, kill } from '../support/nodes.ts';
import { postgresUrl } from '../support/postgres-clients.ts';
import { codeOf, failure, lines, script } from '../support/sql.ts';

let cluster: Cluster;
let db: Database;

async function setReserve(size: string) {
  for (const { dir } of cluster.nodes.filter(({ name }) => name !== 'coordinator'))
    await succeed(['set', `disk_reserve=${size}`, dir]);
}

async function killAll() {
  await kill(...cluster.nodes.map(({ pid }) => pid));
  await cluster.up();
}

const inlineIn = async (table: string) =>
  Number((await lines(db, `SELECT count(*) FROM sys.segments WHERE table_name = '${table}' AND holders = ''`))[0]);

beforeAll(async () => {
  cluster = await startCluster({ nodes: 2, copies: 2 });
  db = await connect(cluster.url);
  await script(
    db,
    `CREATE TABLE parents (id bigint PRIMARY KEY, name text UNIQUE, tag uuid UNIQUE);
     INSERT INTO parents SELECT n * 10, 'p' || n FROM generate_series(1, 5) n;
     CREATE TABLE children (parent int REFERENCES parents, doc jsonb, list int[]);
     CREATE TABLE stream (n int) WITH (shard = 1)`,
  );
  await setReserve('1000TB');
  await killAll();
});
afterAll(async () => {
  await db?.close();
  await cluster?.stop();
});

const TAG = 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11';
const PARENTS = 'SELECT id, name, extra FROM parents WHERE id % 10 <> 0 ORDER BY id';
const CHILDREN = "SELECT parent, doc ->> 'a', list[2] FROM children ORDER BY 1, 2";
const ROWS = [
  ['11|b|7', '13|changed|7', '14|d|8', '9007199254740993|large|8'],
  ['10|x|2', '11|y|4', '11|z|6'],
];
const contents = (through = db) => Promise.all([lines(through, PARENTS), lines(through, CHILDREN)]);

test('queries, updates, deletes and added columns see rows in the log', async () => {
  await script(
    db,
    `INSERT INTO parents VALUES (11, 'b', '${TAG}'), (12, 'gone', NULL), (13, 'c', NULL);
     DELETE FROM parents WHERE id = 12;
     UPDATE parents SET name = 'changed' WHERE id = 13;
     ALTER TABLE parents ADD extra int DEFAULT 7;
     INSERT INTO parents VALUES (14, 'd', NULL, 8), (9007199254740993, 'large', NULL, 8);
     INSERT INTO children VALUES (10, '{"a": "x"}', '{1,2}'), (11, '{"a": "y"}', '{3,4}');
     INSERT INTO children VALUES (11, '{"a": "z"}', '{5,6}')`,
  );
  expect(await contents()).toEqual(ROWS);
  expect(await inlineIn('children')).toBeGreaterThan(0);
});

test.each([
  ['parents VALUES (11)', '23505'],
  ['parents VALUES (20)', '23505'],
  ['parents VALUES (9007199254740993)', '23505'],
  ['parents VALUES (15), (15)', '23505'],
  ["parents VALUES (15, 'changed')", '23505'],
  ["parents VALUES (15, 'p3')", '23505'],
  [`parents VALUES (15, NULL, '${TAG.toUpperCase()}')`, '23505'],
  ["parents VALUES (12, 'c'), (9007199254740992, 'gone'), (25, NULL), (26, NULL)", 'ok'],
  ['children VALUES (12)', '23503'],
  ['children VALUES (11), (11), (15)', '23503'],
  ['children VALUES (13), (NULL), (20), (20)', 'ok'],
])('keys are checked against the log and the files: INSERT INTO %s', async (rows, code) => {
  const session = await db.session();
  await session.execute('BEGIN');
  expect(await codeOf(session.execute(`INSERT INTO ${rows}`))).toBe(code);
  await session.close();
});

test('of those who insert one key at once, one succeeds', async () => {
  await db.execute('CREATE TABLE raced (id uuid PRIMARY KEY)');
  const sessions = await Promise.all([1, 2].map(() => db.session()));
  await script(sessions[0]!, `BEGIN; INSERT INTO raced VALUES ('${TAG}')`);
  await sessions[1]!.execute('BEGIN');
  // It waits for the first, unless that has committed by then.
  const second = codeOf(script(sessions[1]!, `INSERT INTO raced VALUES ('${TAG}'), (gen_random_uuid()); COMMIT`));
  expect([await codeOf(sessions[0]!.execute('COMMIT')), await second]).toEqual(['ok', '23505']);
  await Promise.all(sessions.map((session) => session.close()));
});

test("a driver's batch is one write", async () => {
  await db.execute('CREATE TABLE batched (id serial PRIMARY KEY, n int) WITH (shard = 2)');
  const { exchange, socket } = await rawClient(postgresUrl(cluster.url));
  const runs = Array.from({ length: 50 }, (_, n) => [bind('', '', [`${n + 1}`]), execute()]).flat();
  await exchange([parse('', 'INSERT INTO batched (n) VALUES ($1)'), ...runs, SYNC]);
  socket.destroy();
  expect(await lines(db, 'SELECT count(*) FROM batched WHERE id = n')).toEqual(['50']);
  expect(await inlineIn('batched')).toBe(1);
});

test('the labels of an enum, which every record repeats, count towards the size of a tail', async () => {
  const labels = Array.from({ length: 400 }, (_, at) => `'${`${at}`.padStart(50, 'x')}'`);
  await script(
    db,
    `CREATE TYPE wordy AS ENUM (${labels}); CREATE TABLE labelled (w wordy); INSERT INTO labelled VALUES (NULL)`,
  );
  expect(await lines(db, "SELECT bytes > 400 * 50 FROM sys.segments WHERE table_name = 'labelled'")).toEqual(['t']);
  await script(db, 'DROP TABLE labelled; DROP TYPE wordy');
});

test('a tail that cannot be flushed stops growing, and writers are told why', async () => {
  let acknowledged = 0;
  const insert = () => failure(db, `INSERT INTO stream VALUES (${acknowledged + 1})`);
  let outcome = await insert();
  for (; outcome === 'it did not fail' && acknowledged < 1000; outcome = await insert()) acknowledged++;
  expect(outcome).toMatch(/^53100 .*is nearly full/);
  expect([acknowledged, await inlineIn('stream')]).toEqual([512, 512]);
});

test('they survive the killing of every node, are in a backup, and become files once there is room', async () => {
  const STREAM = 'SELECT count(*), sum(n) FROM stream';
  await killAll();
  expect([await contents(), await lines(db, STREAM), await inlineIn('stream')]).toEqual([ROWS, ['512|131328'], 512]);
  expect(await succeed(['check', '--url', cluster.url])).toMatch('all sound');
  const backup = join(cluster.dir, 'backup');
  await succeed(['backup', backup, '--url', cluster.url]);

  await setReserve('');
  await killAll();
  await flushed(db);
  expect([await contents(), await lines(db, STREAM)]).toEqual([ROWS, ['512|131328']]);

  await script(db, 'DROP TABLE children, parents, stream, raced, batched');
  await succeed(['restore', backup, '--url', cluster.url]);
  expect([await contents(), await lines(db, STREAM)]).toEqual([ROWS, ['512|131328']]);
});

test('a row with no columns can be read back', async () => {
  await script(db, 'CREATE TABLE bare (); INSERT INTO bare DEFAULT VALUES');
  expect(await lines(db, 'SELECT count(*) FROM bare')).toEqual(['1']);
});
