import { tableFromArrays } from 'apache-arrow';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type OpenCluster, openCluster } from '../copies/clients.ts';
import { lines, script } from '../support/sql.ts';

let it: OpenCluster;
beforeAll(async () => {
  it = await openCluster({ nodes: 1 });
});
afterAll(() => it.close());

const rows = (...values: number[]) => tableFromArrays({ n: Int32Array.from(values) });
const load = (table: string, loadId: string, values: number[], into = it.db) =>
  into.insert(table, rows(...values), { loadId }).then(
    ({ alreadyLoaded }) => (alreadyLoaded ? 'skipped' : 'loaded'),
    ({ code }) => code,
  );
const held = async (table: string) => (await lines(it.db, `SELECT n FROM ${table} ORDER BY n`)).map(Number);
const partitioned = (name: string) =>
  script(
    it.db,
    `CREATE TABLE ${name} (n int) PARTITION BY RANGE (n);
     CREATE TABLE ${name}_a PARTITION OF ${name} FOR VALUES FROM (0) TO (10);
     CREATE TABLE ${name}_b PARTITION OF ${name} FOR VALUES FROM (10) TO (20)`,
  );

test.each([
  ['TRUNCATE plain', 'loaded'],
  ['DROP TABLE plain; CREATE TABLE plain (n int)', 'loaded'],
  ['BEGIN; TRUNCATE plain; ROLLBACK', 'skipped'],
  ['ALTER TABLE plain SET (shard = all)', 'skipped'],
])('after %s, a load with an earlier id is %s', async (statements, outcome) => {
  const session = await it.db.session();
  await script(session, 'DROP TABLE IF EXISTS plain; CREATE TABLE plain (n int)');
  await load('plain', 'monday', [1]);
  await script(session, statements);
  await session.close();
  expect([await load('plain', 'monday', [1]), await load('plain', 'monday', [1])]).toEqual([outcome, 'skipped']);
  expect(await held('plain')).toEqual([1]);
});

test('one transaction truncates a table and loads it again', async () => {
  await it.db.execute('CREATE TABLE swapped (n int)');
  await load('swapped', 'monday', [1]);
  await it.db.transaction(async (transaction) => {
    await transaction.execute('TRUNCATE swapped');
    await load('swapped', 'monday', [2], transaction);
  });
  expect([await load('swapped', 'monday', [3]), await held('swapped')]).toEqual(['skipped', [2]]);
});

const NEW_A = 'CREATE TABLE parted_c PARTITION OF parted FOR VALUES FROM (0) TO (10)';
test.each([
  'TRUNCATE parted_a',
  `DROP TABLE parted_a; ${NEW_A}`,
  `ALTER TABLE parted DETACH PARTITION parted_a; ${NEW_A}`,
])('a load is forgotten with the partitions that took it: %s', async (statements) => {
  await it.db.execute('DROP TABLE IF EXISTS parted, parted_a');
  await partitioned('parted');
  const loadAll = async () => [
    await load('parted', 'a', [1]),
    await load('parted', 'b', [11]),
    await load('parted', 'both', [2, 12]),
  ];
  await loadAll();
  expect(await loadAll()).toEqual(['skipped', 'skipped', 'skipped']);
  await script(it.db, statements);
  expect([await loadAll(), await held('parted')]).toEqual([
    ['loaded', 'skipped', '55000'],
    [1, 11, 12],
  ]);
  await it.db.execute('TRUNCATE parted');
  expect([await loadAll(), await held('parted')]).toEqual([
    ['loaded', 'loaded', 'loaded'],
    [1, 2, 11, 12],
  ]);
});

test('of several attempts at once, a partitioned table takes one', async () => {
  await partitioned('raced');
  const outcomes = await Promise.all([1, 2, 3, 4].map(() => load('raced', 'monday', [1, 11])));
  expect([outcomes.sort(), await held('raced')]).toEqual([
    ['loaded', 'skipped', 'skipped', 'skipped'],
    [1, 11],
  ]);
});

test('the later streams of a transaction are part of its load, also in a backup', async () => {
  await partitioned('streams');
  await it.db.transaction(async (transaction) => {
    await load('streams', 'monday', [1], transaction);
    await transaction.insert('streams', rows(2, 11));
  });
  const folder = `${it.cluster.dir}/backup`;
  await it.run(`backup ${folder}`);
  const other = await openCluster({ nodes: 1 });
  try {
    await other.run(`restore ${folder}`);
    expect(await load('streams', 'monday', [1], other.db)).toBe('skipped');
    await other.db.execute('TRUNCATE streams_b');
    expect(await load('streams', 'monday', [1], other.db)).toBe('55000');
  } finally {
    await other.close();
  }
});
