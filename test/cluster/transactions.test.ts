import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Cluster, startCluster } from '../support/cluster.ts';
import { failure, lines, script } from '../support/sql.ts';

let cluster: Cluster;
let db: Database;
beforeAll(async () => {
  cluster = await startCluster({ nodes: 2 });
  db = await connect(cluster.url);
});
afterAll(async () => {
  await db?.close();
  await cluster?.stop();
});

test('a read-only transaction keeps its snapshot, and cannot write', async () => {
  const session = await db.session();
  await script(db, 'CREATE TABLE seen (id int); INSERT INTO seen VALUES (1)');
  await script(session, 'BEGIN READ ONLY; TABLE seen');
  await db.execute('INSERT INTO seen VALUES (2)');
  expect(await lines(session, 'TABLE seen')).toEqual(['1']);
  expect(await failure(session, 'INSERT INTO seen VALUES (3)')).toMatch(/^25006/);
  expect(await failure(session, 'TABLE seen')).toMatch(/^25P02/);
  expect((await session.execute('COMMIT')).tag).toBe('ROLLBACK');
  expect(await lines(session, 'TABLE seen ORDER BY 1')).toEqual(['1', '2']);
});

test('a transaction sees its own changes, and others see them all at its commit or never', async () => {
  const session = await db.session();
  const changes =
    "BEGIN; SET TIME ZONE 'Asia/Tokyo'; CREATE TABLE made (id int); INSERT INTO made VALUES (1); INSERT INTO made SELECT id + 1 FROM made";
  await script(session, `${changes}; ROLLBACK`);
  expect(await lines(session, 'SHOW TimeZone')).toEqual(['UTC']);
  await script(session, changes);
  expect(await failure(db, 'TABLE made')).toMatch(/^42P01/);
  await session.execute('COMMIT');
  expect(await lines(db, 'TABLE made ORDER BY 1')).toEqual(['1', '2']);
  expect(await lines(session, 'SHOW TimeZone')).toEqual(['Asia/Tokyo']);
});

test('rows for a table that has been dropped do not commit', async () => {
  const session = await db.session();
  await db.execute('CREATE TABLE gone (id int)');
  await script(session, 'BEGIN; INSERT INTO gone VALUES (1)');
  await script(db, 'DROP TABLE gone; CREATE TABLE gone (id int)');
  expect(await failure(session, 'COMMIT')).toMatch(/^40001/);
  expect(await lines(db, 'TABLE gone')).toEqual([]);
});

test('state needs a session', async () => {
  expect(await failure(db, 'BEGIN')).toBe('55000 a transaction needs a session');
  expect(await failure(db, 'SET SCHEMA public')).toBe('55000 SET needs a session');
});

test('a row is found by its stored key, and a statement that fails part-way inserts nothing', async () => {
  await script(
    db,
    `CREATE TABLE keyed (k numeric(6,1) NOT NULL) WITH (shard_key = 'k', sort_key = 'k');
     INSERT INTO keyed SELECT n + 0.26 FROM generate_series(1, 20) n`,
  );
  for (let n = 1; n <= 20; n++) expect(await lines(db, `SELECT k FROM keyed WHERE k = ${n}.3`)).toEqual([`${n}.3`]);
  expect(await failure(db, 'INSERT INTO keyed SELECT nullif(n % 9999, 0) FROM generate_series(1, 300000) n')).toMatch(
    /^23502/,
  );
  expect(await lines(db, 'SELECT count(*) FROM keyed')).toEqual(['20']);
});
