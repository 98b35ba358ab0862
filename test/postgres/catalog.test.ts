// The catalogs, held against those of a PostgreSQL with the same schema.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Database, parseUrl } from '@colonnade/client';
import { CATALOG_SHAPES } from '@colonnade/sql';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Cluster } from '../support/cluster.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { connectPg, postgresUrl, run } from '../support/postgres-clients.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { failure, lines, script } from '../support/sql.ts';
import { JAVA, noJdbc, noOdbc, noPsycopg, PYTHON } from './installed.ts';

const file = (name: string) => join(import.meta.dirname, 'catalog', name);
const SCHEMA = readFileSync(file('schema.sql'), 'utf8');
const QUERIES = readFileSync(file('queries.sql'), 'utf8').trim().split('\n');

const OWNERSHIP = readFileSync(file('ownership.sql'), 'utf8').trim().split('\n');

const DESCRIBE = String.raw`
  \l main
  \dn
  \d
  \dt
  \dt shop.*
  \dv
  \di
  \d kinds
  \d items
  \d stocked
  \d items_pkey
  \d "Odd name"
  \d shop.o*[sy]
  \d nothing
  \dp
  \du (ann|readers)
  \df
  \dT+
  \ds shop.*
  \dm
  \dd
  \ddp
  \des+
  \det
  \deu
  \dO
  \dconfig work_mem`;

const BASE_COLUMNS = [
  'SELECT * FROM items',
  'SELECT code AS other, id + 1, id::bigint, 1, (SELECT max(id) FROM items) FROM items WHERE id > $1 ORDER BY stock LIMIT 2',
  'SELECT s.code, i.code, o.* FROM stocked s JOIN items i USING (id) LEFT JOIN shop.orders o ON o.item = i.id',
  'SELECT id, a.code FROM items a FULL JOIN items b USING (id)',
  'SELECT stock, count(*) FROM items GROUP BY stock',
  'SELECT DISTINCT ON (stock) stock, code, rank() OVER (ORDER BY id) FROM items',
  'WITH w (a, b) AS (SELECT code, stock * 2 FROM items) SELECT * FROM (SELECT w.*, v.a AS c FROM w, w v) x',
  'WITH RECURSIVE r AS (SELECT id FROM items UNION ALL SELECT id FROM r WHERE false) SELECT * FROM r',
  'SELECT id FROM items UNION ALL SELECT id FROM items ORDER BY 1',
];

let cluster: Cluster;
let db: Database;

shareCluster({ nodes: 2 }, async (shared) => {
  ({ cluster, db } = shared);
  await script(db, SCHEMA);
});

describe.skipIf(!postgresInstalled)('as in PostgreSQL', () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  let oracle: pg.Client;

  beforeAll(async () => {
    postgres = await startPostgres();
    await postgres.client.query('CREATE USER admin SUPERUSER CREATEDB CREATEROLE');
    await postgres.client.query('CREATE DATABASE main OWNER admin');
    const types = { getTypeParser: () => (text: string) => text };
    oracle = new pg.Client({ host: '127.0.0.1', port: postgres.port, user: 'admin', database: 'main', types });
    await oracle.connect();
    await oracle.query(`ALTER SCHEMA public OWNER TO admin; ${SCHEMA}`);
  });

  afterAll(async () => {
    await oracle?.end();
    await postgres?.stop();
  });

  async function expectSame(command: string[], input = '') {
    const urls = [postgresUrl(cluster.url), `postgres://admin:none@127.0.0.1:${postgres.port}/main`];
    const [ours, theirs] = await Promise.all(urls.map((url) => run(url, command, { input })));
    expect(theirs!.status, theirs!.stderr).toBe(0);
    expect(ours).toEqual(theirs);
  }

  test("psql's describe commands", () => expectSame(['psql', '-X'], DESCRIBE));

  test.skipIf(noJdbc)("JDBC's metadata calls", () => expectSame([...JAVA, file('Metadata.java')]));

  test.skipIf(noOdbc)("ODBC's catalog calls", () => expectSame([PYTHON, file('odbc.py')]));

  test.skipIf(noPsycopg)("psycopg's look-up of a type", () => {
    const fetch = 'import psycopg; print(psycopg.types.TypeInfo.fetch(psycopg.connect(), "double precision"))';
    return expectSame([PYTHON, '-c', fetch]);
  });

  test('a result says which column of which table each of its own is', async () => {
    const ours = await connectPg(postgresUrl(cluster.url));
    const baseColumns = async (client: pg.Client, text: string, values: unknown[]) => {
      const { fields } = await client.query(text, values);
      const named = await client.query('SELECT n::regclass::text FROM unnest($1::oid[]) n', [
        fields.map(({ tableID }) => tableID),
      ]);
      return fields.map(({ columnID }, at) => `${named.rows[at].n} ${columnID}`);
    };
    for (const text of BASE_COLUMNS) {
      const values = text.includes('$1') ? [1] : [];
      expect(await baseColumns(ours, text, values), text).toEqual(await baseColumns(oracle, text, values));
    }
    await ours.end();
  });

  async function expectSameRows(ours: Parameters<typeof lines>[0], text: string) {
    const sqlstate = (error: { code: string }) => error.code;
    const expected = await oracle
      .query({ text, rowMode: 'array' })
      .then(({ rows }) => rows.map((row) => row.join('|')), sqlstate);
    expect(await lines(ours, text).catch(sqlstate), text).toEqual(expected);
  }

  test('every table and view has the columns and the OID that it has there', async () => {
    // Types that we lack, and arrays of `regtype`, are shown as text.
    const asText = "'^(anyarray|pg_ndistinct|pg_dependencies|pg_mcv_list|_regtype|_pg_statistic|pg_lsn)$'";
    const columns = `SELECT nspname, relname, relkind, CASE nspname WHEN 'pg_catalog' THEN c.oid END, attnum, attname, attnotnull,
        regexp_replace(regexp_replace(coalesce(base.typname, t.typname), ${asText}, 'text'), '^_text$', 'text')
      FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace JOIN pg_attribute ON attrelid = c.oid
        JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_type base ON base.oid = t.typbasetype
      WHERE nspname IN ('pg_catalog', 'information_schema') AND relkind IN ('r', 'v') AND attnum > 0 ORDER BY 1, 2, 5`;
    await expectSameRows(db, columns);
    for (const { schema, name } of CATALOG_SHAPES) await lines(db, `SELECT * FROM ${schema}.${name} LIMIT 1`);
  });

  test.each(QUERIES)('%s', (text) => expectSameRows(db, text));

  test('objects are renamed, moved, granted on and given away', async () => {
    const session = await db.session();
    for (const text of OWNERSHIP) await expectSameRows(session, text);
    await session.close();
  });
});

describe('a user who is not an admin', () => {
  let ann: Database;
  beforeAll(async () => {
    ann = await connect({ ...parseUrl(cluster.url), user: 'ann', password: 'ann' });
    await script(db, 'CREATE ROLE auditors; GRANT SELECT ON shop.orders TO auditors');
  });
  afterAll(() => ann?.close());

  test('sees only what they may use', async () => {
    const tables = "SELECT oid::regclass FROM pg_class WHERE oid > 16383 AND relkind <> 'i' ORDER BY relname";
    expect(await lines(ann, tables)).toEqual(['items', 'shop.orders', 'shop.orders_number_seq']);
    expect(await lines(ann, 'SELECT nspname FROM pg_namespace WHERE oid > 16383 ORDER BY 1')).toEqual([
      'public',
      'shop',
    ]);
    expect(await lines(ann, 'SELECT rolname FROM pg_roles ORDER BY 1')).toEqual(['admin', 'ann', 'readers']);
    expect(await lines(ann, "SELECT * FROM information_schema.columns WHERE column_name = 'secret'")).toEqual([]);
    expect(await lines(ann, "SELECT relacl FROM pg_class WHERE relname = 'orders'")).toEqual([
      '{admin=arwdDxt/admin,readers=r/admin}',
    ]);
  });

  test('learns no more from the functions', async () => {
    const [view] = await lines(db, "SELECT 'stocked'::regclass::oid");
    const facts = `SELECT ${view}::regclass, pg_get_viewdef(${view}), pg_table_size('kinds'), has_table_privilege('kinds', 'select')`;
    expect(await lines(ann, facts)).toEqual([`${view}|||f`]);
    expect(await failure(ann, "SELECT has_table_privilege('auditors', 'items', 'select')")).toMatch(/^42501/);
  });
});

test('the text of a view means the same after renames, and under an empty search path', async () => {
  const queries = [
    'SELECT a, swapped.b, a::text AS c, twice(a) FROM swapped WHERE public.swapped.id > 0 ORDER BY a',
    'SELECT * FROM (SELECT id, a FROM swapped) own JOIN widened USING (id)',
    'TABLE widened',
    'SELECT id, a, c FROM swapped NATURAL JOIN widened',
    'SELECT a FROM swapped WHERE EXISTS (SELECT * FROM widened WHERE c < a AND b > 0) UNION SELECT c FROM widened',
    'WITH moved AS (SELECT a, count(*) FROM swapped GROUP BY a) SELECT moved.* FROM moved',
    'SELECT p, r FROM (widened JOIN swapped ON true) pair(p, q, r)',
    'VALUES (1, 2)',
  ];
  await script(
    db,
    `CREATE FUNCTION twice(int) RETURNS int IMMUTABLE RETURN $1 * 2;
    CREATE TABLE swapped (id int, a int CHECK (a > twice(0)), b int); INSERT INTO swapped VALUES (1, 10, 3), (2, 20, 0);
    CREATE TABLE widened (id int, c int); INSERT INTO widened VALUES (1, 5), (3, 6);
    ${queries.map((query, at) => `CREATE VIEW restated${at} (first) AS ${query}`).join(';')}`,
  );
  const rows = async (query: string) => (await lines(db, query)).toSorted();
  const before = await Promise.all(queries.map(rows));
  await script(
    db,
    `ALTER TABLE swapped RENAME a TO was_a; ALTER TABLE swapped RENAME b TO a; ALTER TABLE swapped RENAME TO moved;
    ALTER TABLE widened ADD b int; ALTER TABLE widened RENAME c TO "C c"; ALTER FUNCTION twice RENAME TO doubled`,
  );
  const session = await db.session();
  await session.execute("SET search_path = ''");
  for (const at of queries.keys()) {
    const [text] = await lines(session, `SELECT pg_get_viewdef('public.restated${at}')`);
    await session.execute(`CREATE OR REPLACE VIEW public.restated${at} AS ${text}`);
    expect(await rows(`TABLE restated${at}`), text).toEqual(before[at]);
  }
  expect(
    await lines(
      session,
      "SELECT pg_get_constraintdef(oid, true) FROM pg_constraint WHERE conrelid = 'public.moved'::regclass",
    ),
  ).toEqual(['CHECK (was_a > public.doubled(0))']);
  await session.close();
  await script(db, 'DROP TABLE moved, widened CASCADE; DROP VIEW restated7; DROP FUNCTION doubled');
});

test('names follow the transaction, the search path and temporary tables', async () => {
  const session = await db.session();
  const names = "SELECT oid::regclass, relpersistence FROM pg_class WHERE relname = 'items' ORDER BY 2";
  await script(session, 'BEGIN; CREATE TEMPORARY TABLE items (a integer)');
  expect(await lines(session, names)).toEqual(['public.items|p', 'items|t']);
  expect(await lines(db, names)).toEqual(['items|p']);
  await script(session, 'ROLLBACK; SET search_path = shop');
  expect(await lines(session, "SELECT 'public.items'::regclass, 'orders'::regclass")).toEqual(['public.items|orders']);
  await session.close();
});

test("Colonnade's own kinds of table show in access methods, options and children", async () => {
  await script(
    db,
    `CREATE SCHEMA own; CREATE TABLE own.a (k integer) WITH (shard = all, sort_key = 'k');
    CREATE TABLE own.b (k integer) WITH (shard_key = 'k'); INSERT INTO own.b VALUES (1), (2);
    CREATE MERGE TABLE own.m (k integer); ALTER TABLE own.m ADD TABLE own.b`,
  );
  const kinds = `SELECT relname, amname, reloptions, reltuples, pg_table_size(c.oid) > 0, inhparent::regclass
    FROM pg_class c JOIN pg_am am ON am.oid = relam LEFT JOIN pg_inherits ON inhrelid = c.oid
    WHERE relnamespace = 'own'::regnamespace ORDER BY 1`;
  expect(await lines(db, kinds)).toEqual([
    'a|columnar|{shard=all,sort_key=k}|0|f|',
    'b|columnar|{shard_key=k}|2|t|own.m',
    'm|merge||-1|f|',
  ]);
});

test.skipIf(!postgresInstalled)("psql's longer descriptions show what is Colonnade's own", async () => {
  const input = ['l+', 'dn+', 'du+', 'dt+', 'di+', 'd+ items', 'd+ stocked', 'd+ own.m', 'd pg_class'].map(
    (command) => `\\${command}`,
  );
  const { stdout, stderr } = await run(postgresUrl(cluster.url), ['psql', '-X'], { input: input.join('\n') });
  expect(stderr).toBe('');
  for (const line of ['Access method: columnar', 'Options: shard_key=id', 'Child tables: own.b', 'WHERE stock > 0;']) {
    expect(stdout).toContain(line);
  }
});

test("version() begins as PostgreSQL's does, since clients parse it", async () => {
  const [release] = await lines(db, 'SHOW server_version');
  expect(release).toMatch(/^15\.0 \(Colonnade /);
  expect(await lines(db, 'SELECT pg_catalog.version()')).toEqual([`PostgreSQL ${release}`]);
});

test('a view reads the catalogs as they are now', async () => {
  await script(
    db,
    "CREATE VIEW vault.seen AS SELECT oid::regclass FROM pg_class WHERE relname = 'late'; CREATE TABLE vault.late (a integer)",
  );
  expect(await lines(db, 'SELECT * FROM vault.seen')).toEqual(['vault.late']);
});

test.each([
  ['CREATE TABLE pg_class (a integer)', '42939'],
  ['ALTER TABLE items RENAME TO pg_type', '42939'],
  ['DELETE FROM pg_catalog.pg_class', '42501'],
  ['DROP SCHEMA information_schema', '42501'],
  ['SELECT (-1)::oid', '22003'],
  ['SELECT ARRAY[oid::regclass] FROM pg_class', '0A000'],
  ['CREATE TABLE lists (a aclitem[])', '0A000'],
  ['LOCK TABLE items IN ACCESS SHARE MODE', '25P01'],
])('%s is refused', async (sql, sqlstate) => {
  expect((await failure(db, sql)).slice(0, 5)).toBe(sqlstate);
});
