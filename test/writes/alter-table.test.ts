import type { Database } from '@colonnade/client';
import { expect, test } from 'vitest';
import { flushed } from '../support/nodes.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { failure, lines, script } from '../support/sql.ts';

let db: Database;
const segmentsOf = (table: string, columns = 'id') =>
  lines(db, `SELECT DISTINCT ${columns} FROM sys.segments WHERE table_name = '${table}' ORDER BY 1`);

shareCluster({ nodes: 2 }, (shared) => {
  ({ db } = shared);
});

test('columns are added, renamed and dropped with no rewrite, and a new column never shows an old one', async () => {
  await script(
    db,
    "CREATE TABLE shape (id int PRIMARY KEY, a text CHECK (a <> ''), b int); INSERT INTO shape VALUES (1, 'x', 5)",
  );
  await flushed(db);
  const before = await segmentsOf('shape');
  await script(
    db,
    "ALTER TABLE shape DROP b, ADD b int, ADD c char(3) NOT NULL DEFAULT 'ab'; ALTER TABLE shape RENAME a TO title; ALTER TABLE shape ALTER c SET DEFAULT 'cd'",
  );
  expect(await segmentsOf('shape')).toEqual(before);
  await db.execute("INSERT INTO shape (id, title) VALUES (2, 'y')");
  expect(await lines(db, 'SELECT id, title, b, c FROM shape ORDER BY id')).toEqual(['1|x||ab ', '2|y||cd ']);
  expect(await failure(db, "UPDATE shape SET title = ''")).toMatch(/^23514 .*"shape_a_check"/);
  expect(await failure(db, 'ALTER TABLE shape DROP id')).toMatch(/^2BP01 .*sharded by it/);
});

test('a type is widened with no rewrite, and any other change rewrites', async () => {
  await script(
    db,
    `CREATE TABLE widened (id int PRIMARY KEY, s varchar(3), n numeric(4, 2), at timestamp(0));
     INSERT INTO widened VALUES (1, 'abc', 12.34, '2020-01-01')`,
  );
  await flushed(db);
  const before = await segmentsOf('widened');
  await db.execute(
    'ALTER TABLE widened ALTER s TYPE text USING s::text, ALTER n TYPE numeric(12, 2), ALTER at TYPE timestamp',
  );
  expect(await segmentsOf('widened')).toEqual(before);
  await db.execute('ALTER TABLE widened ALTER id TYPE bigint');
  expect(await segmentsOf('widened')).not.toEqual(before);
  expect(await lines(db, 'SELECT s, n FROM widened WHERE id = 1')).toEqual(['abc|12.34']);
});

test('of a change of type and a write beside it, the one that commits second fails', async () => {
  await script(db, "CREATE TABLE retyped (id int, v text); INSERT INTO retyped VALUES (1, '10')");
  const session = await db.session();
  await script(session, "BEGIN; INSERT INTO retyped VALUES (2, 'no number')");
  await db.execute('ALTER TABLE retyped ALTER v TYPE int USING v::int');
  expect(await failure(session, 'COMMIT')).toMatch(/^40001/);
  await script(session, 'BEGIN; ALTER TABLE retyped ALTER v TYPE date USING NULL');
  await db.execute('INSERT INTO retyped VALUES (3, 30)');
  expect(await failure(session, 'COMMIT')).toMatch(/^40001/);
  await session.close();
  expect(await lines(db, 'TABLE retyped ORDER BY id')).toEqual(['1|10', '3|30']);
});

test.each([
  ['(lower(v)) WHERE id > 0', "(1, 'Ann')", "(2, 'ANN')"],
  ['(v) NULLS NOT DISTINCT', '(1, NULL)', '(2, NULL)'],
])('a unique index on %s holds between transactions', async (key, first, second) => {
  await script(
    db,
    `DROP TABLE IF EXISTS rivals; CREATE TABLE rivals (id int PRIMARY KEY, v text); CREATE UNIQUE INDEX ON rivals ${key}`,
  );
  const session = await db.session();
  await script(session, `BEGIN; INSERT INTO rivals VALUES ${first}`);
  await db.execute(`INSERT INTO rivals VALUES ${second}`);
  expect(await failure(session, 'COMMIT')).toMatch(/^23505/);
  await session.close();
});

test('a view keeps its columns whatever is done to its tables, and holds on to those that it reads', async () => {
  await script(
    db,
    `CREATE TABLE base (a int, b int, c int) WITH (shard = 1); INSERT INTO base VALUES (1, 2, 3);
     CREATE VIEW some_columns AS SELECT z FROM base x (x, y, z) WHERE x > 0;
     ALTER TABLE base DROP b; ALTER TABLE base RENAME a TO z;
     CREATE VIEW all_columns AS TABLE base; CREATE VIEW above AS SELECT * FROM some_columns, all_columns x (p, q);
     ALTER TABLE base ADD d int DEFAULT 4; ALTER TABLE base RENAME TO moved;
     CREATE OR REPLACE VIEW some_columns AS SELECT c AS z, d FROM moved`,
  );
  expect(await lines(db, 'TABLE above')).toEqual(['3|1|3']);
  expect(await failure(db, 'ALTER TABLE moved DROP z')).toMatch(/^2BP01 .*view "all_columns"/);
  await db.execute('ALTER TABLE moved DROP z CASCADE');
  expect(await lines(db, 'TABLE some_columns')).toEqual(['3|4']);
  expect(await failure(db, 'TABLE above')).toMatch(/^42P01/);
});

test("a table's placement changes with its rows", async () => {
  await script(
    db,
    'CREATE TABLE placed (id int PRIMARY KEY, k int) WITH (shard = 1); INSERT INTO placed SELECT n, n % 10 FROM generate_series(1, 100) n; DELETE FROM placed WHERE id = 3',
  );
  for (const [placement, shards] of [
    ["shard_key = 'k'", ['1', '2']],
    ['shard = all', ['']],
    ['shard = 2', ['2']],
  ] as const) {
    await db.execute(`ALTER TABLE placed SET (${placement})`);
    expect(await segmentsOf('placed', 'shard')).toEqual(shards);
    expect(await lines(db, 'SELECT count(*), sum(id) FROM placed WHERE k = 3')).toEqual(['9|477']);
    expect(await failure(db, 'INSERT INTO placed VALUES (4, 5)')).toMatch(/^23505/);
  }
});

test('an update moves a row to its new shard, and to its new partition', async () => {
  await script(
    db,
    `CREATE MERGE TABLE parts (n int, tag text) PARTITION BY RANGE ON (n);
     CREATE TABLE lower_part (tag text, n int PRIMARY KEY); CREATE TABLE upper_part (n int, tag text) WITH (shard_key = 'n');
     ALTER TABLE parts ADD TABLE lower_part AS PARTITION FROM 0 TO 10; ALTER TABLE parts ADD TABLE upper_part AS PARTITION FROM 10 TO 20;
     INSERT INTO parts SELECT n, 't' || n FROM generate_series(1, 12) n; UPDATE parts SET n = n + 7; DELETE FROM parts WHERE n IN (9, 19)`,
  );
  expect(await lines(db, 'TABLE lower_part')).toEqual(['t1|8']);
  for (let n = 10; n < 19; n++)
    expect(await lines(db, `SELECT tag FROM upper_part WHERE n = ${n}`)).toEqual([`t${n - 7}`]);
  expect(await failure(db, 'UPDATE parts SET n = n + 2')).toMatch(/^23514/);
  expect(await failure(db, 'ALTER TABLE upper_part ADD x int')).toMatch(/^2BP01/);
  await db.execute('TRUNCATE parts');
  expect(await lines(db, 'TABLE parts')).toEqual([]);
});

test('a new constraint is checked against the rows, also those that commit first', async () => {
  await script(db, 'CREATE TABLE ruled (a int, b int); INSERT INTO ruled VALUES (1, 1), (1, NULL)');
  const changes = ['ADD UNIQUE (a)', 'ALTER b SET NOT NULL', 'ADD CHECK (a > 1)', 'ADD PRIMARY KEY (b)'];
  const codes = await Promise.all(
    changes.map(async (change) => (await failure(db, `ALTER TABLE ruled ${change}`)).slice(0, 5)),
  );
  expect(codes).toEqual(['23505', '23502', '23514', '23502']);
  const session = await db.session();
  await script(session, 'BEGIN; CREATE UNIQUE INDEX ON ruled (b)');
  await db.execute('INSERT INTO ruled VALUES (2, 1)');
  expect(await failure(session, 'COMMIT')).toMatch(/^40001/);
  await db.execute('CREATE TABLE child (a int REFERENCES ruled (a) NOT ENFORCED)');
});
