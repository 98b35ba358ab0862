import type { Database } from '@colonnade/client';
import { expect, test } from 'vitest';
import { eventually } from '../support/nodes.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { codeOf, failure, lines, script } from '../support/sql.ts';

let db: Database;
shareCluster({ nodes: 2 }, (shared) => {
  ({ db } = shared);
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

const KEYED = 'CREATE TABLE t (n int PRIMARY KEY, v int)';
const FILLED = 'CREATE TABLE t (n int); INSERT INTO t VALUES (1)';
const SWAP = 'ALTER TABLE t RENAME TO old; CREATE TABLE t (n int)';
const PARTED = `CREATE TABLE t (n int) PARTITION BY LIST (n); CREATE TABLE c PARTITION OF t FOR VALUES IN (1);
  INSERT INTO t VALUES (1)`;
const MERGE = 'CREATE MERGE TABLE m (n int) PARTITION BY VALUES ON (n)';
const MERGED = `${FILLED}; ${MERGE}; ALTER TABLE m ADD TABLE t AS PARTITION IN (1)`;
const LATEST = 'SET TRANSACTION ISOLATION LEVEL READ COMMITTED';
const ADD = 'INSERT INTO t VALUES (1)';
let schemas = 0;

// Where PostgreSQL would have made one of the two wait, or shown it the other's definitions, the later must fail.
test.each([
  ['an insert, after its table is swapped', FILLED, 'SELECT 1', SWAP, ADD, '40001'],
  ['a truncate, after its table is swapped', FILLED, 'SELECT 1', SWAP, 'TRUNCATE t', '40001'],
  ['an insert, after a partitioned table is swapped', PARTED, 'SELECT 1', SWAP, ADD, '40001'],
  ['a delete, after a detach', PARTED, 'SELECT 1', 'ALTER TABLE t DETACH PARTITION c', 'DELETE FROM t', '40001'],
  [
    'an insert, after a member leaves',
    MERGED,
    'SELECT 1',
    'ALTER TABLE m DROP TABLE t',
    'INSERT INTO m VALUES (1)',
    '40001',
  ],
  ['a delete, after a merge table is dropped', MERGED, 'SELECT 1', 'DROP TABLE m', 'DELETE FROM m', '40001'],
  ['a swap that copies no rows', FILLED, SWAP, ADD, 'TABLE t', 'ok'],
  ['a swap that copies the rows', FILLED, `${SWAP}; INSERT INTO t TABLE old`, ADD, 'DROP TABLE old', '40001'],
  ['the same at READ COMMITTED', FILLED, `${LATEST}; ${SWAP}; INSERT INTO t TABLE old`, ADD, 'DROP TABLE old', '40001'],
  ['a partition that is read out', PARTED, 'ALTER TABLE t DETACH PARTITION c; TABLE c', ADD, 'DROP TABLE c', '40001'],
  [
    'a column that is filled from another',
    PARTED,
    'ALTER TABLE t ADD v int; UPDATE t SET v = n',
    ADD,
    'SELECT 1',
    '40001',
  ],
  ['a column that is only added', FILLED, 'ALTER TABLE t ADD v int', ADD, 'SELECT 1', 'ok'],
  ['an upsert whose key is taken', KEYED, `${ADD} ON CONFLICT DO NOTHING`, ADD, 'SELECT 1', '40001'],
  ['a delete that would see one key twice', KEYED, `${LATEST}; ${ADD}`, ADD, 'DELETE FROM t', '23505'],
  [
    'a taken key that a savepoint brings back',
    KEYED,
    `${LATEST}; ${ADD}; SAVEPOINT s; DELETE FROM t`,
    ADD,
    'TABLE t; ROLLBACK TO s',
    '23505',
  ],
  [
    'two indexes of one name',
    PARTED,
    'CREATE TABLE u (n int); CREATE INDEX i ON u (n)',
    'CREATE INDEX i ON c (n)',
    'SELECT 1',
    '40001',
  ],
  ["a table with an index's name", KEYED, 'SELECT 1', 'SELECT 1', 'CREATE TABLE t_pkey (n int)', '42P07'],
  ['a drop, after a cube is made', KEYED, 'DROP TABLE t', 'CREATE CUBE late ON t', 'SELECT 1', '40001'],
  [
    "an attach, after its parent's parent is given bounds",
    `${PARTED}; CREATE TABLE rest PARTITION OF t DEFAULT PARTITION BY LIST (n); ${MERGE};
     CREATE TABLE x (n int); INSERT INTO x VALUES (2)`,
    'ALTER TABLE rest ATTACH PARTITION x FOR VALUES IN (2)',
    'ALTER TABLE m ADD TABLE t AS PARTITION IN (1)',
    'SELECT 1',
    '40001',
  ],
])('a transaction that another overtakes: %s', async (_, setup, before, meanwhile, after, outcome) => {
  const [slow, quick] = await Promise.all([db.session(), db.session()]);
  const path = `SET search_path = race${++schemas}`;
  await script(quick, `CREATE SCHEMA race${schemas}; ${path}; ${setup}`);
  await script(slow, `${path}; BEGIN; ${before}`);
  await script(quick, meanwhile);
  expect(await codeOf(script(slow, `${after}; COMMIT`))).toBe(outcome);
  await Promise.all([slow.close(), quick.close()]);
});

test.each(['SELECT ON shut FROM readers', 'readers FROM visitor', 'USAGE ON SCHEMA public FROM readers, PUBLIC'])(
  'a transaction that is open feels REVOKE %s',
  async (what) => {
    const session = await db.session();
    await script(
      db,
      `CREATE TABLE shut (n int); CREATE ROLE readers; CREATE ROLE visitor;
       GRANT readers TO visitor; GRANT SELECT ON shut TO readers`,
    );
    await script(session, 'SET ROLE visitor; BEGIN; TABLE public.shut; TABLE public.shut');
    await db.execute(`REVOKE ${what}`);
    expect(await codeOf(script(session, 'SELECT 1; TABLE public.shut'))).toBe('42501');
    await session.close();
    await script(db, 'DROP TABLE shut; DROP ROLE readers, visitor; GRANT USAGE ON SCHEMA public TO PUBLIC');
  },
);

test('EXPLAIN names a write, and carries it out only with ANALYZE', async () => {
  await script(db, 'CREATE TABLE explained (n int); INSERT INTO explained VALUES (1)');
  expect((await lines(db, 'EXPLAIN DELETE FROM explained'))[0]).toMatch(/^Delete from "explained"/);
  expect((await lines(db, 'EXPLAIN ANALYZE UPDATE explained SET n = 2'))[0]).toMatch(/^Update "explained"/);
  expect(await lines(db, 'TABLE explained')).toEqual(['2']);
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

const waiters = (count: number) =>
  eventually(async () =>
    expect(await lines(db, 'SELECT count(*) FROM pg_locks WHERE NOT granted')).toEqual([`${count}`]),
  );

test('of two transactions that change one row the second waits and loses, and different rows do not conflict', async () => {
  await script(db, 'CREATE TABLE pair (id int PRIMARY KEY, n int); INSERT INTO pair VALUES (1, 0), (2, 0)');
  const [a, b, c] = await Promise.all([db.session(), db.session(), db.session()]);
  await script(a!, 'BEGIN; UPDATE pair SET n = 10 WHERE id = 1');
  const second = codeOf(script(b!, 'BEGIN; TABLE pair; DELETE FROM pair WHERE id = 1'));
  await waiters(1);
  await script(c!, 'BEGIN; UPDATE pair SET n = 30 WHERE id = 2');
  await a!.execute('COMMIT');
  expect([await second, (await b!.execute('COMMIT')).tag]).toEqual(['40001', 'ROLLBACK']);
  await c!.execute('COMMIT');
  expect(await lines(db, 'TABLE pair ORDER BY id')).toEqual(['1|10', '2|30']);
});

test('READ COMMITTED takes a snapshot for each statement, and SERIALIZABLE is refused', async () => {
  const session = await db.session();
  await db.execute('CREATE TABLE moving (id int PRIMARY KEY)');
  await script(session, 'BEGIN ISOLATION LEVEL READ COMMITTED; INSERT INTO moving VALUES (1)');
  await db.execute('INSERT INTO moving VALUES (2)');
  expect(await lines(session, 'TABLE moving ORDER BY 1')).toEqual(['1', '2']);
  await db.execute('INSERT INTO moving VALUES (1)');
  expect(await failure(session, 'DELETE FROM moving WHERE id = 2')).toMatch(/^23505/);
  expect((await session.execute('COMMIT')).tag).toBe('ROLLBACK');
  expect(await lines(db, 'TABLE moving ORDER BY 1')).toEqual(['1', '2']);
  expect(await failure(session, 'BEGIN ISOLATION LEVEL SERIALIZABLE')).toMatch(/^0A000/);
});

test('a savepoint undoes what follows it, errors and DDL included', async () => {
  const session = await db.session();
  await script(
    session,
    'BEGIN; CREATE TABLE steps (id int PRIMARY KEY); INSERT INTO steps VALUES (1); SAVEPOINT s; ALTER TABLE steps ADD x int; DELETE FROM steps',
  );
  expect(await failure(session, 'INSERT INTO steps VALUES (2), (2)')).toMatch(/^23505/);
  await script(session, 'ROLLBACK TO s; INSERT INTO steps VALUES (3); RELEASE s; COMMIT');
  expect(await lines(db, 'TABLE steps ORDER BY 1')).toEqual(['1', '3']);
});

test('a transaction left idle is rolled back, and what follows does not run without it', async () => {
  const session = await db.session();
  await db.execute('CREATE TABLE idle (id int)');
  await script(session, "SET idle_in_transaction_session_timeout = '20ms'; BEGIN");
  await eventually(async () => expect(await failure(session, 'INSERT INTO idle VALUES (1)')).toMatch(/^25P03/));
  expect(await failure(session, 'COMMIT')).toMatch(/^25P03/);
  expect(await lines(session, 'TABLE idle')).toEqual([]);
});

test("a temporary table is its session's alone, and goes with it", async () => {
  const [first, second] = await Promise.all([db.session(), db.session()]);
  await script(db, 'CREATE TABLE scratch (id int); INSERT INTO scratch VALUES (0)');
  await first!.execute('CREATE TEMPORARY TABLE scratch AS SELECT 1 AS id');
  await second!.execute('CREATE TEMPORARY TABLE scratch AS SELECT generate_series(2, 1001) AS id');
  expect(
    await Promise.all([db, first!, second!].map((reader) => lines(reader, 'SELECT min(id) FROM scratch'))),
  ).toEqual([['0'], ['1'], ['2']]);
  expect(await lines(first!, "SELECT type FROM sys.tables WHERE name = 'scratch' ORDER BY 1")).toEqual(['0', '30']);
  const stored = async () => Number(await lines(db, 'SELECT sum(rows) FROM sys.shards'));
  const before = await stored();
  await second!.close();
  await eventually(async () => expect(await stored()).toBe(before - 1000));
  expect(await lines(first!, 'TABLE scratch')).toEqual(['1']);
});

test('in a transaction now() stands still, and statement_timestamp() goes on', async () => {
  const session = await db.session();
  await session.execute('BEGIN');
  const sql = 'SELECT now(), statement_timestamp() > now()';
  const [now] = (await lines(session, sql))[0]!.split('|');
  await eventually(async () => expect(await lines(session, sql)).toEqual([`${now}|t`]));
  await session.close();
});

test('scattered deletes conflict only where they share a row', async () => {
  await db.execute('CREATE TABLE sieved AS SELECT generate_series(0, 299999) AS id');
  const sessions = await Promise.all([db.session(), db.session(), db.session()]);
  const conditions = ['id % 20 = 0', 'id % 200 = 1', 'id % 20 = 2 OR id = 200000'];
  const remove = (at: number) =>
    codeOf(script(sessions[at]!, `BEGIN; TABLE sieved LIMIT 1; DELETE FROM sieved WHERE ${conditions[at]}`));
  expect([await remove(0), await remove(1)]).toEqual(['ok', 'ok']);
  const third = remove(2);
  await waiters(1);
  for (const session of sessions.slice(0, 2)) await session.execute('COMMIT');
  expect(await third).toBe('40001');
  expect(await lines(db, 'SELECT count(*) FROM sieved')).toEqual([`${300_000 - 15_000 - 1500}`]);
  expect(await lines(db, 'SELECT id FROM sieved WHERE id % 20 = 0 OR id % 200 = 1')).toEqual([]);
});
