import { connect } from '@colonnade/client';
import type pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/nodes.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { cancelUntil, connectPg } from '../support/postgres-clients.ts';
import { type Both, startBoth } from '../support/side-by-side.ts';
import { codeOf, lines } from '../support/sql.ts';

const list = (item: (n: number) => string | number, count = 16_000) => Array.from({ length: count }, (_, n) => item(n));
const NUMBERS = list((n) => 3 * n);
const PARAMETERS = list((n) => `$${n + 1}`);
const where = (condition: string) => `SELECT count(*), sum(i) FROM t WHERE ${condition}`;
const LONG = "é😀''".repeat(15_000);
const AS_TEXT = { getTypeParser: () => String };

describe.skipIf(!postgresInstalled)('a long statement', () => {
  let both: Both;
  let ours: pg.Client;
  let theirs: pg.Client;

  async function expectSame(text: string, values?: unknown[]) {
    const [got, wanted] = await Promise.all(
      [ours, theirs].map((client) =>
        client.query({ text, values: values!, rowMode: 'array', types: AS_TEXT }).then(
          ({ rows, rowCount, fields = [] }) => ({ rows, rowCount, types: fields.map(({ dataTypeID }) => dataTypeID) }),
          ({ code, position, message }) => ({ code, position, ...(code === 'XX000' && { message }) }),
        ),
      ),
    );
    expect(got).toEqual(wanted);
    return wanted!;
  }

  beforeAll(async () => {
    both = await startBoth();
    [ours, theirs] = await both.onBoth(connectPg);
    await expectSame('CREATE TABLE t (i int, d numeric(8, 2), r real, s text, c char(6), day date)');
    await expectSame(`INSERT INTO t SELECT nullif(n, 7), n / 4.0, n / 10.0, 'é' || n, n, date '2000-01-01' + n
      FROM generate_series(0, 999) n`);
  });
  afterAll(async () => {
    await Promise.all([ours?.end(), theirs?.end()]);
    await both?.stop();
  });

  test.for<[string, string, unknown[]?]>([
    ['IN', where(`i IN (${NUMBERS})`)],
    ['NOT IN', where(`i NOT IN (${NUMBERS})`)],
    ['NOT IN with a NULL', where(`i NOT IN (${NUMBERS}, NULL)`)],
    ['IN as a value', `SELECT i IN (NULL, ${NUMBERS}), count(*) FROM t GROUP BY i IN (NULL, ${NUMBERS}) ORDER BY 1`],
    ['IN of an aggregate', `SELECT max(i) IN (${NUMBERS}), sum(CASE WHEN i IN (${NUMBERS}) THEN 1 END) FROM t`],
    ['IN under a CASE that guards it', where(`CASE WHEN i > 0 THEN 999 / i IN (${NUMBERS}) END`)],
    ['ANY of padded chars', where('c = ANY ($1)'), [list((n) => `${3 * n}  `)]],
    ['IN under OR', where(`s = 'é1' OR i + 1 IN (${NUMBERS})`)],
    [
      'IN in an outer join',
      `SELECT count(*), count(b.i) FROM t a LEFT JOIN t b ON a.i = b.i AND a.i + b.i IN (${NUMBERS})`,
    ],
    ['IN in a full join', `SELECT count(*), count(b.i) FROM t a FULL JOIN t b ON a.i = b.i AND a.i IN (${NUMBERS})`],
    [
      'IN in a correlated subquery',
      where(`EXISTS (SELECT FROM t u WHERE u.i = t.i + 1 AND t.i + u.i IN (${NUMBERS}))`),
    ],
    ['a late item of another type', where(`i IN (${NUMBERS}, 1.0, 2.5, 5000000000, -1e30)`)],
    ['decimals as strings', where(`d IN (${list((n) => `'${n}.5'`)}, '0.251', '.75')`)],
    ['reals', where(`r IN (${list((n) => `${n}.1`)})`)],
    [
      'strings with punctuation',
      where(`s IN (${list((n) => [`'é${n}'`, "'a,'')'", "E'\\',('", '$q$),$q$ /* ,) */'][n % 4]!)})`),
    ],
    ['padded strings', where(`c IN (${list((n) => `'${3 * n} '`)})`)],
    ['dates', where(`day IN (${list((n) => `'${2000 + n}-02-03'`)}, timestamp '2000-01-05 01:00')`)],
    ['rows', where(`(i, s) IN (${list((n) => `(${n}, 'é${n - (n % 2)}')`, 2000)})`)],
    ['long strings', `SELECT md5('${LONG}'), md5('${LONG}'\n'more'), md5('less'\n'${LONG}'), md5(U&'\\00e9${LONG}')`],
    ['a long string', `SELECT md5('${LONG}'\n'more'), length(text '${LONG}')`],
    ['a column among the items', where(`i IN (${list((n) => 3 * n, 6000)}, d)`)],
    ['many short lists', where(list((k) => `i IN (${list((n) => 997 * n + k, 500)})`, 20).join(' OR '))],
    ['parameters', where(`i IN (${PARAMETERS})`), NUMBERS],
    ['ANY of an ARRAY', where(`i = ANY (ARRAY[${NUMBERS}]) AND i <> ALL (ARRAY[${list((n) => 2 * n)}]::bigint[])`)],
    ['an ARRAY in order', `SELECT md5(ARRAY[${list((n) => (n * 7919) % 1000, 70_000)}, NULL]::text)`],
    ['an array as a string', where(`i = ANY ('{${list((n) => 3 * n, 9000)}}')`)],
    ['an array as a parameter', where('s <> ALL ($1)'), [list((n) => `é${2 * n}`)]],
    [
      'unnest',
      'SELECT sum(n * place) FROM unnest($1::numeric(9, 1)[]) WITH ORDINALITY u(n, place)',
      [list((n) => `${n}.25`)],
    ],
    ['VALUES', `VALUES ${list((n) => `(${n}, 'é', NULL)`, 2000)}, (5000000000, NULL, now() > '2000-01-01')`],
    [
      'a join to VALUES',
      `SELECT sum(v.n * d) FROM t JOIN (VALUES ${list((n) => `(${n}, ${n % 7})`)}) v(i, n) USING (i)`,
    ],
    ['strings that look like numbers', where(`s IN (${list((n) => `'\u00a0${n}'`)}, 'é3', '${'7'.repeat(90)}e99')`)],
  ])('with %s gives what PostgreSQL does', async ([, text, values]) => {
    expect(await expectSame(text, values)).toHaveProperty('rows');
  });

  test.for([
    ['a bad item', where(`s <> '😀' AND i IN (${NUMBERS}, 'one')`)],
    ['a bad item that no row reaches', where(`false AND i IN (${NUMBERS}, 'one')`)],
    ['a bad item in a write of no rows', `DELETE FROM t WHERE false AND i IN (${NUMBERS}, 'one')`],
    ['a bad item in EXPLAIN', `EXPLAIN ${where(`i IN (${NUMBERS}, 'one')`)}`],
    ['a bad row that is never read', `WITH v AS (VALUES ${list((n) => `(${n})`)}, ('one')) SELECT 1`],
    ['a syntax error after a list', where(`s IN (${list((n) => `'😀${n}'`, 30_000)}) AND AND`)],
    ['a syntax error in a list', where(`i IN (${list((n) => n, 30_000)}, , 1)`)],
    ['an unknown column after a list', where(`s IN (${list((n) => `'😀${n}'`)}) AND missing`)],
    ['a long string that is not closed', `SELECT '${LONG}`],
    ['an unknown column after a long string', `SELECT '${LONG}', missing`],
    ['a type that does not compare', where(`day IN (${NUMBERS})`)],
    ['a bad value', `INSERT INTO t (s, i) VALUES ${list((n) => `('é', ${n})`)}, ('é', 'one')`],
  ])('with %s fails as in PostgreSQL', async ([, text]) => {
    expect(await expectSame(text!)).toHaveProperty('code');
  });

  test('writes what PostgreSQL does, in the same order', async () => {
    await expectSame(`CREATE TABLE w (id int GENERATED BY DEFAULT AS IDENTITY, k int PRIMARY KEY, v varchar(9) DEFAULT 'none',
      a int[], h text NOT NULL DEFAULT md5('x'))`);
    const rows = list((n) => `(${n % 69_000}, ${n % 1000 ? `'v${n}'` : 'DEFAULT'})`, 70_000);
    await expectSame(`INSERT INTO w (k, v) VALUES ${rows} ON CONFLICT DO NOTHING RETURNING id, k, v`);
    const pairs = list((n) => `($${2 * n + 1}, $${2 * n + 2})`, 8000);
    const values = list((n) => (n % 2 ? `{${n}}` : -n));
    await expectSame(`INSERT INTO w (k, a) VALUES ${pairs} ON CONFLICT (k) DO UPDATE SET a = excluded.a`, values);
    await expectSame(
      `UPDATE w SET v = n FROM (VALUES ${list((n) => `(${n}, upper('n${n}'))`)}) u(k, n) WHERE w.k = u.k`,
    );
    await expectSame(`DELETE FROM w WHERE k IN (${NUMBERS})`);
    await expectSame(`CREATE VIEW listed AS SELECT * FROM w WHERE k - 1 NOT IN (${NUMBERS})`);
    expect(await expectSame('SELECT k, v, a, h FROM listed ORDER BY k')).toMatchObject({ rowCount: 44_999 });
  });

  test('inserts values of every type, which other statements can list too', async () => {
    await expectSame(`CREATE TABLE kinds (n smallint, f float8, m numeric, c char(4), at timestamptz, t time(1), p interval,
      u uuid, b bytea, j json, a text[], x boolean)`);
    const row = (n: number) => `(${n}, '-0', ${n}.5, 'c ', '2024-02-29 10:00+02', '04:05:06.78', '${n} days',
      'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '\\x00ff', '{"a": 1}', ${n < 400 ? 'NULL' : "ARRAY['a', NULL]"}, 't')`;
    await expectSame(`INSERT INTO kinds VALUES ${list(row, 500)}`);
    await expectSame(`CREATE TABLE fewer AS SELECT * FROM kinds WHERE n IN (${NUMBERS})`);
    await expectSame(`DECLARE c CURSOR WITH HOLD FOR SELECT * FROM fewer WHERE n / 2 IN (${NUMBERS}) ORDER BY n`);
    expect(await expectSame('FETCH ALL c')).toMatchObject({ rowCount: 84 });
    const { rows } = await ours.query(
      `EXPLAIN ANALYZE INSERT INTO kinds (n) VALUES (DEFAULT), ${list((n) => `(${n})`)}`,
    );
    expect(JSON.stringify(rows)).toContain('staged rows');
  });

  test('inserts rows that have casts, calls, defaults and parameters', async () => {
    await expectSame("CREATE TABLE bulk (a int, b text, c text DEFAULT 'none', d int)");
    const rows = list((n) => `('${n}'::int, upper('b${n}'), DEFAULT, $${n + 1})`, 3500);
    await expectSame(
      `INSERT INTO bulk VALUES ${rows}`,
      list((n) => n, 3500),
    );
    expect(await expectSame('SELECT * FROM bulk ORDER BY a')).toMatchObject({ rowCount: 3500 });
  });

  test('leaves some thousands of keys to the planner', async () => {
    const { rows } = await ours.query(`EXPLAIN ${where(`i IN (${list((n) => 1e6 + n, 10_000)})`)}`);
    expect(JSON.stringify(rows)).not.toContain('staged rows');
  });

  test('refuses padding that a list would lose', async () => {
    expect(await codeOf(ours.query(`VALUES ${list(() => "('a'::char(2))", 2000)}, ('b'::char(3))`))).toBe('0A000');
  });

  test('is refused if too much of it is not a list', async () => {
    expect(await codeOf(ours.query(where(list((n) => `i = ${n}`, 100_000).join(' OR '))))).toBe('54001');
  });

  describe('of 12 MB', () => {
    const insert = `INSERT INTO sink VALUES ${list((n) => `(${n},'name ${n}',${n}.25,true)`, 330_000)}`;
    const count = async () => (await ours.query('SELECT count(*)::int FROM sink')).rows[0].count;
    const listed = async (pattern: string) =>
      (await ours.query('SELECT id FROM sys.queries WHERE query LIKE $1', [pattern])).rows[0]?.id;
    const whenListed = async (pattern: string) => {
      for (;;) {
        const id = await listed(pattern);
        if (id) return id;
      }
    };
    beforeAll(() => ours.query('CREATE TABLE sink (id bigint, name text, price numeric(12, 2), sold boolean)'));

    test.for(['a long statement%', 'INSERT INTO sink%'])(
      'lets others run, and cancel it, while it is %s',
      async (stage) => {
        const db = await connect(both.cluster.url);
        onTestFinished(() => db.close());
        const outcome = codeOf(db.execute(insert));
        await ours.query(`CANCEL QUERY '${await whenListed(stage)}'`);
        expect([await outcome, await lines(db, 'SELECT count(*) FROM sink')]).toEqual(['57014', ['0']]);
      },
    );

    test('heeds a timeout and a cancel request', async () => {
      const client = await connectPg(both.ours);
      onTestFinished(() => client.end());
      const outcome = codeOf(client.query(insert));
      await whenListed('a long statement%');
      await cancelUntil(client, outcome);
      await client.query('SET statement_timeout = 20');
      expect([await outcome, await codeOf(client.query(insert))]).toEqual(['57014', '57014']);
      await eventually(async () => expect(await listed('a long statement%')).toBeUndefined());
      expect(await count()).toBe(0);
    });
  });
});
