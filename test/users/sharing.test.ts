import { connect, type Database } from '@colonnade/client';
import { afterAll, expect, test } from 'vitest';
import type { Cluster } from '../support/cluster.ts';
import { basic, httpOf } from '../support/http.ts';
import { eventually } from '../support/nodes.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { connectPg, postgresUrl, psql } from '../support/postgres-clients.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { codeOf, failure, lines, rowsMoved, script } from '../support/sql.ts';

let cluster: Cluster;
let admin: Database;
let adhoc: Database;
/** The same user, on another coordinator. */
let elsewhere: Database;
const ENDLESS = 'SELECT count(*) FROM orders a JOIN orders b ON a.id + b.id = a.day * b.day';
const JOIN = 'SELECT count(*) FROM orders o JOIN items i ON i.order_id = o.id JOIN shops s ON s.id = o.shop';

const asAdhoc = (url: string) => connect(Object.assign(new URL(url), { username: 'adhoc', password: 'a' }).href);
const states = () => lines(admin, "SELECT state FROM sys.queries WHERE username = 'adhoc' ORDER BY started");
const advice = (verb = 'ALTER') =>
  lines(admin, `SELECT remedy FROM sys.findings WHERE severity = 'advice' AND remedy LIKE '${verb}%' ORDER BY 1`);

shareCluster({ nodes: 2 }, async (shared) => {
  ({ cluster, db: admin } = shared);
  await script(
    admin,
    `CREATE TABLE orders WITH (shard_key = 'shop') AS
       SELECT n::bigint AS id, n % 2000 AS shop, n * 37 % 1000 AS day FROM generate_series(1, 300000) n;
     CREATE TABLE items WITH (shard_key = 'id') AS SELECT id, 300001 - id AS order_id FROM orders;
     CREATE TABLE shops WITH (shard_key = 'name') AS SELECT n AS id, 'shop ' || n AS name FROM generate_series(0, 1999) n;
     CREATE USER adhoc PASSWORD 'a'; GRANT SELECT ON orders TO adhoc`,
  );
  [adhoc, elsewhere] = [await asAdhoc(cluster.url), await asAdhoc(cluster.nodes[1]!.url)];
});
afterAll(() => Promise.all([adhoc, elsewhere].map((db) => db?.close())));

test('advice comes from the history, works, and is then not given again', async () => {
  expect(await advice()).toEqual([]);
  const before = await rowsMoved(admin, JOIN);
  for (const day of [1, 2, 3]) await script(admin, `${JOIN}; SELECT sum(id) FROM orders WHERE day = ${day}`);
  const remedies = await advice();
  expect(remedies).toEqual([
    "ALTER TABLE public.items SET (shard_key = 'order_id')",
    "ALTER TABLE public.orders SET (shard_key = 'id')",
    "ALTER TABLE public.orders SET (sort_key = 'day')",
    'ALTER TABLE public.shops SET (shard = all)',
  ]);
  for (const remedy of remedies) await admin.execute(remedy);
  expect(before).toBeGreaterThan(100_000);
  expect(await rowsMoved(admin, JOIN)).toBe(2);
  expect(await advice()).toEqual([]);
});

test('a live view is advised for a frequent aggregate with few groups, and then answers it', async () => {
  const totals = 'SELECT day, sum(id), sum(shop), count(*) FROM orders GROUP BY day ORDER BY day';
  const others = [
    'SELECT id, count(*) FROM orders GROUP BY id ORDER BY id LIMIT 1',
    'SELECT sum(id) FROM orders WHERE shop < extract(year FROM now())',
  ];
  for (const _ of [1, 2, 3]) for (const sql of [totals, ...others]) await admin.execute(sql);
  const before = await lines(admin, totals);
  const remedies = await advice('CREATE');
  expect(remedies.map((remedy) => remedy.split("'always') AS ")[1]).sort()).toEqual([JOIN, totals]);
  for (const remedy of remedies) await admin.execute(remedy);
  expect(await advice('CREATE')).toEqual([]);
  const views = remedies.map((remedy) => remedy.split(' ')[3]);
  for (const view of views) await admin.execute(`REFRESH MATERIALIZED VIEW ${view}`);
  expect((await lines(admin, `EXPLAIN ${totals}`)).join()).toContain('[live view]');
  expect(await lines(admin, totals)).toEqual(before);
  await script(admin, 'CREATE USER partial; GRANT SELECT (id) ON orders TO partial');
  const session = await admin.session();
  await session.execute('SET ROLE partial');
  expect((await lines(session, 'EXPLAIN SELECT sum(id) FROM orders')).join()).not.toContain('[live view]');
  await session.close();
  await admin.execute(`DROP MATERIALIZED VIEW ${views}`);
});

test('a role runs no more queries than it may, through all coordinators together', async () => {
  await admin.execute('ALTER ROLE adhoc SET max_running_queries = 1');
  const first = failure(adhoc, ENDLESS);
  await eventually(async () => expect(await states()).toEqual(['running']));
  const second = lines(adhoc, 'SELECT 1');
  await eventually(async () => {
    const sql = "SELECT count(*) FROM sys.queries WHERE state = 'queued'";
    expect(await lines(admin, sql)).toEqual(['1']);
  });
  const third = lines(elsewhere, 'SELECT count(DISTINCT day) FROM orders');
  await eventually(async () => expect(await states()).toEqual(['running', 'queued', 'queued']));
  expect(await lines(admin, 'SELECT count(DISTINCT shop) FROM orders')).toEqual(['2000']);
  const [id] = await lines(admin, "SELECT id FROM sys.queries WHERE username = 'adhoc' AND state = 'running'");
  await admin.execute(`CANCEL QUERY '${id}'`);
  expect(await Promise.all([first, second, third])).toEqual([expect.stringMatching(/^57014/), ['1'], ['1000']]);
  expect(await lines(adhoc, "SELECT waiting_ms > 0 FROM sys.query_history WHERE query = 'SELECT 1'")).toEqual(['t']);
});

test('a role can lower its limits, and cannot raise them', async () => {
  await script(admin, "ALTER DATABASE main SET query_memory = '64MB'; ALTER ROLE adhoc SET statement_timeout = '1min'");
  const session = await adhoc.session();
  for (const sql of [
    'SET max_running_queries = 2',
    'SET max_running_queries = 0',
    "SET query_memory = '1GB'",
    "SET statement_timeout = '2min'",
    'SET priority = high',
    "SELECT set_config('priority', '6', false)",
    'ALTER ROLE adhoc RESET max_running_queries',
    "ALTER ROLE adhoc SET statement_timeout = '1s'",
    "ALTER ROLE adhoc IN DATABASE main SET query_memory = '1GB'",
  ])
    expect(await failure(session, sql), sql).toMatch(/^42501/);
  await script(
    session,
    "ALTER ROLE adhoc RESET ALL; SET statement_timeout = 0; SET query_memory = '32MB'; SET priority = low",
  );
  const names = ['max_running_queries', 'statement_timeout', 'query_memory', 'priority'];
  expect(await lines(session, `SELECT ${names.map((name) => `current_setting('${name}')`)}`)).toEqual([
    '1|1min|32MB|low',
  ]);
  expect(await lines(session, 'SELECT count(DISTINCT id) FROM orders')).toEqual(['300000']);
  await session.close();
});

test("a role's limits and settings hold for connection options and over HTTP", async () => {
  await admin.execute("ALTER ROLE adhoc SET app.tenant = '7'");
  const url = postgresUrl(Object.assign(new URL(cluster.url), { username: 'adhoc', password: 'a' }).href);
  expect(await codeOf(connectPg(url, { options: '-c priority=high' }))).toBe('42501');
  const shown = "SELECT current_setting('statement_timeout'), current_setting('app.tenant')";
  const resets = `RESET statement_timeout; ${shown}; DISCARD ALL; ${shown}`;
  if (postgresInstalled) {
    const { stdout } = await psql(url, resets, { PGOPTIONS: '-c statement_timeout=0' });
    expect(stdout.match(/.*\|.*/g)).toEqual(['1min|7', '1min|7']);
  }
  const reply = await fetch(`${httpOf(cluster)}/sql`, {
    method: 'POST',
    headers: basic('adhoc', 'a'),
    body: JSON.stringify({ sql: shown }),
  });
  expect(await reply.json()).toMatchObject({ results: [{ rows: [['1min', '7']] }] });
});

test("a role's timeout holds for a statement that has no session", async () => {
  await admin.execute("ALTER ROLE adhoc SET statement_timeout = '200ms'");
  expect(await failure(adhoc, ENDLESS)).toBe('57014 canceling statement due to statement timeout');
  await admin.execute("ALTER ROLE adhoc SET statement_timeout = '1min'");
  expect(await lines(adhoc, 'SHOW statement_timeout')).toEqual(['1min']);
});
