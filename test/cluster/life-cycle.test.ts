import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { connect } from '@colonnade/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { colonnade, succeed } from '../support/cluster.ts';
import { eventually, nodeFolder, somePort } from '../support/nodes.ts';
import { failure, lines, script } from '../support/sql.ts';

const folder = nodeFolder();
const first = folder.dir('first');
const port = somePort();
let password;
const url = (user = `admin:${password}`, database = 'main') => `colonnade://${user}@127.0.0.1:${port}/${database}`;
const refusal = async (...args: string[]) => {
  const { status, stderr } = await colonnade(args);
  expect(stderr).not.toMatch(/^\s+at /m);
  return `${status} ${stderr}`;
};

beforeAll(async () => {
  password = (await succeed(['init', first, '--port', `${port}`])).trim().split(' ').at(-1);
  await succeed(['start', first]);
});
afterAll(() => folder.remove());

test('the generated password logs in, and no other does', async () => {
  expect(await succeed(['sql', '--url', url(), '--format', 'csv', '-c', 'SELECT current_user'])).toBe(
    'current_user\nadmin\n',
  );
  await expect(connect(url('admin:admin'))).rejects.toMatchObject({ code: '28P01' });
  await expect(connect(url('nobody:x'))).rejects.toMatchObject({ code: '28P01' });
  await (await connect(`${url()}?tls=true`)).close();
});

test('only its owner can read a directory and its keys', () => {
  expect([first, join(first, 'node.json')].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test('a directory takes one node and one daemon', async () => {
  expect(await refusal('init', first)).toMatch(/^1 .*already a node's directory/);
  expect(await refusal('start', first)).toMatch(/^1 .*already running .*process \d+/);
  expect(await refusal('start', first, '--foreground')).toMatch(/^1 .*already running/);
  expect(await refusal('start', folder.root)).toMatch(/^1 .*not a node's directory/);
});

test('a busy port is named, and another can be set', async () => {
  const dir = folder.dir('busy');
  const busy = createServer().listen(somePort(), '127.0.0.1');
  await once(busy, 'listening');
  const taken = (busy.address() as { port: number }).port;
  await succeed(['init', dir, '--port', `${taken}`]);
  expect(await refusal('start', dir)).toMatch(`port ${taken} is already in use`);
  await succeed(['set', `port=${somePort()}`, dir]);
  await succeed(['start', dir]);
  busy.close();
  expect(await succeed(['status', dir])).toMatch(/is running/);
  await succeed(['stop', dir]);
  expect((await colonnade(['status', dir])).stdout).toMatch(/is not running/);
});

test('settings are shown, checked and restored', async () => {
  expect(await succeed(['get', 'all', first])).toMatch(/^listenaddr=127\.0\.0\.1$/m);
  await succeed(['set', 'queue_timeout=5s', first]);
  expect(await succeed(['get', 'queue_timeout', first])).toBe('5s\n');
  await succeed(['set', 'queue_timeout=', first]);
  expect(await succeed(['get', 'queue_timeout', first])).toBe('60s\n');
  expect(await refusal('set', 'memory=lots', first)).toMatch(/^1 .*memory: "lots" is not a size/);
  expect(await refusal('set', 'colour=red', first)).toMatch(/^1 .*no setting "colour"/);
});

test('a directory of a later release is refused by name', async () => {
  const dir = folder.dir('later');
  await succeed(['init', dir]);
  const path = join(dir, 'node.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), format: 2 }));
  expect(await refusal('start', dir)).toMatch(`${path} has format version 2`);
});

test('a database is created locked, and destroyed only when locked', async () => {
  const admin = await connect(url());
  await admin.execute("CREATE USER ann PASSWORD 'pw'");
  await succeed(['create', 'Sales', '--dir', first]);
  await expect(connect(url('ann:pw', 'Sales'))).rejects.toThrow('database "Sales" is locked');
  await succeed(['sql', '--dir', first, '-d', 'Sales', '-c', 'CREATE TABLE t (a int)']);
  await succeed(['release', 'Sales', '--dir', first]);
  const ann = await connect(url('ann:pw', 'Sales'));
  await expect(ann.admin.lockDatabase('Sales')).rejects.toMatchObject({ code: '42501' });
  expect(await refusal('destroy', 'Sales', '--yes', '--dir', first)).toMatch(/^1 .*not locked/);
  await succeed(['lock', 'Sales', '--dir', first]);
  expect(await failure(ann, 'SELECT 1')).toBe('55000 database "Sales" is locked');
  await succeed(['destroy', 'Sales', '--yes', '--dir', first]);
  expect(await failure(ann, 'SELECT 1')).toBe('3D000 database "Sales" does not exist');
  await Promise.all([admin.close(), ann.close()]);
});

test('HTTP says that the node is healthy and ready', async () => {
  const statuses = ['health', 'ready', 'other'].map(
    async (path) => (await fetch(`http://127.0.0.1:${port + 1}/${path}`)).status,
  );
  expect(await Promise.all(statuses)).toEqual([200, 200, 404]);
});

test('a node that joins becomes a shard for new tables, reads the mirrors, and may move to another port', async () => {
  const db = await connect(url());
  await script(
    db,
    `CREATE TABLE before (id int) WITH (shard_key = 'id'); INSERT INTO before SELECT generate_series(1, 100);
     CREATE TABLE mirrored (id int) WITH (shard = all); INSERT INTO mirrored SELECT generate_series(1, 50)`,
  );
  const second = folder.dir('second');
  const token = (await succeed(['token', '--dir', first])).trim();
  expect(await refusal('join', second, '--token', `${token.slice(0, -4)}AAAA`, '--port', `${somePort()}`)).toMatch(
    /^1 .*join token/,
  );
  await succeed(['join', second, '--token', token, '--role', 'data', '--port', `${somePort()}`]);
  await succeed(['start', second]);
  await script(db, "CREATE TABLE after (id int) WITH (shard_key = 'id'); INSERT INTO after SELECT * FROM before");
  expect(await lines(db, 'SELECT DISTINCT table_name, shard FROM sys.segments ORDER BY 1, 2')).toEqual([
    'after|1',
    'after|2',
    'before|1',
    'mirrored|',
  ]);
  const all = 'SELECT count(*), sum(id) FROM after JOIN mirrored USING (id) JOIN before USING (id)';
  expect(await lines(db, all)).toEqual(['50|1275']);
  await succeed(['stop', second]);
  await succeed(['set', `port=${somePort()}`, second]);
  await succeed(['start', second]);
  await eventually(async () => expect(await lines(db, all)).toEqual(['50|1275']));
  await db.close();
});
