// What makes queries fast must not change an answer. The tables are large enough for each shortcut to be taken.

import type { Database } from '@colonnade/client';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { eventually } from '../support/nodes.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { failure, lines, script } from '../support/sql.ts';

const READINGS = `SELECT n::bigint AS id, CASE WHEN n % 7 > 0 THEN n % 1000 END AS meter, date '2020-01-01' + n / 100 AS day,
  (n % 977 / 10.0)::numeric(6,1) AS level, 'site ' || n % 13 AS site, NULL::int AS unused FROM generate_series(1, 150000) AS s(n)`;
const METERS = 'SELECT nullif(n, 50) AS id, n % 40 AS kind FROM generate_series(1, 900) AS s(n)';
const EXTREMES =
  'SELECT count(*), count(meter), count(unused), min(id), max(id), min(day), max(level), min(unused) FROM $T';
const QUERIES = [
  EXTREMES,
  "SELECT count(*), sum(id) FROM $T WHERE day > '2020-03-01' AND level < 2.5 AND site IN ('site 1', 'site 99')",
  'SELECT count(*), sum(id) FROM $T WHERE meter >= 0 AND meter < 3',
  'SELECT count(*), sum(r.id) FROM $T r JOIN meters m ON m.id = r.meter WHERE m.kind = 10',
  'SELECT count(*), count(r.id) FROM meters m LEFT JOIN $T r ON m.id = r.meter WHERE m.kind = 10',
  'SELECT count(*), count(m.id) FROM $T r LEFT JOIN meters m ON m.id = r.meter AND m.kind = 10',
  'SELECT count(*) FROM meters m WHERE NOT EXISTS (SELECT FROM $T r WHERE r.meter = m.id AND r.id < 500)',
  'SELECT count(*) FROM $T r JOIN meters a ON a.id = r.meter JOIN meters b ON b.id = r.meter AND b.kind < 3',
  'SELECT count(*) FROM $T a JOIN $T b ON a.id = b.id AND a.day = b.day WHERE b.level = 1',
  'SELECT count(*) FROM $T r JOIN meters m ON m.id = r.meter WHERE m.kind = 99',
  'SELECT site, count(*), count(meter), sum(meter), sum(id), sum(unused) FROM $T GROUP BY 1 ORDER BY 1',
  'SELECT meter, sum(level), count(*) FROM $T WHERE level < 60 GROUP BY 1 ORDER BY 1',
  'SELECT site, level, grouping(site), count(*), sum(id) FROM $T GROUP BY ROLLUP (1, 2) ORDER BY 1, 2, 3',
  'SELECT m.kind, count(*), sum(r.level) FROM $T r JOIN meters m ON m.id = r.meter GROUP BY 1 ORDER BY 1',
  'SELECT count(*), sum(n), max(n) FROM (SELECT count(*) AS n FROM $T GROUP BY day, unused) s',
];

let db: Database;

shareCluster({ nodes: 2, settings: ['memory=64MB', 'query_memory=64MB', 'threads=2'] }, async (shared) => {
  ({ db } = shared);
  await script(
    db,
    `CREATE TABLE plain WITH (shard_key = 'id', compression = 'none') AS ${READINGS};
    CREATE TABLE packed WITH (shard_key = 'id', compression = 'zstd') AS ${READINGS};
    CREATE TABLE meters WITH (shard = all) AS ${METERS}`,
  );
});

async function batchesRead(sql: string) {
  const { fragments } = JSON.parse((await lines(db, `EXPLAIN (ANALYZE, FORMAT JSON) ${sql}`))[0]);
  return fragments.flatMap(({ tasks }) => tasks).reduce((sum, task) => sum + task.batchesRead, 0);
}

test('count, min and max read no batch', async () => {
  expect(await batchesRead(EXTREMES.replace('$T', 'plain'))).toBe(0);
});

test('compression makes a table smaller, and can be changed', async () => {
  const bytes = async (table: string) =>
    Number(await lines(db, `SELECT sum(bytes) FROM sys.segments WHERE table_name = '${table}'`));
  const packed = await bytes('packed');
  expect(packed).toBeLessThan((await bytes('plain')) / 2);
  await db.execute('ALTER TABLE packed SET (compression = none)');
  expect(await bytes('packed')).toBeGreaterThan(2 * packed);
  await db.execute('ALTER TABLE packed RESET (compression)');
  expect(await bytes('packed')).toBeLessThan((await bytes('plain')) / 2);
  await db.execute('ALTER TABLE packed SET (compression = zstd)');
  expect(await lines(db, "SELECT reloptions FROM pg_class WHERE relname = 'packed'")).toEqual([
    '{shard_key=id,compression=zstd}',
  ]);
  expect(await failure(db, "CREATE TABLE bad (n int) WITH (compression = 'lz4')")).toMatch(/^22023 /);
});

describe.runIf(postgresInstalled || process.env.CI)("the answers are PostgreSQL's", () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    postgres = await startPostgres();
    await postgres.client.query(`CREATE TABLE readings AS ${READINGS}; CREATE TABLE meters AS ${METERS}`);
  });
  afterAll(() => postgres?.stop());

  async function expectSame(queries: string[]) {
    for (const text of queries) {
      const { rows } = await postgres.client.query({ text, rowMode: 'array' });
      expect(await lines(db, text), text).toEqual(rows.map((row) => row.join('|')));
    }
  }

  test.each([
    'SELECT 1 FROM $T LIMIT 0',
    'DELETE FROM $T WHERE id IN (1, 150000) OR level > 97.5 AND id < 9000',
    "INSERT INTO $T VALUES (-4, NULL, 'infinity', 99.9, 'site 1', 8)",
  ])('after %s', async (change) => {
    await postgres.client.query(change.replace('$T', 'readings'));
    for (const table of ['plain', 'packed']) await db.execute(change.replace('$T', table));
    for (const sql of QUERIES) {
      const { rows } = await postgres.client.query({ text: sql.replaceAll('$T', 'readings'), rowMode: 'array' });
      for (const table of ['plain', 'packed'])
        expect(await lines(db, sql.replaceAll('$T', table)), sql).toEqual(rows.map((row) => row.join('|')));
    }
  });

  test('for the distinct values of a column', async () => {
    // The NULLs and the deleted rows come before those that they must not hide.
    const rows = `SELECT n, CASE WHEN n > 9 THEN n % 5000 - 100 END AS near, n % 700 * 40000000000000 - n % 2 AS far,
      (n % 977 / 10.0)::numeric(6,1) AS level FROM generate_series(1, 300000) AS s(n)`;
    const thin = 'DELETE FROM repeats WHERE n BETWEEN 1000 AND 1200';
    await postgres.client.query(`CREATE TABLE repeats AS ${rows}; ${thin}`);
    await script(db, `CREATE TABLE repeats WITH (shard = 1) AS ${rows}; ${thin}`);
    await expectSame([
      'SELECT count(*), count(near), sum(near) FROM (SELECT DISTINCT near FROM repeats) s',
      'SELECT count(DISTINCT far), sum(DISTINCT far) FROM repeats',
      'SELECT count(DISTINCT level), count(level) FROM repeats',
      'SELECT count(DISTINCT near) FROM repeats WHERE level > 20',
      'SELECT count(DISTINCT level) FROM repeats WHERE near = 7',
      'SELECT count(*) FROM meters m WHERE EXISTS (SELECT FROM repeats r WHERE r.near = m.id * 9 - 200)',
      'SELECT count(*) FROM meters m WHERE NOT EXISTS (SELECT FROM repeats r WHERE r.near = m.id * 9 - 200)',
      `WITH RECURSIVE r(n) AS (SELECT 0 UNION ALL SELECT near FROM r, (SELECT DISTINCT near FROM repeats) s
        WHERE near = n + 1 AND n < 5) SELECT sum(n) FROM r`,
    ]);
  });

  test('for the totals of a few rows', async () => {
    const rows = `SELECT n, (n - 200)::smallint AS small, CASE WHEN n % 9 > 0 THEN n * -30000000000000000 END AS far,
      ((n - 99) / 8.0)::numeric(18,3) AS part, CASE n WHEN 5 THEN date '-infinity' ELSE date '1960-01-01' + n END AS day,
      time '01:00' + n * interval '1 s' AS clock, NULL::int AS nothing FROM generate_series(1, 300) AS s(n)`;
    const more = 'DELETE FROM few WHERE n IN (1, 299); ALTER TABLE few ADD seven int DEFAULT 7';
    await postgres.client.query(`CREATE TABLE few AS ${rows}; ${more}`);
    await script(db, `CREATE TABLE few WITH (shard_key = 'n') AS ${rows}; ${more}`);
    const columns = ['small', 'far', 'part', 'day', 'clock', 'nothing', 'seven'];
    await expectSame([
      ...columns.map((column) => `SELECT min(${column}), count(${column}), max(${column}), count(*) FROM few`),
      ...['n > 250', 'n = 7', 'n > 999'].map(
        (some) => `SELECT sum(small), sum(nothing), max(far) FROM few WHERE ${some}`,
      ),
      'SELECT coalesce(max(far), 0), sum(CASE WHEN far IS NULL THEN 0::bigint ELSE n END) FROM few WHERE n = 9',
      'SELECT max(a), min(b) FROM (SELECT n, seven FROM few UNION ALL SELECT seven, n FROM few) s(a, b)',
      'SELECT max(n), sum(n) FROM (SELECT n FROM few WHERE n < 9 UNION ALL SELECT n FROM few WHERE n > 290) s',
    ]);
    expect(await failure(db, 'SELECT total(far) FROM few')).toMatch(/^22003 /);
  });

  test('for groups whose totals outgrow their type, and columns that were added', async () => {
    const rows = `SELECT n, 'kind ' || n % 3 AS kind, (n % 100 - 20)::smallint AS small, 9e18::bigint - n % 2 AS huge,
      (n % 2 * 2 - 1) * 9e18::bigint AS far, (n % 90 / 10.0)::numeric(2,1) AS tenths, md5(n::text) AS note,
      (n % 9 * 1.5)::numeric(18,1) AS wide, CASE WHEN n % 3 > 0 THEN 5 END AS gaps FROM generate_series(1, 70000) AS s(n)`;
    const more = `DELETE FROM totals WHERE n % 5000 < 9; ALTER TABLE totals ADD seven int DEFAULT 7;
      ALTER TABLE totals ADD tag text DEFAULT 'x'; ALTER TABLE totals ADD cents numeric(9,2) DEFAULT -0.25;
      ALTER TABLE totals ADD nothing int`;
    await postgres.client.query(`CREATE TABLE totals AS ${rows}; ${more}`);
    await script(db, `CREATE TABLE totals WITH (shard = 1) AS ${rows}; ${more}`);
    const summed = ['small', 'huge', 'far', 'tenths', 'wide', 'gaps', 'seven', 'cents', 'nothing'];
    const keys = ['kind', 'tag, nothing', 'small', 'far', 'huge', 'gaps, wide', 'note'];
    await expectSame([
      ...summed.map((column) => `SELECT kind, sum(${column}), count(${column}) FROM totals GROUP BY 1 ORDER BY 1`),
      ...keys.map((key) => `SELECT ${key}, count(*), sum(n) FROM totals GROUP BY ${key} ORDER BY ${key} LIMIT 500`),
    ]);
  });
});

describe('a repeated query', () => {
  test('sees each change of a definition, its own transaction’s too', async () => {
    const [session, sql] = [await db.session(), 'SELECT * FROM shape'];
    await script(db, 'CREATE TABLE shape (a int); INSERT INTO shape VALUES (1)');
    expect(await lines(session, sql)).toEqual(['1']);
    await script(session, 'BEGIN; ALTER TABLE shape ADD b int DEFAULT 2');
    expect([await lines(session, sql), await lines(db, sql)]).toEqual([['1|2'], ['1']]);
    await script(session, 'ROLLBACK; CREATE TEMP TABLE shape AS SELECT 3');
    expect([await lines(db, sql), await lines(session, sql)]).toEqual([['1'], ['3']]);
    await session.close();
  });

  test('follows the search path, the role and its privileges', async () => {
    const [session, sql] = [await db.session(), 'SELECT count(*) FROM meters'];
    await script(db, 'CREATE SCHEMA other; CREATE TABLE other.meters (id int); CREATE ROLE guest');
    expect(await lines(session, sql)).toEqual(['900']);
    await session.execute('SET search_path = other');
    expect(await lines(session, sql)).toEqual(['0']);
    await script(session, 'RESET search_path; SET ROLE guest');
    expect(await failure(session, sql)).toMatch(/^42501 /);
    await session.close();
  });

  test('keeps the definition of an older snapshot, but not a privilege that has been revoked', async () => {
    const [session, sql] = [await db.session(), 'SELECT * FROM lent'];
    await script(db, 'CREATE TABLE lent AS SELECT 1 AS a; CREATE ROLE borrower; GRANT SELECT ON lent TO borrower');
    await script(session, 'SET ROLE borrower; BEGIN');
    expect(await lines(session, sql)).toEqual(['1']);
    await db.execute('ALTER TABLE lent ADD b int DEFAULT 2');
    for (const _ of [1, 2]) expect([await lines(db, sql), await lines(session, sql)]).toEqual([['1|2'], ['1']]);
    await db.execute('REVOKE SELECT ON lent FROM borrower');
    expect(await failure(session, sql)).toMatch(/^42501 /);
    await session.close();
  });

  test('reads its own session’s temporary table', async () => {
    const sessions = [await db.session(), await db.session()];
    for (const [at, session] of sessions.entries()) await session.execute(`CREATE TEMP TABLE own AS SELECT ${at}`);
    for (const [at, session] of [...sessions.entries(), ...sessions.entries()])
      expect(await lines(session, 'TABLE own')).toEqual([`${at}`]);
    await Promise.all(sessions.map((session) => session.close()));
  });

  test.each(['now()', "'now'::timestamptz", 'random()'])('has a new %s', async (value) => {
    const first = await lines(db, `SELECT ${value} FROM meters WHERE id = 1`);
    await eventually(async () =>
      expect(await lines(db, `SELECT ${value} FROM meters WHERE id = 1`)).not.toEqual(first),
    );
  });

  test('follows the settings', async () => {
    const [session, sql] = [await db.session(), "SELECT timestamptz '2020-01-01' AT TIME ZONE 'UTC'"];
    const name = "SELECT current_setting('application_name')";
    await Promise.all([lines(session, sql), lines(session, name)]);
    await script(session, "SET TIME ZONE 'Asia/Tokyo'; SET application_name = 'x'");
    expect([await lines(session, sql), await lines(session, name)]).toEqual([['2019-12-31 15:00:00'], ['x']]);
    await session.close();
  });
});

test('a lookup does not queue behind queries that wait for memory', async () => {
  await script(db, 'CREATE TABLE keyed (id int PRIMARY KEY, n int); INSERT INTO keyed VALUES (1, 5)');
  const stop = new AbortController();
  const endless = 'SELECT count(*) FROM plain a JOIN plain b ON a.id + b.id = a.meter * b.meter';
  const running = Array.from({ length: 5 }, () => db.query(endless, [], { signal: stop.signal }).catch(() => {}));
  await eventually(async () => expect(await lines(db, 'SELECT state FROM sys.queries')).toContain('queued'));
  expect(await lines(db, 'SELECT n FROM keyed WHERE id = 1')).toEqual(['5']);
  stop.abort();
  await Promise.all(running);
});
