import type { Database } from '@colonnade/client';
import { expect, test } from 'vitest';
import { type Cluster, succeed } from '../support/cluster.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { failure, lines, script } from '../support/sql.ts';

let cluster: Cluster;
let db: Database;
const COLUMNS = '(n int, tag text)';

shareCluster({ nodes: 2 }, async (shared) => {
  ({ cluster, db } = shared);
  await script(
    db,
    `CREATE MERGE TABLE m ${COLUMNS} PARTITION BY RANGE ON (n);
     CREATE TABLE low (tag text, n int) WITH (shard = all);
     CREATE TABLE missing (n int, tag text NOT NULL) WITH (shard = 2);
     CREATE MERGE TABLE high ${COLUMNS} PARTITION BY VALUES ON (tag);
     CREATE TABLE high_ab ${COLUMNS} WITH (shard_key = 'n'); CREATE TABLE high_c ${COLUMNS};
     ALTER TABLE high ADD TABLE high_ab AS PARTITION IN ('a', 'b');
     ALTER TABLE high ADD TABLE high_c AS PARTITION IN ('c') WITH NULL VALUES;
     ALTER TABLE m ADD TABLE low AS PARTITION FROM RANGE MINVALUE TO 10;
     ALTER TABLE m ADD TABLE high AS PARTITION FROM 10 TO 20;
     ALTER TABLE m ADD TABLE missing AS PARTITION FOR NULL VALUES`,
  );
});

test('inserts are routed through nested partitions, with columns matched by name', async () => {
  expect((await db.execute("INSERT INTO m VALUES (9, 'x'), (10, 'a'), (19, NULL), (NULL, 'y')")).tag).toBe(
    'INSERT 0 4',
  );
  await db.insert('m', [{ tag: 'c', n: 11 }]);
  const members = ['low', 'high_ab', 'high_c', 'missing'].map((name) =>
    lines(db, `SELECT n, tag FROM ${name} ORDER BY n`),
  );
  expect(await Promise.all(members)).toEqual([['9|x'], ['10|a'], ['11|c', '19|'], ['|y']]);
  expect(await lines(db, 'TABLE m ORDER BY n')).toEqual(['9|x', '10|a', '11|c', '19|', '|y']);
});

test.each([
  ["INSERT INTO m VALUES (1, 'fits'), (20, 'a')", /^23514 no member of merge table "m"/],
  ["INSERT INTO m VALUES (15, 'z')", /^23514/],
  ['INSERT INTO m VALUES (NULL, NULL)', /^23502/],
  ["INSERT INTO low VALUES ('x', 10)", /^23514 .*"low" is outside its partition of merge table "m"/],
  ["INSERT INTO high_ab VALUES (5, 'a')", /^23514 .*merge table "m"/],
  ["INSERT INTO high VALUES (5, 'a')", /^23514 .*merge table "m"/],
])('%s is refused whole', async (sql, error) => {
  expect(await failure(db, sql)).toMatch(error);
  expect(await lines(db, 'SELECT count(*) FROM m')).toEqual(['5']);
});

test('a filter prunes members', async () => {
  const plan = (await lines(db, "EXPLAIN SELECT * FROM m WHERE n = 15 AND tag = 'a'")).join('\n');
  expect(plan.match(/Scan \S+/g)).toEqual([expect.stringContaining('high_ab')]);
});

test('a member must fit: its columns, its bounds and its rows', async () => {
  await script(
    db,
    `CREATE TABLE next ${COLUMNS}; INSERT INTO next VALUES (30, 'q');
     CREATE TABLE renamed (n int, label text); CREATE TABLE wider (n bigint, tag text); CREATE TABLE more (n int, tag text, x int)`,
  );
  const add = (member: string, bounds = 'AS PARTITION FROM 20 TO 40') =>
    failure(db, `ALTER TABLE m ADD TABLE ${member} ${bounds}`);
  expect(await add('renamed')).toMatch(/^42804 .*no column "tag"/);
  expect(await add('wider')).toMatch(/^42804 .*"n" is bigint, not integer/);
  expect(await add('more')).toMatch(/^42804 .*extra column "x"/);
  expect(await add('low')).toMatch(/^42710/);
  expect(await add('next', '')).toMatch(/^42P17 .*needs AS PARTITION/);
  expect(await add('next', 'AS PARTITION FROM 19 TO 40')).toMatch(/^42P17 .*overlap.*"high"/);
  expect(await add('next', 'AS PARTITION FROM 20 TO 40 WITH NULL VALUES')).toMatch(/^42P17 .*overlap.*"missing"/);
  expect(await add('next', 'AS PARTITION FROM 40 TO 20')).toMatch(/^42P17 .*empty/);
  expect(await add('next', 'AS PARTITION FROM 20 TO 30')).toMatch(/^23514/);
  await script(
    db,
    'ALTER TABLE m ADD TABLE next AS PARTITION FROM 20 TO 40; ALTER TABLE m SET TABLE next AS PARTITION FROM 30 TO RANGE MAXVALUE',
  );
  expect(await failure(db, "INSERT INTO m VALUES (25, 'q')")).toMatch(/^23514/);
  await db.execute("INSERT INTO m VALUES (500, 'q')");
});

test('an insert that began before a table became a partition cannot break its bounds', async () => {
  const session = await db.session();
  await db.execute(`CREATE TABLE racing ${COLUMNS}`);
  await script(session, "BEGIN; INSERT INTO racing VALUES (1, 'outside')");
  await db.execute('ALTER TABLE m ADD TABLE racing AS PARTITION FROM 20 TO 30');
  expect(await failure(session, 'COMMIT')).toMatch(/^40001/);
});

test('members come and go with their rows, never in a cycle', async () => {
  await script(
    db,
    `CREATE MERGE TABLE outer_one ${COLUMNS}; CREATE MERGE TABLE inner_one ${COLUMNS}; CREATE TABLE leaf ${COLUMNS}; INSERT INTO leaf VALUES (1, 'a')`,
  );
  expect(await lines(db, 'SELECT count(*) FROM outer_one')).toEqual(['0']);
  await succeed(['add-table', 'outer_one', 'inner_one', '--url', cluster.url]);
  await succeed(['add-table', 'inner_one', 'leaf', '--url', cluster.url]);
  expect(await lines(db, 'TABLE outer_one')).toEqual(['1|a']);
  expect(await failure(db, 'ALTER TABLE inner_one ADD TABLE outer_one')).toMatch(/^42P17 .*cycle/);
  expect(await failure(db, 'ALTER TABLE inner_one ADD TABLE inner_one')).toMatch(/^42P17 .*cycle/);
  expect(await failure(db, "INSERT INTO outer_one VALUES (2, 'b')")).toMatch(/^55000 .*not partitioned/);
  expect(await failure(db, 'DROP TABLE leaf')).toMatch(/^2BP01/);
  await succeed(['drop-table', 'outer_one', 'inner_one', '--url', cluster.url]);
  await db.execute('DROP TABLE inner_one');
  expect(await lines(db, 'TABLE outer_one UNION ALL TABLE leaf')).toEqual(['1|a']);
});
