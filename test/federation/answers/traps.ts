// The same rows are in both sources, and in a PostgreSQL database with our own collation, which gives the answers.
import pg from 'pg';
import { beforeAll, expect, test } from 'vitest';
import { clickHouseSteps } from '../../corpus/clickhouse-tables.ts';
import { stepsFor, stored } from '../../corpus/placement.ts';
import { difference, runOnColonnade, runOnPostgres } from '../../corpus/results.ts';
import { isChdb } from '../../support/clickhouse.ts';
import { lines } from '../../support/sql.ts';
import type { Sources } from '../sources.ts';

const COLUMNS =
  'id int, word text, code char(4), big bigint, price decimal(9,2), ratio double precision, day date, at timestamp, flag boolean';
const MOST = '9223372036854775807';
const ROWS = [
  ['1', 'apple', 'a', MOST, '1.50', 'NaN', '2021-03-14', '2021-03-14 09:30:00', 't'],
  ['2', 'Banana', 'a  ', MOST, '-2.25', '0', '2021-12-31', '2021-12-31 23:59:59', 'f'],
  ['3', 'Émile', 'B', '-7', '0.05', '-0', '2022-01-01', '2022-01-01 00:00:00', null],
  ['4', "it's a \\ and a ? and {x:String} $1", null, '7', null, '1e+300', null, null, 't'],
  ['5', '', '', '0', '2.50', '-1.5', '1999-02-03', '1999-02-03 04:05:06', 'f'],
  ['6', null, 'ab', null, '1.50', null, '2021-03-14', '2021-03-14 15:00:00', null],
  [
    '2147483647',
    'zebra\nline',
    'Z',
    '-9223372036854775808',
    '9999999.99',
    '0.1',
    '2100-01-01',
    '2100-01-01 00:00:00',
    't',
  ],
];

/** Each source must do some of the work of those marked with `!`. */
const QUERIES = `
! SELECT word FROM T ORDER BY word LIMIT 3
! SELECT word FROM T ORDER BY word DESC LIMIT 3
! SELECT id FROM T ORDER BY big NULLS FIRST, id DESC LIMIT 2
! SELECT min(word), max(word), min(code), max(code) FROM T
! SELECT id FROM T WHERE word < 'a' ORDER BY id
! SELECT id FROM T WHERE word BETWEEN 'B' AND 'b' ORDER BY id
SELECT id FROM T WHERE upper(word) = 'ÉMILE' OR lower(word) = 'émile' OR word ILIKE 'b%' ORDER BY id
! SELECT id FROM T WHERE word ILIKE 'b%' OR lower(word) IN ('apple', 'x') OR upper(word COLLATE "C") = 'ÉMILE' ORDER BY id
! SELECT id FROM T WHERE word || '\u212a\u0130' ILIKE '%eki' ORDER BY id
SELECT id, lower(word) < upper(word), initcap(word) ~* lower(word COLLATE "C"), max(lower(word)) FROM T GROUP BY 1, 2, 3 ORDER BY 1
! SELECT id FROM T WHERE length(word) = 5 ORDER BY id
! SELECT id FROM T WHERE word LIKE '_mile' OR word LIKE 'z%e' ORDER BY id
SELECT id FROM T WHERE word ~ '^[[:upper:]]' ORDER BY id
SELECT id FROM T a WHERE word > ALL (SELECT word FROM T b WHERE b.id < 3) ORDER BY id
SELECT string_agg(word, ',' ORDER BY word), array_agg(DISTINCT code) FROM T
SELECT id, rank() OVER (ORDER BY word), greatest(word, 'b') FROM T ORDER BY id
! SELECT code, count(*) FROM T GROUP BY code ORDER BY code
! SELECT id, code, code || '|' FROM T WHERE code = 'a ' ORDER BY id
SELECT id FROM T WHERE code LIKE 'a' OR code LIKE 'B   ' ORDER BY id
! SELECT id FROM T WHERE word = 'it''s a \\ and a ? and {x:String} $1'
! SELECT id FROM T WHERE word IN ('\\', '\\'' OR 1 = 1 --', '?', E'zebra\\nline') ORDER BY id
! SELECT id FROM T WHERE big / 2 = -3 OR big % 4 = 3 ORDER BY id
SELECT sum(id * id) FROM T
SELECT count(*) FROM T WHERE big + big > 0
SELECT count(*) FROM T WHERE 1 / big > 0
SELECT id FROM T WHERE CASE WHEN big <> 0 THEN 14 / big END = 2 ORDER BY id
! SELECT sum(big), sum(id), sum(price), sum(price * price), avg(price) FROM T WHERE id < 4
! SELECT count(*), count(word), sum(id), sum(price), min(word), max(day), avg(big), max(ratio), bool_or(flag) FROM T WHERE id = 0
! SELECT count(*) FILTER (WHERE flag), sum(price) FILTER (WHERE NOT flag), min(at) FILTER (WHERE id = 0) FROM T
! SELECT count(DISTINCT word), count(DISTINCT price) FROM T WHERE id = 0
! SELECT id FROM T WHERE ratio > 1 ORDER BY id
SELECT id FROM T WHERE ratio > 5e-324 ORDER BY id
! SELECT id FROM T ORDER BY ratio NULLS FIRST, id LIMIT 6
! SELECT min(ratio), max(ratio) FROM T
SELECT count(*) FROM T GROUP BY ratio ORDER BY 1
SELECT id FROM T WHERE ratio = ratio OR ratio = 'NaN' ORDER BY id
! SELECT id FROM T WHERE flag OR big IS NULL ORDER BY id
! SELECT id FROM T WHERE NOT (flag AND big > 0) ORDER BY id
! SELECT flag OR id = 3, flag AND id = 3, big IN (0, 7), count(*) FROM T GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
SELECT id FROM T WHERE big NOT IN (7, NULL) ORDER BY id
! SELECT id FROM T WHERE big NOT IN (7, 0) ORDER BY id
! SELECT CASE WHEN flag THEN NULL WHEN id > 2 THEN price END, coalesce(word, 'none') < 'o', count(*) FROM T GROUP BY 1, 2 ORDER BY 1, 2
SELECT round(price), greatest(big, 1) FROM T ORDER BY id
! SELECT id, at FROM T WHERE at >= '2021-12-31 23:59:58.5' AND at < '2022-01-01 00:00:00.000001' ORDER BY id
SELECT id FROM T WHERE day > '1900-01-01' AND at < 'infinity' AND day < '2500-01-01' ORDER BY id
${isChdb ? '' : '! '}SELECT date_trunc('day', at), date_trunc('month', at), extract(year FROM day), count(*) FROM T GROUP BY 1, 2, 3 ORDER BY 1
SELECT at AT TIME ZONE 'America/New_York', at::timestamptz::text FROM T ORDER BY id
! SELECT count(*), count(b.id), sum(b.price), count(b.word) FROM T a LEFT JOIN T b ON b.big = a.id
! SELECT a.id, b.id, b.word, b.day, b.one FROM T a LEFT JOIN (SELECT *, 1 AS one FROM T) b ON b.big = a.big AND b.id > 2 ORDER BY 1, 2 LIMIT 6
! SELECT count(*) FROM T a JOIN T b ON a.word = b.word AND a.day = b.day AND a.price <= b.price
! SELECT count(*) FROM T a WHERE NOT EXISTS (SELECT FROM T b WHERE b.big = a.big AND b.id > 2)
SELECT a.id, b.id FROM T a FULL JOIN T b ON a.id = b.big ORDER BY 1, 2
! SELECT id FROM T ORDER BY id DESC OFFSET 6 LIMIT 9223372036854775807
SELECT id FROM T ORDER BY id OFFSET 3
SELECT 2 FROM T UNION ALL SELECT big FROM T ORDER BY 1
SELECT count(*) FROM (SELECT max(id) FROM T WHERE id = 0) m
SELECT 1 FROM T WHERE id = 0 HAVING count(*) = 0
`
  .trim()
  .split('\n');

export function trapTests(sources: Sources) {
  beforeAll(async () => {
    const table = { name: 'traps', columns: COLUMNS, rows: ROWS };
    for (const { sql } of stepsFor(table, stored()))
      await Promise.all([sources.pg.query(sql), sources.postgres.client.query(sql)]);
    for (const sql of clickHouseSteps(table)) await sources.clickHouse.query(sql);
    for (const server of ['pg', 'ch'])
      await sources.db.execute(
        `CREATE FOREIGN TABLE ${server}.traps (${COLUMNS}) SERVER ${server} OPTIONS (${server === 'pg' ? "schema_name 'public'" : "database 'default'"})`,
      );
  });

  test.for(QUERIES)('%s', async (line) => {
    const over = (table: string) => line.replace(/^! /, '').replace(/\bT\b/g, table);
    const expected = await runOnPostgres(sources.postgres.client, over('traps'));
    for (const table of [
      'pg.traps',
      'ch.traps',
      '(SELECT * FROM pg.traps WHERE id < 3 UNION ALL SELECT * FROM ch.traps WHERE id >= 3)',
    ]) {
      const actual = await runOnColonnade(sources.db, over(table));
      expect.soft(difference(expected, actual, { ordered: true, exactText: true }), table).toBeUndefined();
      if (!line.startsWith('!') || table.startsWith('(')) continue;
      const plan = (await lines(sources.db, `EXPLAIN ${over(table)}`)).filter((text) => text.includes('SQL: '));
      expect.soft(plan, table).toEqual([expect.stringMatching(/ WHERE | GROUP BY | LIMIT |(count|min|sum)"?\(/)]);
    }
  });

  test("an instant is read in the session's time zone, whatever the servers' own", async () => {
    await sources.pg.query(
      "CREATE TABLE instants AS SELECT timestamptz '2021-03-14 06:30:00+00' + n * interval '1 hour' AS at FROM generate_series(-2, 1) n",
    );
    await sources.clickHouse.query(
      'CREATE TABLE instants ENGINE = Memory AS SELECT toDateTime(1615696200 + number * 3600) AS at FROM numbers(4)',
    );
    const session = await sources.db.session();
    await session.execute("SET TIME ZONE 'America/New_York'");
    for (const server of ['pg', 'ch'] as const) {
      await sources.import(server, 'instants');
      const sql = `SELECT date_trunc('day', at), count(*), max(extract(hour FROM at)) FROM ${server}.instants WHERE at > '2021-03-13 23:00' GROUP BY 1 ORDER BY 1`;
      expect(await lines(session, sql)).toEqual(['2021-03-13 00:00:00-05|1|23', '2021-03-14 00:00:00-05|3|3']);
    }
    await session.close();
  });

  test("a NaN is found in a ClickHouse table's key", async () => {
    await sources.clickHouse.query(`CREATE TABLE keyed ENGINE = MergeTree ORDER BY x SETTINGS index_granularity = 1
      AS SELECT arrayJoin([0, 1, 2, inf, nan]) AS x`);
    await sources.import('ch', 'keyed');
    for (const test of ['x <> 1 AND x <> 0', 'NOT (x < 2)', 'x NOT BETWEEN 0 AND 1'])
      expect(await lines(sources.db, `SELECT x FROM ch.keyed WHERE ${test} ORDER BY x`)).toEqual([
        '2',
        'Infinity',
        'NaN',
      ]);
  });

  test('names with quotes, backslashes and question marks stay names', async () => {
    const name = `"a""b'c\\d?\`e"`;
    await sources.pg.query(`CREATE TABLE ${name} AS SELECT 'x' AS ${name}`);
    const quoted = '`a"b\'c\\\\d?\\`e`';
    await sources.clickHouse.query('CREATE DATABASE quoted');
    await sources.clickHouse.query(`CREATE TABLE quoted.${quoted} ENGINE = Memory AS SELECT 'x' AS ${quoted}`);
    await sources.import('pg', name);
    await sources.db.execute('IMPORT FOREIGN SCHEMA quoted FROM SERVER ch INTO ch');
    for (const server of ['pg', 'ch']) {
      expect(
        await lines(sources.db, `SELECT ${name}, count(*) FROM ${server}.${name} WHERE ${name} = 'x' GROUP BY 1`),
      ).toEqual(['x|1']);
    }
  });

  test('a collation under which case does not matter is not used, and an index is', async () => {
    await sources.pg.query(`CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
      CREATE TABLE names (loose text COLLATE caseless, plain text); INSERT INTO names VALUES ('a', 'a'), ('A', 'A')`);
    await sources.import('pg', 'names');
    expect(
      await lines(
        sources.db,
        "SELECT count(DISTINCT loose), count(*) FILTER (WHERE loose = 'a'), count(*) FILTER (WHERE loose = plain) FROM pg.names",
      ),
    ).toEqual(['2|1|2']);
    expect((await sources.traffic("SELECT plain FROM pg.names WHERE plain = 'a'"))[0]!.sql).not.toContain('COLLATE');
  });

  test('a database that is not in UTF-8 is not asked to order or measure text', async () => {
    await sources.pg.query("CREATE DATABASE old ENCODING 'WIN1252' LOCALE 'C' TEMPLATE template0");
    await sources.db.execute(
      `CREATE SERVER old FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '${sources.postgres.port}', dbname 'old')`,
    );
    await sources.db.execute("CREATE USER MAPPING FOR admin SERVER old OPTIONS (user 'postgres')");
    const old = new pg.Client({ host: '127.0.0.1', port: sources.postgres.port, user: 'postgres', database: 'old' });
    await old.connect();
    await old.query("CREATE TABLE signs AS VALUES ('€'), ('é')").finally(() => old.end());
    await sources.db.execute('CREATE FOREIGN TABLE signs (column1 text) SERVER old');
    expect(await lines(sources.db, "SELECT * FROM signs WHERE column1 <> '字' ORDER BY 1 LIMIT 1")).toEqual(['é']);
    expect(await lines(sources.db, 'SELECT max(column1) FROM signs')).toEqual(['€']);
  });
}
