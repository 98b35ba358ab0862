import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { nodeFolder } from '../support/nodes.ts';
import { failure, lines, script } from '../support/sql.ts';

const folder = nodeFolder();
let url: string;
let admin: Database;
/** `owner` is of the role that owns schema shop, and `guest` owns only schema den. */
let owner: Database;
let guest: Database;
const DENIED = /^42501/;

beforeAll(async () => {
  const server = await folder.server('only', 'secret');
  url = server.url();
  admin = await connect(url);
  await script(
    admin,
    `CREATE ROLE staff; CREATE SCHEMA shop AUTHORIZATION staff;
     CREATE USER owner WITH PASSWORD 'o' NAME 'Shop Owner' SCHEMA shop DEFAULT ROLE staff;
     CREATE USER guest PASSWORD 'g'; CREATE SCHEMA den AUTHORIZATION guest;
     CREATE TABLE shop.sales (amount int); INSERT INTO shop.sales VALUES (5);
     CREATE TABLE public.salaries (amount int); INSERT INTO public.salaries VALUES (99)`,
  );
  owner = await connect(server.url('owner', 'o'));
  guest = await connect(server.url('guest', 'g'));
});
afterAll(async () => {
  await Promise.all([admin, owner, guest].map((db) => db?.close()));
  await folder.remove();
});

test("a schema's owner uses all that is in it, in its default schema and role", async () => {
  expect(await lines(owner, 'SELECT amount, current_schema, current_user, current_role FROM sales')).toEqual([
    '5|shop|owner|staff',
  ]);
  await script(owner, 'CREATE TABLE mine (a int); INSERT INTO mine VALUES (1); DROP TABLE mine');
});

test.each([
  'TABLE shop.sales',
  'SELECT 1 WHERE EXISTS (SELECT FROM shop.sales WHERE false)',
  'EXPLAIN SELECT * FROM shop.sales',
  'INSERT INTO shop.sales VALUES (1)',
  'CREATE VIEW den.v AS TABLE shop.sales',
  'CREATE TABLE shop.t (a int)',
  'CREATE TABLE public.t (a int)',
  'CREATE TABLE sys.t (a int)',
  'DROP TABLE shop.sales',
  "COMMENT ON TABLE public.salaries IS 'x'",
  'COMMENT ON COLUMN public.salaries.amount IS NULL',
  "COMMENT ON SCHEMA shop IS 'x'",
  "COMMENT ON ROLE staff IS 'x'",
  "COMMENT ON DATABASE main IS 'x'",
  'DROP SCHEMA shop CASCADE',
  'CREATE SCHEMA other',
  'GRANT SELECT ON shop.sales TO guest',
  'GRANT SELECT ON ALL TABLES IN SCHEMA shop TO guest',
  'GRANT CREATE ON SCHEMA shop TO guest',
  'ALTER DEFAULT PRIVILEGES FOR ROLE admin GRANT SELECT ON TABLES TO guest',
  'GRANT staff TO guest',
  "CREATE USER friend PASSWORD 'x'",
  'ALTER USER guest SUPERUSER',
  'ALTER USER guest DEFAULT ROLE staff',
  "ALTER USER owner PASSWORD 'x'",
  'DROP USER owner',
  "CREATE REMOTE TABLE den.r (a int) ON 'colonnade://127.0.0.1:1/main' WITH USER 'u' PASSWORD 'p'",
])('without a grant: %s', async (sql) => {
  expect(await failure(guest, sql)).toMatch(DENIED);
});

test('system tables show only what a user may use', async () => {
  for (const sql of [
    'name FROM sys.tables WHERE NOT system',
    'name FROM sys.columns WHERE table_id > 0',
    '* FROM sys.segments',
    '* FROM sys.nodes',
    '* FROM sys.shards',
  ]) {
    expect(await lines(guest, `SELECT ${sql}`)).toEqual([]);
    expect(await lines(admin, `SELECT ${sql}`)).not.toEqual([]);
  }
  expect(await lines(guest, 'SELECT name FROM sys.roles')).toEqual(['guest']);
  expect(await lines(guest, 'SELECT name FROM sys.schemas ORDER BY 1')).toEqual(['den', 'public', 'sys']);
  await expect(guest.insert('shop.sales', [{ amount: 1 }])).rejects.toMatchObject({ code: '42501' });
});

test('a grant gives just that, and a revoke also closes the views and merge tables made meanwhile', async () => {
  await guest.execute('CREATE MERGE TABLE den.m (amount int)');
  expect(await failure(guest, 'ALTER TABLE den.m ADD TABLE shop.sales')).toMatch(DENIED);
  await owner.execute('GRANT SELECT ON sales TO guest');
  await script(guest, 'ALTER TABLE den.m ADD TABLE shop.sales; CREATE VIEW den.v AS TABLE shop.sales');
  const routes = ['shop.sales', 'den.m', 'den.v'];
  for (const route of routes) expect(await lines(guest, `TABLE ${route}`)).toEqual(['5']);
  expect(await failure(guest, 'INSERT INTO shop.sales VALUES (1)')).toMatch(DENIED);
  await owner.execute('REVOKE ALL ON sales FROM guest');
  for (const route of routes) expect(await failure(guest, `TABLE ${route}`)).toMatch(DENIED);
  await script(guest, 'DROP TABLE den.m; DROP VIEW den.v');
});

test("a write through a merge table reads its members only if the merge table's owner may", async () => {
  await script(
    admin,
    `CREATE TABLE public.hidden (k int, secret text); INSERT INTO public.hidden VALUES (1, 's');
     CREATE MERGE TABLE den.parted (k int, secret text) PARTITION BY RANGE ON (k);
     ALTER TABLE den.parted ADD TABLE public.hidden AS PARTITION FROM 0 TO 10;
     ALTER TABLE den.parted OWNER TO guest; GRANT INSERT, UPDATE, DELETE ON public.hidden TO guest`,
  );
  for (const sql of ['UPDATE den.parted SET k = 1 RETURNING secret', "DELETE FROM den.parted WHERE secret = 'x'"])
    expect(await failure(guest, sql), sql).toMatch(DENIED);
  await guest.execute('UPDATE den.parted SET k = 2');
  await admin.execute('DROP TABLE den.parted, public.hidden');
});

test("a live view's results are computed with its owner's privileges, whoever refreshes it", async () => {
  const reading = (table: string) =>
    `CREATE OR REPLACE FUNCTION den.rows() RETURNS TABLE (amount int) IMMUTABLE LANGUAGE sql AS 'TABLE ${table}'`;
  const session = await guest.session();
  await script(
    session,
    `CREATE TABLE den.empty (amount int); ${reading('den.empty')};
     CREATE MATERIALIZED VIEW den.counted WITH (refresh = 'always') AS SELECT amount, count(*) FROM den.rows() GROUP BY 1;
     SET check_function_bodies = off; ${reading('public.salaries')}`,
  );
  await admin.execute('REFRESH MATERIALIZED VIEW den.counted');
  expect(await lines(guest, "SELECT reltuples FROM pg_class WHERE relname = 'counted'")).toEqual(['0']);
  await script(session, 'DROP FUNCTION den.rows CASCADE; DROP TABLE den.empty');
  await session.close();
});

test("a view lends its owner's privileges, but not to a query that someone else puts in it", async () => {
  await script(
    admin,
    'CREATE VIEW shop.total AS SELECT count(*)::int AS amount FROM salaries; CREATE MERGE TABLE shop.united (amount int)',
  );
  expect(await lines(owner, 'TABLE total')).toEqual(['1']);
  expect(await failure(owner, 'CREATE OR REPLACE VIEW total AS TABLE public.salaries')).toMatch(DENIED);
  await admin.execute('GRANT SELECT ON salaries TO owner');
  await owner.execute('CREATE OR REPLACE VIEW total AS TABLE public.salaries');
  expect(await failure(owner, 'ALTER TABLE united ADD TABLE public.salaries')).toMatch(DENIED);
  await admin.execute('REVOKE SELECT ON salaries FROM owner');
  expect(await failure(owner, 'TABLE total')).toMatch(DENIED);
  expect(await failure(admin, 'DROP TABLE salaries')).toMatch(/^2BP01 .*view "total"/);
  await admin.execute('DROP VIEW shop.total');
});

test('ON ALL TABLES covers the tables of today, and default privileges those to come', async () => {
  await script(owner, 'GRANT SELECT ON ALL TABLES IN SCHEMA shop TO guest; CREATE TABLE later (a int)');
  await script(
    owner,
    'ALTER DEFAULT PRIVILEGES IN SCHEMA shop GRANT SELECT, INSERT ON TABLES TO guest; CREATE TABLE latest (a int)',
  );
  await script(guest, 'TABLE shop.sales; INSERT INTO shop.latest VALUES (1); TABLE shop.latest');
  expect(await failure(guest, 'TABLE shop.later')).toMatch(DENIED);
  await owner.execute('REVOKE USAGE ON SCHEMA shop FROM guest');
  expect(await failure(guest, 'TABLE shop.sales')).toMatch(DENIED);
  const { notices } = await owner.execute('GRANT SELECT ON later TO guest');
  expect(await failure(guest, 'TABLE shop.sales')).toMatch(DENIED);
  expect(notices).toEqual([expect.stringContaining('USAGE on schema "shop" was not granted')]);
  await owner.execute('REVOKE ALL ON ALL TABLES IN SCHEMA shop FROM guest');
});

test('SET ROLE takes a role of the user, and gives up the rest', async () => {
  const session = await guest.session();
  expect(await failure(session, 'SET ROLE staff')).toMatch(DENIED);
  await script(admin, 'CREATE ROLE helpers; GRANT staff TO helpers; GRANT helpers TO guest');
  expect(await failure(admin, 'GRANT helpers TO staff')).toMatch(/^0LP01/);
  await script(session, 'CREATE TABLE den.own (a int); TABLE shop.sales; SET ROLE staff; SET SCHEMA shop');
  expect(await lines(session, 'SELECT current_user, session_user, amount FROM sales')).toEqual(['staff|guest|5']);
  expect(await failure(session, 'TABLE den.own')).toMatch(DENIED);
  await admin.execute('DROP ROLE helpers');
  expect(await failure(session, 'TABLE sales')).toMatch(DENIED);
  expect(await failure(session, 'TABLE shop.sales')).toMatch(DENIED);
  await session.execute('TABLE den.own');
});

test('the search path passes over a schema that the user may not use', async () => {
  const session = await guest.session();
  expect(await lines(session, 'SHOW search_path')).toEqual(['"$user", public']);
  await script(session, 'CREATE TABLE den.sales AS SELECT 7 AS amount; SET search_path = shop, den');
  expect(await lines(session, 'SELECT current_schema, amount FROM sales')).toEqual(['den|7']);
  await session.execute('DROP TABLE sales');
  expect(await failure(session, 'TABLE sales')).toMatch(/^42P01/);
});

test('an owner or the first admin cannot be dropped, and a user sees and cancels only its own queries', async () => {
  expect(await failure(admin, 'DROP ROLE staff')).toMatch(/^2BP01 .*schema "shop"/);
  expect(await failure(admin, 'ALTER USER admin NOSUPERUSER')).toMatch(/^55006/);
  const rows = admin.stream('SELECT generate_series(1, 1000000000)');
  await rows.next();
  const [id] = await lines(admin, "SELECT id FROM sys.queries WHERE query LIKE 'SELECT generate%'");
  expect(await lines(guest, 'SELECT DISTINCT username FROM sys.queries')).toEqual(['guest']);
  expect(await failure(guest, `CANCEL QUERY '${id}'`)).toMatch(/^42704/);
  const lowered = await admin.session();
  await lowered.execute('SET ROLE guest');
  expect(await lines(lowered, "SELECT id FROM sys.queries WHERE username = 'admin'")).toEqual([]);
  await lowered.close();
  await rows.return(undefined);
});

test('a function and a view with security_invoker read as their caller, and a materialized view as its owner', async () => {
  await script(
    admin,
    `CREATE FUNCTION public.paid() RETURNS int LANGUAGE sql AS 'SELECT amount FROM public.salaries';
     CREATE FUNCTION public.one() RETURNS int RETURN 1;
     CREATE VIEW public.by_function AS SELECT public.paid();
     CREATE VIEW public.by_invoker WITH (security_invoker) AS TABLE public.salaries;
     CREATE VIEW public.over_invoker AS TABLE public.by_invoker;
     GRANT SELECT ON public.by_function, public.by_invoker, public.over_invoker, public.salaries TO guest`,
  );
  await script(guest, 'CREATE MATERIALIZED VIEW den.copied AS TABLE public.salaries');
  const live = "CREATE MATERIALIZED VIEW den.live WITH (refresh = 'always') AS TABLE public.over_invoker";
  expect(await failure(guest, live)).toMatch(/^0A000 .*security_invoker/);
  expect(await lines(guest, 'SELECT public.one(), * FROM public.by_function, public.over_invoker')).toEqual([
    '1|99|99',
  ]);
  await script(admin, 'REVOKE SELECT ON public.salaries FROM guest; REVOKE EXECUTE ON FUNCTION public.one FROM PUBLIC');
  const denied = [
    'SELECT public.paid()',
    'SELECT public.one()',
    'DROP FUNCTION public.one',
    'TABLE public.by_function',
    'TABLE public.by_invoker',
    'TABLE public.over_invoker',
  ];
  for (const sql of denied) expect(await failure(guest, sql), sql).toMatch(DENIED);
  expect(await failure(admin, 'REFRESH MATERIALIZED VIEW den.copied')).toMatch(DENIED);
  await script(
    admin,
    'DROP FUNCTION public.paid, public.one CASCADE; DROP VIEW public.by_invoker CASCADE; DROP MATERIALIZED VIEW den.copied',
  );
});

test('the owner of a database creates schemas in it under any name, and CONNECT can be revoked', async () => {
  const enter = (user: string, database: string) => connect({ url, user, password: user[0], database });
  await admin.admin.createDatabase('annex');
  await admin.admin.releaseDatabase('annex');
  await script(admin, 'ALTER DATABASE annex OWNER TO guest; REVOKE CONNECT ON DATABASE annex FROM PUBLIC');
  await admin.query('ALTER DATABASE annex RENAME TO wing');
  const ask = async (user: string, database: string, sql: string) => {
    const db = await enter(user, database);
    return lines(db, sql).finally(() => db.close());
  };
  await ask('guest', 'wing', 'CREATE SCHEMA mine');
  expect(await ask('guest', 'wing', 'SELECT current_database()')).toEqual(['wing']);
  await expect(ask('guest', 'annex', 'SELECT 1')).rejects.toMatchObject({ code: '3D000' });
  await expect(ask('owner', 'wing', 'SELECT 1')).rejects.toMatchObject({ code: '42501' });
  await admin.query('GRANT CONNECT ON DATABASE wing TO staff');
  expect(await ask('owner', 'wing', 'SELECT 1')).toEqual(['1']);
});
