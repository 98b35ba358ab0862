import { rmSync } from 'node:fs';
import { connect, type Database, type Queryable } from '@colonnade/client';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Cluster, startCluster, succeed, temporaryDirectory } from '../support/cluster.ts';
import { eventually, kill, pidOf } from '../support/nodes.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { connectPg, postgresUrl, psql, run } from '../support/postgres-clients.ts';
import { randomNumbers } from '../support/random.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { codeOf, lines, script } from '../support/sql.ts';

const SEED = Number(process.env.SEED ?? 1);
const ROUNDS = Number(process.env.ROUNDS ?? 8);

let cluster: Cluster;
let db: Database;
shareCluster({ nodes: 2 }, (shared) => {
  ({ cluster, db } = shared);
});

const TABLES = [
  'CREATE TABLE shops (id int PRIMARY KEY, city text) WITH (shard = all)',
  'CREATE TABLE sales (id int, shop int, kind int, amount int) PARTITION BY LIST (kind)',
  'CREATE TABLE sales_low PARTITION OF sales FOR VALUES IN (0, 1, 2)',
  'CREATE TABLE sales_high PARTITION OF sales FOR VALUES IN (3, 4)',
  "INSERT INTO shops SELECT n, 'city ' || n % 3 FROM generate_series(0, 6) n",
  'INSERT INTO sales SELECT n, n % 7, n % 5, n % 97 FROM generate_series(1, 20000) n',
];
const VIEWS = {
  totals:
    'SELECT shop, kind, count(*) n, sum(amount), avg(amount)::numeric(9,4) mean, min(amount), max(id) FROM sales GROUP BY 1, 2',
  cities: 'SELECT city, sum(amount), count(DISTINCT kind) FROM sales JOIN shops ON shops.id = shop GROUP BY 1',
  towns: 'SELECT city, count(*) FROM shops GROUP BY 1',
  dear: 'SELECT id, amount * 2 AS twice FROM sales WHERE amount > 95',
};
/** Each with the view that answers it. */
const QUERIES = [
  ...Object.keys(VIEWS).map((name) => [name, `SELECT * FROM ${name}`]),
  ['totals', 'SELECT count(*), avg(amount)::numeric(9,4) mean, max(kind), count(DISTINCT shop) FROM sales'],
  ['totals', 'SELECT shop % 2, kind, min(amount) FROM sales WHERE shop < 5 GROUP BY ROLLUP (1, 2)'],
  ['cities', "SELECT sum(amount) FROM shops s, sales WHERE shop = s.id AND city <> 'city 1'"],
  ['totals', 'SELECT city, count(*), sum(amount) FROM sales LEFT JOIN shops s ON s.id = shop GROUP BY 1'],
  ['totals', 'SELECT city, kind, min(amount) FROM sales LEFT JOIN shops s ON s.id = shop AND kind < 3 GROUP BY 1, 2'],
  ['totals', 'SELECT city, count(*), max(sales.id) FROM shops s JOIN sales ON s.id >= shop GROUP BY 1'],
  ['dear', 'SELECT id FROM sales WHERE amount > 95 AND id % 2 = 0'],
] as const;

/** None changes a row. One follows each round. */
const UPHEAVALS = [
  () => script(db, 'DROP MATERIALIZED VIEW totals; UNDROP TABLE totals'),
  () => script(db, 'CREATE TABLE copy CLONE sales; DELETE FROM copy WHERE shop = 1; DROP TABLE copy'),
  async () => {
    if ((await db.admin.describeCluster()).shards.length >= 6) return;
    for (const start of [() => db.admin.addShards({ shards: 1 }), () => db.admin.rebalance()])
      expect((await db.admin.waitForJob((await start()).id)).status).toBe('done');
  },
  () => script(db, 'VACUUM (ERASE)'),
  () => script(db, 'DROP SCHEMA public CASCADE; UNDROP SCHEMA public'),
];

const asText = (sql: string) => `SELECT t::text FROM (${sql}) t`;
const planOf = async (sql: string, on: Queryable = db) => (await lines(on, `EXPLAIN ${sql}`)).join('\n');
const refresh = async () => {
  for (const name of Object.keys(VIEWS)) await db.execute(`REFRESH MATERIALIZED VIEW ${name}`);
};

describe.skipIf(!postgresInstalled)('beside PostgreSQL', () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  let ours: Awaited<ReturnType<typeof connectPg>>;
  afterAll(() => postgres?.stop());
  const onBoth = (sql: string) =>
    Promise.all([ours.query(sql), postgres.client.query(sql.replace(' WITH (shard = all)', ''))]);
  const compare = async (after: string) => {
    for (const [, sql] of QUERIES) {
      const [got, expected] = (await onBoth(asText(sql!))).map(({ rows }) => rows.map(({ t }) => t).sort());
      expect(got, `${sql} after ${after}, with seed ${SEED}`).toEqual(expected);
    }
  };
  const expectViewsUsed = async () => {
    await refresh();
    for (const [name, sql] of QUERIES) expect(await planOf(sql!)).toMatch(new RegExp(`Scan ${name} .*live view`));
  };

  test('queries are answered from the views', async () => {
    [postgres, ours] = await Promise.all([startPostgres(), connectPg(postgresUrl(cluster.url))]);
    for (const sql of TABLES) await onBoth(sql);
    for (const [name, sql] of Object.entries(VIEWS)) {
      await ours.query(`CREATE MATERIALIZED VIEW ${name} WITH (refresh = 'always') AS ${sql}`);
      await postgres.client.query(`CREATE VIEW ${name} AS ${sql}`);
    }
    await expectViewsUsed();
    await compare('the load');
  });

  test('random writes give the same rows, in transactions, after upheavals and after kills', {
    timeout: 600_000,
  }, async () => {
    const random = randomNumbers(SEED);
    const some = () => `id % ${50 + random(5000)} = ${random(50)}`;
    const insert = (rows: number) =>
      `INSERT INTO sales SELECT n + ${random(30_000)}, n % 8, (n + ${random(5)}) % 5, ${random(200)} FROM generate_series(1, ${rows}) n`;
    const writes = [
      () => insert(1 + random(20_000)),
      () => `INSERT INTO sales VALUES (${random(30_000)}, ${random(8)}, ${random(5)}, ${random(200)})`,
      () => `INSERT INTO sales VALUES (0, NULL, ${random(5)}, NULL)`,
      () => `UPDATE sales SET amount = ${random(100)}, kind = ${random(5)} WHERE ${some()}`,
      () => `DELETE FROM sales WHERE ${random(3) ? some() : `shop = ${random(8)}`}`,
      () => `UPDATE shops SET city = 'city ${random(4)}' WHERE id = ${random(7)}`,
      () => `TRUNCATE sales_high; ${insert(500)}`,
      () => `ALTER TABLE sales ADD extra int DEFAULT 1; ALTER TABLE sales DROP extra`,
      () => `ALTER TABLE sales DETACH PARTITION sales_low; DELETE FROM sales_low WHERE ${some()};
        ALTER TABLE sales ATTACH PARTITION sales_low FOR VALUES IN (0, 1, 2)`,
    ];
    for (let round = 1; round <= ROUNDS; round++) {
      const [sql, inBlock] = [writes[random(writes.length)]!(), random(3) === 0];
      if (inBlock) await onBoth('BEGIN');
      await onBoth(sql);
      await compare(sql);
      if (inBlock) await onBoth(random(2) ? 'COMMIT' : 'ROLLBACK');
      if (random(3) > 0) await refresh();
      await UPHEAVALS[round % UPHEAVALS.length]!();
      await compare(`upheaval ${round % UPHEAVALS.length}`);
      if (round % 7 > 0) continue;
      await onBoth(insert(20_000));
      await ours.end();
      const cutShort = codeOf(refresh());
      await lines(db, VIEWS.totals);
      await kill(...cluster.nodes.map(({ dir }) => pidOf(dir)));
      await db.close();
      await cutShort;
      await cluster.up();
      [ours, db] = await Promise.all([connectPg(postgresUrl(cluster.url)), connect(cluster.url)]);
      await compare('a kill');
    }
    await onBoth(insert(500));
    await refresh();
    for (const name of Object.keys(VIEWS)) expect(await planOf(`TABLE ${name}`)).toContain('live view');
    await compare('the end');
    await ours.end();
  });

  test("a view follows a subscription's changes", async () => {
    const table = 'CREATE TABLE sent (id int PRIMARY KEY, n int)';
    const sums = 'SELECT id % 3, count(*), sum(n) FROM sent GROUP BY 1 ORDER BY 1';
    await script(db, `CREATE DATABASE follower; ${table}; CREATE PUBLICATION p FOR TABLE sent`);
    await postgres.client.query(table);
    const follower = await connect({ url: cluster.url, database: 'follower' });
    await script(follower, `${table}; CREATE MATERIALIZED VIEW sums WITH (refresh = 'always') AS ${sums}`);
    await follower.execute(`CREATE SUBSCRIPTION s CONNECTION '${cluster.url}' PUBLICATION p`);
    for (const sql of [
      'INSERT INTO sent SELECT n, n FROM generate_series(1, 5000) n',
      'UPDATE sent SET n = 0 WHERE id = 7; DELETE FROM sent WHERE id % 5 = 0',
      'TRUNCATE sent; INSERT INTO sent VALUES (1, 1)',
    ]) {
      await Promise.all([script(db, sql), postgres.client.query(sql)]);
      const expected = (await postgres.client.query(asText(sums))).rows.map(({ t }) => t);
      await eventually(async () =>
        expect(await lines(follower, 'SELECT sum(n) FROM sent WHERE n = n')).toEqual(
          await lines(db, 'SELECT sum(n) FROM sent'),
        ),
      );
      expect((await lines(follower, asText('TABLE sums'))).sort()).toEqual(expected);
      await follower.execute('REFRESH MATERIALIZED VIEW sums');
      expect(await planOf(sums, follower)).toContain('live view');
    }
    await follower.execute('DROP SUBSCRIPTION s');
    await follower.close();
  });

  test('a pivot uses a view, and a reader under a policy does not', async () => {
    await db.execute('CREATE CUBE trade ON sales JOIN shops ON shops.id = sales.shop');
    await db.execute('ALTER CUBE trade ADD HIERARCHY sort (kind)');
    await refresh();
    const pivot = (level: string) => `SELECT [Measures].[amount.SUM] ON COLUMNS, ${level}.Members ON ROWS FROM trade`;
    const explained = async (mdx: string) => String((await db.mdx(mdx, { explain: true })).toArray());
    expect(await explained(pivot('[sales].[sort].[kind]'))).toContain('live view');
    const byCity = pivot('[shops].[city].[city]');
    const sql = 'SELECT city, sum(amount) FROM sales LEFT JOIN shops s ON s.id = shop GROUP BY 1 ORDER BY 1';
    const expected = (await postgres.client.query(sql)).rows.map(({ city, sum }) => `${city} ${sum}`);
    for (const view of ['totals', 'cities']) {
      expect(await explained(byCity)).toMatch(new RegExp(`Scan ${view} .*live view`));
      expect((await db.mdx(byCity)).toArray().map((row) => `${row.city} ${row['amount.SUM']}`)).toEqual(expected);
      await db.execute(`DROP MATERIALIZED VIEW ${view}`);
    }
    await script(db, 'UNDROP TABLE totals; UNDROP TABLE cities');
    const session = await connectPg(postgresUrl(cluster.url));
    await session.query(`DROP CUBE trade; CREATE ROLE clerk; GRANT SELECT ON sales TO clerk;
      ALTER TABLE sales ENABLE ROW LEVEL SECURITY; CREATE POLICY one ON sales USING (shop = 1); SET ROLE clerk`);
    expect((await session.query('SELECT shop FROM sales GROUP BY 1')).rows).toEqual([{ shop: 1 }]);
    await session.end();
  });

  test('a dump, a clone and a backup keep it live', async () => {
    const expected = await lines(db, `${asText(VIEWS.totals)} ORDER BY 1`);
    const command = (...args: string[]) => succeed([...args, '--url', cluster.url]);
    await command('create', 'cloned', '--clone', 'main');
    await db.execute('CREATE DATABASE dumped');
    const dump = await run(cluster.url, ['pg_dump', 'cloned']);
    await psql(cluster.url, dump.stdout, { PGDATABASE: 'dumped' });
    const [folder, spare] = [temporaryDirectory(), await startCluster({ nodes: 1 })];
    onTestFinished(() => spare.stop().finally(() => rmSync(folder, { recursive: true })));
    await db.execute('CREATE TABLE copy CLONE sales');
    await command('backup', folder);
    await succeed(['restore', folder, '--url', spare.url]);
    for (const [url, database] of [
      [cluster.url, 'cloned'],
      [cluster.url, 'dumped'],
      [spare.url, 'main'],
    ] as const) {
      const other = await connect({ url, database });
      await other.execute('REFRESH MATERIALIZED VIEW totals');
      expect(await planOf(VIEWS.totals, other)).toContain('live view');
      expect(await lines(other, `${asText('TABLE totals')} ORDER BY 1`)).toEqual(expected);
      if (url === spare.url) {
        await script(other, 'DROP TABLE sales CASCADE; VACUUM (ERASE); ALTER TABLE copy RENAME TO sales');
        expect(await lines(other, `${asText(VIEWS.totals)} ORDER BY 1`)).toEqual(expected);
      }
      await other.close();
    }
  });
});

test.each([
  'SELECT a, random() FROM plain',
  'SELECT a FROM plain WHERE at > now()',
  'SELECT at::date, count(*) FROM plain GROUP BY 1',
  'SELECT x.a FROM plain x LEFT JOIN plain y USING (a)',
  'SELECT a FROM plain LIMIT 1',
  'SELECT a FROM plain UNION ALL SELECT a FROM plain',
  'SELECT rank() OVER (ORDER BY a) FROM plain',
  'SELECT array_agg(a) FROM plain',
  'SELECT a FROM plain WHERE a IN (SELECT a FROM plain)',
])('%s is refused', async (sql) => {
  await db.execute('CREATE TABLE IF NOT EXISTS plain (a int, at timestamptz)');
  expect(await codeOf(db.execute(`CREATE MATERIALIZED VIEW bad WITH (refresh = 'always') AS ${sql}`))).toBe('0A000');
});
