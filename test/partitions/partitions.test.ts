import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '@colonnade/client';
import { beforeAll, describe, expect, test } from 'vitest';
import { type Cluster, succeed } from '../support/cluster.ts';
import { eventually } from '../support/nodes.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { failure, lines, rowsMoved, script } from '../support/sql.ts';
import { walk } from '../support/walk.ts';

let cluster: Cluster;
let db: Database;

shareCluster({}, (shared) => {
  ({ cluster, db } = shared);
});

async function pruned(sql: string, parameters: unknown[] = []): Promise<string[]> {
  const plan = await db.query(`EXPLAIN (FORMAT JSON) ${sql}`, parameters as never);
  return JSON.parse(plan.getChildAt(0)!.get(0)).prunedMembers.sort();
}

const boundsOf = (table: string) =>
  lines(
    db,
    `SELECT relname, relpartbound FROM pg_class WHERE oid IN (SELECT relid FROM pg_partition_tree('${table}') WHERE isleaf) ORDER BY 1`,
  );

test('docs/reference/partitions.md does what it says', () =>
  walk('docs/reference/partitions.md', (sql) => succeed(['sql', '--url', cluster.url, '-c', sql])));

describe('pruning', () => {
  beforeAll(() =>
    script(
      db,
      `CREATE TABLE visit (at timestamp, day date, site int) PARTITION BY RANGE (at) WITH (shard_key = 'site');
      CREATE TABLE visit_old PARTITION OF visit FOR VALUES FROM (MINVALUE) TO (now() - interval '3 years');
      CREATE TABLE visit_new PARTITION OF visit FOR VALUES FROM (now() - interval '2 years') TO (MAXVALUE) PARTITION BY RANGE (day);
      CREATE TABLE visit_past PARTITION OF visit_new FOR VALUES FROM (MINVALUE) TO (current_date - 100);
      CREATE TABLE visit_recent PARTITION OF visit_new DEFAULT;
      CREATE TABLE visit_rest PARTITION OF visit DEFAULT`,
    ),
  );

  test.for<[string, string]>([
    ['at > now()', 'old rest'],
    ["at > now() - interval '1 day'", 'old rest'],
    ["at >= date_trunc('month', now()) AND day > now() - interval '1 week'", 'old past rest'],
    ["at > (now() AT TIME ZONE 'Asia/Tokyo') AND day < current_date - 200", 'old recent rest'],
    ["at < now() - interval '4 years' OR at IS NULL", 'past recent'],
    ['day IS NULL', 'past'],
    ['site = 1', ''],
  ])('by %s', async ([filter, names]) => {
    const expected = names
      .split(' ')
      .filter(Boolean)
      .map((name) => `visit_${name}`);
    expect(await pruned(`SELECT * FROM visit WHERE ${filter}`)).toEqual(expected);
  });

  test('by a parameter, and in a write', async () => {
    expect(await pruned('SELECT * FROM visit WHERE at = $1', ['1990-01-01'])).toEqual([
      'visit_past',
      'visit_recent',
      'visit_rest',
    ]);
    expect(await pruned('DELETE FROM visit WHERE at > now()')).toEqual(['visit_old', 'visit_rest']);
  });

  test('partitions are placed as their parent is, so a join on its key moves no rows', async () => {
    await script(
      db,
      `CREATE TABLE site (site int PRIMARY KEY); INSERT INTO site SELECT generate_series(1, 3000);
      ALTER TABLE visit DETACH PARTITION visit_old; ALTER TABLE visit_old SET (shard = 1);
      INSERT INTO visit_old SELECT '1990-01-01', NULL, site FROM site;
      ALTER TABLE visit ATTACH PARTITION visit_old FOR VALUES FROM (MINVALUE) TO ('2000-01-01');
      INSERT INTO visit SELECT now(), current_date - site, site FROM site`,
    );
    const join = 'SELECT count(*) FROM visit JOIN site USING (site)';
    expect(await lines(db, join)).toEqual(['6000']);
    expect(await rowsMoved(db, join)).toBe(2);
  });
});

describe('partition_interval', () => {
  test('makes the partitions that rows need, around those that there are', async () => {
    await script(
      db,
      `CREATE TABLE week (day date PRIMARY KEY, n serial) PARTITION BY RANGE (day) WITH (partition_interval = '1 week');
      CREATE TABLE week_odd PARTITION OF week FOR VALUES FROM ('2021-03-03') TO ('2021-03-05');
      INSERT INTO week VALUES ('2021-03-01'), ('2021-03-04'), ('2021-03-07'), ('1999-12-31')`,
    );
    const bounds = await boundsOf('week');
    expect(bounds.slice(0, 4)).toEqual([
      "week_odd|FOR VALUES FROM ('2021-03-03') TO ('2021-03-05')",
      "week_p19991227|FOR VALUES FROM ('1999-12-27') TO ('2000-01-03')",
      "week_p20210301|FOR VALUES FROM ('2021-03-01') TO ('2021-03-03')",
      "week_p20210305|FOR VALUES FROM ('2021-03-05') TO ('2021-03-08')",
    ]);
    expect(bounds.length).toBeGreaterThanOrEqual(6);
    expect(await failure(db, "INSERT INTO week_p19991227 VALUES ('1999-12-31')")).toMatch(/^23505/);
    expect(await failure(db, "INSERT INTO week VALUES ('infinity')")).toMatch(/^23514/);
    expect(await failure(db, "INSERT INTO week SELECT date '1900-01-01' + 7 * generate_series(1, 2001)")).toMatch(
      /^54000/,
    );
  });

  test('loads that need the same partitions all commit', async () => {
    await db.execute(
      "CREATE TABLE quarter (at timestamptz, n int) PARTITION BY RANGE (at) WITH (partition_interval = '3 months')",
    );
    const rows = (n: number) =>
      Array.from({ length: 300 }, (_, day) => ({ at: new Date(Date.UTC(2001, n, day + 1)), n }));
    await Promise.all([0, 1, 2, 3].map((n) => db.insert('quarter', rows(n))));
    expect(await lines(db, 'SELECT count(*) FROM quarter')).toEqual(['1200']);
    expect(await lines(db, 'SELECT count(*) FROM quarter_p20010101')).toEqual([`${90 + 59 + 31}`]);
  });

  test('the leader makes the next one as time passes', async () => {
    await db.execute(
      "CREATE TABLE tick (at timestamptz) PARTITION BY RANGE (at) WITH (partition_interval = '1 second')",
    );
    await eventually(async () => expect((await boundsOf('tick')).length).toBeGreaterThan(2));
    await db.execute('DROP TABLE tick');
  });

  test.for([
    "(n int) PARTITION BY RANGE (n) WITH (partition_interval = '1 day')",
    "(day date) WITH (retention = '1 day')",
    "(day date) PARTITION BY RANGE (day) WITH (partition_interval = '12 hours')",
    "(day date) PARTITION BY RANGE (day) WITH (partition_interval = '1 month 1 day')",
    "(day date) PARTITION BY RANGE (day) WITH (retention = '-1 day')",
    '(day date) PARTITION BY RANGE (day) WITH (retention = 13)',
  ])('refuses %s', async (definition) => {
    expect(await failure(db, `CREATE TABLE wrong ${definition}`)).toMatch(/^22023/);
  });
});

test('retention drops whole partitions, rewrites nothing and frees the disk', async () => {
  await script(
    db,
    `ALTER DATABASE main SET history = 0;
    CREATE TABLE kept (at timestamp, noise text) PARTITION BY RANGE (at) WITH (partition_interval = '1 year', shard = 1);
    INSERT INTO kept SELECT at, md5(n::text) FROM unnest(ARRAY['2001-05-05', '2002-05-05', localtimestamp]) at, generate_series(1, 5000) n;
    CREATE VIEW needed AS SELECT * FROM kept_p20020101`,
  );
  const segments = () =>
    lines(
      db,
      "SELECT s.id FROM sys.segments s JOIN sys.tables t ON t.id = s.table_id WHERE t.name LIKE 'kept_p%' ORDER BY t.name",
    );
  const [oldest, ...others] = await segments();
  const onDisk = () =>
    cluster.nodes.some(
      ({ dir }) =>
        existsSync(join(dir, 'segments')) &&
        readdirSync(join(dir, 'segments'), { recursive: true }).some((name) => name.includes(oldest!)),
    );
  expect(onDisk()).toBe(true);
  await db.execute("ALTER TABLE kept SET (retention = '13 months')");
  await eventually(() => expect(onDisk()).toBe(false));
  expect(await segments()).toEqual(others);
  await db.execute('DROP VIEW needed');
  await eventually(async () => expect(await lines(db, 'SELECT count(*) FROM kept')).toEqual(['5000']));
});

test('retention leaves a partition that a function or a policy reads, but not for its own policy', async () => {
  await script(
    db,
    `CREATE TABLE aged (day date) PARTITION BY RANGE (day) WITH (partition_interval = '1 year');
    INSERT INTO aged VALUES ('2001-05-05'), ('2002-05-05'), ('2003-05-05');
    CREATE FUNCTION firsts() RETURNS bigint RETURN (SELECT count(*) FROM aged_p20010101);
    CREATE POLICY reading ON aged USING (EXISTS (SELECT FROM aged_p20020101));
    CREATE POLICY own ON aged_p20030101 USING (day > '2000-01-01');
    ALTER TABLE aged SET (retention = '1 month')`,
  );
  await eventually(async () => expect(await lines(db, 'SELECT count(*), firsts() FROM aged')).toEqual(['2|1']));
  await script(db, 'DROP FUNCTION firsts; DROP TABLE aged CASCADE');
});

test('a clone makes partitions of its own, and is written in one statement with its source', async () => {
  await script(
    db,
    `CREATE TABLE first (day date, n int) PARTITION BY RANGE (day) WITH (partition_interval = '1 year');
    INSERT INTO first VALUES ('2001-05-05', 1), ('2001-06-06', 2);
    CREATE TABLE second CLONE first;
    INSERT INTO second VALUES ('2005-05-05', 5);
    WITH gone AS (DELETE FROM first WHERE n = 1 RETURNING n) UPDATE second SET n = 10 WHERE n IN (TABLE gone);
    WITH gone AS (DELETE FROM first RETURNING n) MERGE INTO second USING gone ON gone.n = second.n WHEN MATCHED THEN DELETE`,
  );
  expect(await lines(db, 'SELECT n FROM second ORDER BY n')).toEqual(['5', '10']);
});

test('no row comes into a partition that retention would drop', async () => {
  await script(
    db,
    `CREATE TABLE recent (day date) PARTITION BY RANGE (day) WITH (partition_interval = '1 year');
    INSERT INTO recent VALUES ('2001-05-05'), (current_date);
    CREATE VIEW holding AS SELECT * FROM recent_p20010101;
    ALTER TABLE recent SET (retention = '1 month');
    CREATE TABLE archived AS SELECT date '1990-05-05' AS day`,
  );
  for (const statement of [
    "INSERT INTO recent VALUES (current_date), ('2005-05-05')",
    "INSERT INTO recent VALUES ('2001-06-06')",
    "INSERT INTO recent_p20010101 VALUES ('2001-06-06')",
    "UPDATE recent SET day = '2005-05-05' WHERE day > '2002-01-01'",
    "ALTER TABLE recent ATTACH PARTITION archived FOR VALUES FROM ('1990-01-01') TO ('1991-01-01')",
  ])
    expect(await failure(db, statement)).toMatch(/^23514 partition ".*" is older than the 1 mon that "recent" keeps/);
  expect(await lines(db, 'SELECT count(*) FROM recent')).toEqual(['2']);
});

describe('of two transactions, the second to commit loses', () => {
  let count = 0;
  const TEN = 'FOR VALUES FROM (10) TO (20)';

  test.for<[string, string, string]>([
    [
      'an insert into a table, and its ATTACH',
      'INSERT INTO spare VALUES (99)',
      `ALTER TABLE t ATTACH PARTITION spare ${TEN}`,
    ],
    [
      'a row for the default, and a partition for it',
      'INSERT INTO t VALUES (15)',
      `CREATE TABLE ten PARTITION OF t ${TEN}`,
    ],
    [
      'a row that moves to the default, and a partition for it',
      'UPDATE t SET n = 15',
      `ALTER TABLE t ATTACH PARTITION spare ${TEN}`,
    ],
    [
      'two partitions that overlap',
      `CREATE TABLE ten PARTITION OF t ${TEN}`,
      `ALTER TABLE t ATTACH PARTITION spare ${TEN}`,
    ],
    ['a new column, and a new partition', 'ALTER TABLE t ADD m int', `CREATE TABLE ten PARTITION OF t ${TEN}`],
    ['a new key, and a repeat of it', 'CREATE UNIQUE INDEX ON t (n)', 'INSERT INTO t VALUES (1)'],
  ])('%s', async ([, a, b]) => {
    expect([await secondOf(a, b), await secondOf(b, a)]).toEqual(['40001', '40001']);
  });

  test('a new partition, and then a TRUNCATE', async () => {
    expect(await secondOf(`CREATE TABLE ten PARTITION OF t ${TEN}`, 'TRUNCATE t')).toBe('40001');
  });

  test('a DETACH, and then an insert through the parent', async () => {
    expect(await secondOf('ALTER TABLE t DETACH PARTITION low', 'INSERT INTO t VALUES (2)')).toBe('40001');
  });

  async function secondOf(first: string, second: string) {
    const [one, other] = [await db.session(), await db.session()];
    await script(
      one,
      `CREATE SCHEMA race_${++count}; SET SCHEMA race_${count};
      CREATE TABLE t (n int) PARTITION BY RANGE (n); CREATE TABLE spare (n int);
      CREATE TABLE low PARTITION OF t FOR VALUES FROM (0) TO (10); CREATE TABLE rest PARTITION OF t DEFAULT;
      INSERT INTO t VALUES (1)`,
    );
    await script(other, `SET SCHEMA race_${count}; BEGIN; ${second}`);
    await one.execute(first);
    const outcome = await failure(other, 'COMMIT');
    await Promise.all([one.close(), other.close()]);
    return outcome.slice(0, 5);
  }
});

test('partitions are added beside a default one that is written without a pause', async () => {
  await script(db, 'CREATE TABLE busy (n int) PARTITION BY LIST (n); CREATE TABLE busy_rest PARTITION OF busy DEFAULT');
  let [acknowledged, writing] = [0, true];
  const write = async () => {
    for (; writing; acknowledged++) await db.execute('INSERT INTO busy_rest VALUES (0)');
  };
  const writers = Promise.all([write(), write(), write(), write()]);
  await eventually(() => expect(acknowledged).toBeGreaterThan(10));
  for (const n of [1, 2, 3]) await db.execute(`CREATE TABLE busy_${n} PARTITION OF busy FOR VALUES IN (${n})`);
  writing = false;
  await writers;
  expect(await lines(db, 'SELECT count(*) FROM busy')).toEqual([`${acknowledged}`]);
});
