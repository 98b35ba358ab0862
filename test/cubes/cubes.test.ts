import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Cluster, colonnade, startCluster, succeed } from '../support/cluster.ts';
import { eventually } from '../support/nodes.ts';
import { postgresUrl } from '../support/postgres-clients.ts';
import { failure, lines, script } from '../support/sql.ts';
import { mdxFailure, pivot, pivotLines, SHOP_CUBE, SHOP_TABLES } from './shop.ts';

let cluster: Cluster;
let db: Database;

beforeAll(async () => {
  cluster = await startCluster();
  db = await connect(cluster.url);
  await script(
    db,
    `${SHOP_TABLES}; ${SHOP_CUBE};
     CREATE TABLE sales (id int PRIMARY KEY, region text, amount bigint, rate real, at timestamptz, paid boolean, code char(3), doc json);
     INSERT INTO sales VALUES (1, 'North', 9007199254740993, 0.5, '2024-12-31 23:30+00', true, 'a', NULL),
       (2, 'North', 1, NULL, '2025-01-01 00:30+00', false, 'b', NULL), (3, 'South', 6, 1.5, NULL, true, 'a', NULL), (4, NULL, NULL, 2, NULL, NULL, NULL, NULL);
     CREATE CUBE sales_cube ON sales;
     ALTER CUBE sales_cube ADD HIERARCHY calendar (year(at), date(at) AS day), ADD MEASURE first AS min(at),
       ADD MEASURE share AS '[Measures].[rate.SUM] / parent_value([Measures].[rate.SUM], [sales].[region], 1)'`,
  );
});
afterAll(async () => {
  await db.close();
  await cluster.stop();
});

const byRegion = (measure: string, from = '[sales_cube]') =>
  `SELECT [Measures].[${measure}] ON COLUMNS, [sales].[region].Members ON ROWS FROM ${from}`;

describe('a model', () => {
  test('has hierarchies of keys and of what is no number, and measures of numbers', async () => {
    const { hierarchies, measures } = await db.cubes.model('Sales_Cube');
    expect(hierarchies.map(({ name, levels }) => `${name}: ${levels}`)).toEqual([
      'id: id',
      'region: region',
      'at: at',
      'paid: paid',
      'code: code',
      'calendar: year,day',
    ]);
    expect(measures.join()).toBe(
      'contributors.COUNT,contributors.COUNT.sales_cube,amount.SUM,amount.MEAN,rate.SUM,rate.MEAN,update.TIMESTAMP,first,share',
    );
    expect(await lines(db, "SELECT level_name FROM sys.cube_levels WHERE dimension = 'stores'")).toEqual([
      '[stores].[country].[country]',
      '[stores].[city].[city]',
      '[stores].[place].[country]',
      '[stores].[place].[city]',
    ]);
  });

  test('follows its table, and keeps what it needs from being dropped', async () => {
    await script(
      db,
      "CREATE TABLE t (a text, b int); INSERT INTO t VALUES ('x', 2); CREATE CUBE c ON t; ALTER CUBE c ADD MEASURE most AS max(b), ADD MEASURE twice AS 'most * 2'",
    );
    await script(
      db,
      "ALTER TABLE t RENAME b TO n; ALTER TABLE t ADD COLUMN colour text DEFAULT 'red'; ALTER TABLE t RENAME TO u; ALTER TABLE u DROP COLUMN a",
    );
    expect(await pivotLines(db, 'SELECT {[n.SUM], twice} ON 0, [t].[colour].Members ON 1 FROM c', false)).toEqual([
      'red|2|4',
    ]);
    expect(await failure(db, 'ALTER CUBE c DROP MEASURE most')).toMatch(/^2BP01 measure "twice" depends/);
    expect(await failure(db, 'ALTER TABLE u DROP COLUMN n')).toMatch(/^2BP01 .* cube "c" depends/);
    expect(await failure(db, 'DROP TABLE u')).toMatch(/^2BP01 .* cube "c" depends/);
    await db.execute('ALTER CUBE c RENAME TO d');
    expect(await pivotLines(db, 'SELECT {twice} ON 0, [t].[colour].Members ON 1 FROM d', false)).toEqual(['red|4']);
    expect(await mdxFailure(db, 'SELECT FROM c')).toBe('42704 cube "c" does not exist');
    await db.execute('DROP TABLE u CASCADE');
    expect(await mdxFailure(db, 'SELECT FROM d')).toBe('42704 cube "d" does not exist');
  });

  test.each([
    ['CREATE CUBE "SHOP" ON sales', '42710'],
    ['CREATE CUBE c ON nowhere', '42P01'],
    ['CREATE CUBE c ON orders JOIN orders USING (id)', '42712'],
    ['CREATE CUBE c ON orders JOIN stores ON product = stores.store', '42883'],
    ['CREATE CUBE c ON orders JOIN stores ON id = units', '42P10'],
    ['CREATE CUBE c ON orders INNER JOIN stores USING (store)', '42601'],
    ['ALTER CUBE shop ADD HIERARCHY h (year(product))', '42804'],
    ['ALTER CUBE shop ADD HIERARCHY h (store)', '42702'],
    ['ALTER CUBE shop ADD HIERARCHY place (city)', '42710'],
    ['ALTER CUBE shop ADD MEASURE m AS sum(city)', '42804'],
    ['ALTER CUBE sales_cube ADD MEASURE m AS max(doc)', '42883'],
    ["ALTER CUBE shop ADD MEASURE m AS '[Measures].[none]'", '42703'],
    ["ALTER CUBE shop ADD MEASURE m AS '1 +'", '42601'],
    ['ALTER CUBE shop DROP MEASURE "units.SUM"', '42704'],
    ['DROP QUERY CUBE shop', '42809'],
    ["CREATE CUBE CLUSTER k OPTIONS (applications 'a')", '22023'],
    ["CREATE CUBE CLUSTER k OPTIONS (applications 'a', token 't', members 'colonnade://u:p@localhost')", '22023'],
  ])('%s is refused', async (sql, code) => expect((await failure(db, sql)).slice(0, 5)).toBe(code));

  test('can be on a view, a merge table, a partitioned table or a foreign one', async () => {
    const { port, password } = new URL(cluster.url);
    await script(
      db,
      `CREATE VIEW seen AS SELECT product, units FROM orders;
       CREATE TABLE low AS SELECT * FROM seen WHERE units < 9; CREATE TABLE high AS SELECT * FROM seen WHERE units >= 9;
       CREATE MERGE TABLE merged (product text, units int); ALTER TABLE merged ADD TABLE low; ALTER TABLE merged ADD TABLE high;
       CREATE TABLE parted (product text, units int) PARTITION BY LIST (product);
       CREATE TABLE nuts PARTITION OF parted FOR VALUES IN ('nut'); CREATE TABLE others PARTITION OF parted DEFAULT;
       INSERT INTO parted SELECT * FROM seen;
       CREATE SERVER self FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '${port}', dbname 'main');
       CREATE USER MAPPING FOR admin SERVER self OPTIONS (user 'admin', password '${decodeURIComponent(password)}');
       CREATE FOREIGN TABLE abroad (product text, units int) SERVER self OPTIONS (table_name 'seen')`,
    );
    const expected = await lines(
      db,
      "SELECT coalesce(product, 'Total'), sum(units), avg(units) FROM orders GROUP BY ROLLUP (product) ORDER BY product NULLS FIRST",
    );
    for (const table of ['seen', 'merged', 'parted', 'abroad']) {
      await db.cubes.create(table, { table, dimension: 'facts' });
      expect(
        await pivotLines(db, `SELECT {[units.SUM], [units.MEAN]} ON 0, [facts].[product].Members ON 1 FROM ${table}`),
      ).toEqual(expected);
    }
  });

  test('a fact without its dimension is under NULL, and a repeated key is an error', async () => {
    await script(
      db,
      "CREATE TABLE zones (name text, zone text); INSERT INTO zones VALUES ('North', 'cold'); CREATE TABLE moods (zone text PRIMARY KEY, mood text); INSERT INTO moods VALUES ('cold', 'calm')",
    );
    await db.cubes.create('zoned', {
      table: 'sales',
      joins: [
        { table: 'zones', on: { name: 'region' } },
        { table: 'moods', on: { zone: ['zones', 'zone'] } },
      ],
    });
    const mdx = 'SELECT [mood].Members ON ROWS FROM zoned';
    expect(await pivot(db, mdx)).toEqual([
      ['mood', 'contributors.COUNT'],
      ['Total', '4'],
      ['calm', '2'],
      [null, '2'],
    ]);
    await db.execute("INSERT INTO zones VALUES ('North', 'dark')");
    expect(await mdxFailure(db, mdx)).toMatch(/^21000 "zones" has several rows/);
    expect(await pivotLines(db, 'SELECT FROM zoned')).toEqual(['4']);
  });
});

describe('a result', () => {
  test('is Arrow, in which a measure keeps its type and all its digits', async () => {
    const table = await db.mdx(
      'SELECT {[amount.SUM], [contributors.COUNT], share, first} ON 0, {[sales].[region].[North]} ON 1 FROM sales_cube',
    );
    expect(table.schema.fields.map(({ metadata }) => metadata.get('colonnade.type'))).toEqual([
      'text',
      'numeric(38,0)',
      'bigint',
      'double precision',
      'timestamp with time zone',
    ]);
    expect(table.get(0)!.toArray().map(String)).toEqual([
      'North',
      '9007199254740994',
      '2',
      '0.125',
      `${Date.parse('2024-12-31T23:30Z')}`,
    ]);
  });

  test('has members of every type, which are the same in every time zone', async () => {
    const session = await db.session();
    await session.execute("SET TIME ZONE 'Asia/Tokyo'");
    expect(
      await pivotLines(
        session,
        'SELECT first ON 0, NON EMPTY [calendar].[2024].Children * [at].Members * [paid].[true] * [code].[a] ON 1 FROM sales_cube',
        false,
      ),
    ).toEqual(['2024|2024-12-31|2024-12-31 23:30:00|t|a|2025-01-01 08:30:00+09']);
    await session.close();
    expect(
      await pivotLines(
        db,
        'SELECT [rate.SUM] ON 0 FROM sales_cube WHERE ([region].[#null], [sales].[paid].[ALL].[AllMember])',
      ),
    ).toEqual(['2']);
  });

  test('refuses a member whose name has an offset from UTC', async () => {
    const at = (member: string) => pivotLines(db, `SELECT [rate.SUM] ON 0 FROM sales_cube WHERE ${member}`);
    expect(await at('[at].[2024-12-31 23:30+00]')).toEqual(['0.5']);
    for (const member of ['[at].[2025-01-01 00:30+01]', '[calendar].[2025].[2025-01-01 00:30+01]']) {
      await expect(at(member)).rejects.toMatchObject({
        code: '22007',
        hint: expect.stringContaining('2024-12-31 23:30:00'),
      });
    }
  });

  test("names members in any case, and takes a member's name as nothing but a name", async () => {
    expect(
      await pivotLines(
        db,
        byRegion('RATE.sum', '(SELECT {[Sales].[Region].[Region].[north], [region].&[South]} ON 0 FROM Sales_Cube)'),
      ),
    ).toEqual(['Total|2', 'North|0.5', 'South|1.5']);
    const notices: string[] = [];
    const table = await db.mdx("SELECT FROM sales_cube WHERE [region].[x' OR true --]]]", {
      onNotice: (notice) => notices.push(notice),
    });
    expect([table.numRows, notices]).toEqual([0, ["member [sales].[region].[x' OR true --]]] does not exist"]]);
  });

  test('has the same typed values as SQL', async () => {
    await script(
      db,
      `CREATE TABLE sizes (k text, whole bigint, part numeric(20,2));
       INSERT INTO sizes VALUES ('a', -1, -0.05), ('b', 4294967296, 42949672.96), ('c', -999999999999999, -99999999999.99),
         ('d', -9007199254740993, 90071992547409.93), ('é', NULL, 0);
       CREATE CUBE sizes ON sizes; ALTER CUBE sizes ADD MEASURE most AS max(whole)`,
    );
    const [mdx, sql] = await Promise.all([
      db.mdx('SELECT {most, [whole.SUM], [part.SUM]} ON 0, [k].Members ON 1 FROM sizes'),
      db.query('SELECT k, max(whole), sum(whole) AS whole, sum(part) FROM sizes GROUP BY k ORDER BY k'),
    ]);
    const cells = (table: typeof sql) => [...table].map((row) => row.toArray().map(String));
    expect(cells(mdx)).toEqual(cells(sql));
  });

  test('has one member for equal values, and compares times and intervals as such', async () => {
    await script(
      db,
      `CREATE TABLE trips (town text, took interval, drift float8, day date);
       INSERT INTO trips VALUES ('Évry', '1 day', '-0', '12000-01-01'), ('Βόλος', '24 hours', 0, '2020-01-01'),
         ('Oslo', '10 days', 1, '0044-03-15 BC'), ('Nice', '-1 mon 2 days 1 hour', 1, '0020-01-01'), ('Lima', '2 days', 1, NULL);
       CREATE CUBE trips ON trips;
       ALTER CUBE trips ADD HIERARCHY drift (drift), ADD MEASURE longest AS max(took), ADD MEASURE last AS max(day)`,
    );
    const rows = (set: string) => pivotLines(db, `SELECT ${set} ON 1 FROM trips`, false);
    const towns = async (set: string) => (await rows(set)).map((row) => row.split('|')[0]).join();
    expect(await rows('[took].Members')).toEqual(['-27 days -23:00:00|1', '1 day|2', '2 days|1', '10 days|1']);
    expect(await rows('{[took].[24 hours], [took].[-671 hours]}')).toEqual(['1 day|2', '-27 days -23:00:00|1']);
    expect(await rows('{[drift].[0], [drift].[-0]}')).toEqual(['0|2', '0|2']);
    expect(await rows('{[town].[éVRY], [town].[ΒΌΛΟΣ]}')).toEqual(['Évry|1', 'Βόλος|1']);
    expect(await towns('Order([town].Members, longest)')).toBe('Nice,Évry,Βόλος,Lima,Oslo');
    expect(await towns('Order([town].Members, IIf(1 = 1, last, NULL), BDESC)')).toBe('Évry,Βόλος,Nice,Oslo,Lima');
    expect(await towns('Filter([town].Members, longest >= "48 hours")')).toBe('Lima,Oslo');
  });

  test('can be sliced by thousands of tuples, of several depths', async () => {
    await script(
      db,
      `CREATE TABLE pairs AS SELECT nullif('k' || n % 2500, 'k7') AS k, nullif(n % 3, 0) AS m, n FROM generate_series(1, 9000) n;
       CREATE CUBE pairs ON pairs; ALTER CUBE pairs ADD HIERARCHY both_keys (k, m)`,
    );
    const some = 'Filter([both_keys].[m].Members, [n.SUM] > 7000 OR [n.SUM] < 3000)';
    expect(
      await pivotLines(db, `SELECT [n.SUM] ON 0 FROM pairs WHERE {${some}, [both_keys].[k1].[1], [both_keys].[k2000]}`),
    ).toEqual(
      await lines(
        db,
        "SELECT sum(n) FROM (SELECT k, sum(n) AS n FROM pairs GROUP BY k, m) WHERE n > 7000 OR n < 3000 OR k = 'k2000'",
      ),
    );
  });

  test('parent_value ignores the filters on its own hierarchy, and no others', async () => {
    expect(await pivotLines(db, byRegion('share'))).toEqual(['Total|', 'North|0.125', 'South|0.375', '|0.5']);
    expect(await pivotLines(db, byRegion('share', '(SELECT [region].[North] ON 0 FROM sales_cube)'))).toEqual([
      'Total|',
      'North|0.125',
    ]);
    expect(await pivotLines(db, 'SELECT share ON 0 FROM sales_cube WHERE ([region].[North], [paid].[t])')).toEqual([
      '0.25',
    ]);
  });

  test('comes from colonnade mdx as a pivot table', async () => {
    const mdx =
      'SELECT [calendar].[year].Members * [rate.SUM] ON 0, NON EMPTY [region].Members * [paid].Members ON 1 FROM sales_cube WHERE [code].[a]';
    const run = (...flags: string[]) => succeed(['mdx', '--url', cluster.url, ...flags], { input: mdx });
    const heading = 'region,paid,2024 / rate.SUM,2025 / rate.SUM,#null / rate.SUM\n';
    expect(await run('--format', 'csv')).toBe(`${heading}North,t,0.5,,\nSouth,t,,,1.5\n`);
    expect(await run('--format', 'csv', '--totals')).toContain(
      `${heading}Total,Total,0.5,,1.5\nTotal,t,0.5,,1.5\nNorth,Total,0.5,,\n`,
    );
    expect((await run('--explain', '--totals', '-c', byRegion('share'))).match(/Pass \d|Scan sales/g)).toEqual([
      'Pass 1',
      'Scan sales',
    ]);
    const { status, stderr } = await colonnade([
      'mdx',
      '--url',
      cluster.url,
      '-c',
      'SELECT\n Tail([region].Members) ON 0 FROM sales_cube',
    ]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/Tail is not supported.*\nLINE 2: {2}Tail.*\n {9}\^/)]);
  });
});

describe('an upsert', () => {
  const stock = () => lines(db, 'SELECT * FROM stock ORDER BY 1, 2');
  beforeAll(() =>
    script(
      db,
      'CREATE TABLE stock (shop text, item int, units int DEFAULT 0 CHECK (units >= 0), PRIMARY KEY (shop, item)); CREATE CUBE stock ON stock',
    ),
  );

  test('replaces rows by key, and of two the later', async () => {
    await db.insert('stock', [
      { shop: 'a', item: 1, units: 1 },
      { shop: 'a', item: 2, units: 2 },
      { shop: 'b', item: 1, units: 3 },
    ]);
    await db.upsert('stock', [
      { shop: 'a', item: 1 },
      { shop: 'b', item: 2 },
    ]);
    expect(await stock()).toEqual(['a|1|0', 'a|2|2', 'b|1|3', 'b|2|0']);
    const file = join(cluster.dir, 'stock.csv');
    writeFileSync(file, `shop,item,units\n${Array.from({ length: 3000 }, (_, n) => `a,${n % 1500},${n}\n`).join('')}`);
    await succeed(['load', 'stock', file, '--upsert', '--url', cluster.url]);
    expect(await lines(db, 'SELECT count(*), count(*) FILTER (WHERE units = item + 1500) FROM stock')).toEqual([
      '1502|1500',
    ]);
    await expect(
      db.upsert('stock', [
        { shop: 'b', item: 1, units: 7 },
        { shop: 'c', item: 1, units: -1 },
      ]),
    ).rejects.toMatchObject({ code: '23514' });
    expect((await stock()).slice(-2)).toEqual(['b|1|3', 'b|2|0']);
    await expect(db.upsert('zones', [{ name: 'x' }])).rejects.toMatchObject({ code: '42P10' });
  });

  test('may race others for the same keys, in any partition', async () => {
    await script(
      db,
      'CREATE TABLE raced (k int PRIMARY KEY, v int) PARTITION BY RANGE (k); CREATE TABLE raced_1 PARTITION OF raced FOR VALUES FROM (0) TO (2); CREATE TABLE raced_2 PARTITION OF raced DEFAULT',
    );
    await Promise.all(
      [1, 2, 3, 4].map((v) =>
        db.upsert('raced', [
          { k: 1, v },
          { k: 2, v },
        ]),
      ),
    );
    expect(await lines(db, 'SELECT count(*), count(DISTINCT v) FROM raced')).toEqual(['2|1']);
  });

  test('is published as updates of the rows that were there, and inserts of the others', async () => {
    await db.admin.createDatabase('follower');
    const follower = await connect({ url: cluster.url, database: 'follower' });
    const table = 'CREATE TABLE sent (k int PRIMARY KEY, v int)';
    await script(
      db,
      `${table}; INSERT INTO sent VALUES (1, 0); CREATE PUBLICATION p FOR TABLE sent WITH (publish = 'insert')`,
    );
    await script(follower, `${table}; CREATE SUBSCRIPTION s CONNECTION '${postgresUrl(cluster.url)}' PUBLICATION p`);
    await eventually(async () => expect(await lines(follower, 'TABLE sent')).toEqual(['1|0']));
    await db.upsert(
      'sent',
      [1, 2].map((k) => ({ k, v: 5 })),
    );
    expect(await lines(db, 'TABLE sent ORDER BY k')).toEqual(['1|5', '2|5']);
    await eventually(async () => expect(await lines(follower, 'TABLE sent ORDER BY k')).toEqual(['1|0', '2|5']));
    await follower.close();
  });

  test('moves update.TIMESTAMP only where it writes, and compaction nowhere', async () => {
    const stamps = async () => [
      ...(await db.mdx('SELECT [update.TIMESTAMP] ON 0, [shop].Members ON 1 FROM stock', { totals: true })).getChildAt(
        1,
      )!,
    ];
    const [, a] = await stamps();
    const before = Date.now();
    for (let item = 0; item < 24; item++) await db.upsert('stock', [{ shop: 'b', item }]);
    const after = await stamps();
    expect(after).toEqual([after[2], a, expect.toSatisfy((at) => at >= before && at <= Date.now())]);
    await eventually(async () =>
      expect(Number(await lines(db, "SELECT count(*) FROM sys.segments WHERE table_name = 'stock'"))).toBeLessThan(20),
    );
    expect(await stamps()).toEqual(after);
  });

  test('gives no update.TIMESTAMP that it has forgotten', async () => {
    await script(
      db,
      "CREATE TABLE ticks (shop text) WITH (shard = 1); INSERT INTO ticks VALUES ('old'); CREATE CUBE ticks ON ticks",
    );
    await script(db, "INSERT INTO ticks VALUES ('new'); ALTER TABLE ticks SET (shard = 2)");
    const before = Date.now();
    await db.execute("INSERT INTO ticks VALUES ('new')");
    const at = (shop: string) => db.mdx(`SELECT [update.TIMESTAMP] ON 0 FROM ticks WHERE [shop].[${shop}]`);
    await expect(at('old')).rejects.toMatchObject({ code: '55000' });
    expect((await at('new')).getChildAt(0)!.get(0)).toBeGreaterThanOrEqual(before);
  });
});

test('a transaction cannot wait for what it has not committed', async () => {
  const waiting = db.transaction((tx) => script(tx, 'CREATE CUBE unseen ON orders; WAIT FOR CUBE unseen'));
  await expect(waiting).rejects.toMatchObject({ code: '25001' });
});

test("a cube needs its tables' privileges", async () => {
  await script(
    db,
    "CREATE USER clerk PASSWORD 'clerk-pw'; GRANT SELECT, INSERT ON orders TO clerk; GRANT CREATE ON SCHEMA public TO clerk",
  );
  const clerk = await connect({ url: cluster.url, user: 'clerk', password: 'clerk-pw' });
  const seen = () => lines(clerk, 'SELECT name FROM sys.cubes UNION SELECT cube FROM sys.cube_measures');
  expect(await mdxFailure(clerk, 'SELECT FROM shop')).toBe('42501 permission denied for table stores');
  expect(await seen()).toEqual([]);
  await db.execute('GRANT SELECT ON stores TO clerk');
  expect([await pivotLines(clerk, 'SELECT FROM shop'), await seen()]).toEqual([['92'], ['shop']]);
  await script(
    db,
    "CREATE CUBE CLUSTER k OPTIONS (applications 'shared', token 'a-token'); CREATE QUERY CUBE whole IN CLUSTER k",
  );
  await clerk.execute('CREATE TABLE own (a text)');
  for (const sql of [
    'DROP CUBE shop',
    'ALTER CUBE shop DROP MEASURE dearest',
    'CREATE CUBE c ON orders',
    'CREATE CUBE c ON own JOIN sales ON a = region',
    'CREATE CUBE shared ON own',
    'DROP CUBE CLUSTER k',
    'GRANT SELECT ON CUBE whole TO clerk',
    'WAIT FOR CUBE whole',
  ])
    expect(await failure(clerk, sql)).toMatch(/^42501/);
  await expect(clerk.upsert('orders', [{ id: 1 }])).rejects.toMatchObject({ code: '42501' });
  expect(await mdxFailure(clerk, 'SELECT FROM whole')).toMatch(/^42501/);
  await db.execute('GRANT SELECT ON CUBE whole TO clerk');
  expect(await pivotLines(clerk, 'SELECT FROM whole')).toEqual([]);
  await clerk.close();
});
