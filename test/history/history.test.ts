import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Database, type Queryable } from '@colonnade/client';
import { expect, onTestFinished, test } from 'vitest';
import { type Cluster, colonnade, succeed, temporaryDirectory } from '../support/cluster.ts';
import { eventually, flushed, kill } from '../support/nodes.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { failure, lines, script } from '../support/sql.ts';

let cluster: Cluster;
let db: Database;

shareCluster({ nodes: 2, copies: 2, spares: 1 }, (shared) => {
  ({ cluster, db } = shared);
});

const lastCommit = async (on: Queryable = db) => (await lines(on, 'SELECT max(committed_at) FROM sys.history'))[0]!;
const asOf = (table: string, moment: string) => `${table} FOR SYSTEM_TIME AS OF '${moment}'`;
const digest = (from: string, on: Queryable = db) =>
  lines(on, `SELECT count(*), md5(string_agg(t::text, ',' ORDER BY t::text)) FROM ${from} t`);
const compacted = (table: string) =>
  eventually(async () =>
    expect(
      await lines(
        db,
        `SELECT sum(deleted), count(*) FILTER (WHERE holders = '') FROM sys.segments WHERE table_name = '${table}'`,
      ),
    ).toEqual(['0|0']),
  );
const run = (...args: string[]) => succeed([...args, '--url', cluster.url]);

async function enter(database: string, user?: string) {
  const other = await connect({ url: cluster.url, database, ...(user && { user, password: 'secret' }) });
  onTestFinished(() => other.close());
  return other;
}

/** Each moment, with what the table held then. */
const moments: [string, string[]][] = [];
const checkMoments = async () => {
  for (const [moment, held] of moments) expect(await digest(asOf('sales', moment)), moment).toEqual(held);
};

test('each moment has the rows and the columns that the table had then', async () => {
  const steps = [
    "CREATE TABLE sales (id serial PRIMARY KEY, n int, note text) WITH (shard_key = 'id')",
    "INSERT INTO sales (n, note) SELECT g, 'note ' || g FROM generate_series(1, 20000) g",
    "INSERT INTO sales (n, note) VALUES (-1, 'small')",
    'UPDATE sales SET n = -2 WHERE n = -1',
    'ALTER TABLE sales DROP COLUMN note',
    'DELETE FROM sales WHERE id % 3 = 0',
    "ALTER TABLE sales ADD COLUMN tag text DEFAULT 'old'",
    'UPDATE sales SET n = n + 1 WHERE id % 2 = 0',
    'compact',
    'ALTER TABLE sales ALTER n TYPE numeric USING n / 2.0',
    "INSERT INTO sales (n, tag) VALUES (1, 'tail'), (2, 'tail'), (3, 'tail')",
    'DELETE FROM sales WHERE id = 20003',
    'TRUNCATE sales',
    'INSERT INTO sales (n) SELECT generate_series(1, 5000)',
    'DELETE FROM sales',
    'INSERT INTO sales (n) SELECT generate_series(1, 5000)',
    'DELETE FROM sales WHERE n > 3000',
    'compact',
  ];
  for (const step of steps) {
    await (step === 'compact' ? compacted('sales') : db.execute(step));
    moments.push([await lastCommit(), await digest('sales')]);
    if (step === 'compact' || step.startsWith('TRUNCATE')) await checkMoments();
  }
  const [loaded] = moments[1]!;
  expect(await lines(db, `SELECT note FROM ${asOf('public.sales', loaded)} WHERE id = 9`)).toEqual(['note 9']);
  const both = `SELECT count(*) FROM sales FOR SYSTEM_TIME AS OF timestamptz '${loaded}' + interval '0' day old JOIN sales USING (n)`;
  expect(await lines(db, both)).toEqual(['3000']);
  const counted = await db.query('SELECT count(*)::int AS n FROM sales FOR SYSTEM_TIME AS OF $1', [loaded]);
  expect(counted.get(0)?.n).toBe(20000);
  expect(await digest('sales FOR SYSTEM_TIME AS OF now()')).toEqual(await digest('sales'));
});

test('what cannot be answered exactly is an error', async () => {
  const now = 'FOR SYSTEM_TIME AS OF now()';
  await script(db, 'CREATE VIEW shown AS SELECT id, relname FROM sales, pg_class; CREATE TABLE late (n int)');
  const cases = {
    [`SELECT FROM sales ${now} - interval '2 days'`]: '72000',
    [`SELECT FROM sales ${now} + interval '1 hour'`]: '22023',
    [`SELECT FROM ${asOf('late', moments[0]![0])}`]: '42P01',
    'SELECT FROM sales FOR SYSTEM_TIME AS OF NULL': '22004',
    'SELECT FROM sales FOR SYSTEM_TIME AS OF 1': '42804',
    'SELECT FROM sales FOR SYSTEM_TIME AS OF (SELECT now())': '0A000',
    [`SELECT FROM shown ${now}`]: '0A000',
    [`SELECT FROM pg_class ${now}`]: '0A000',
    [`WITH sales AS (SELECT 1) SELECT FROM sales ${now}`]: '0A000',
    [`SELECT FROM sales ${now} FOR UPDATE`]: '0A000',
    [`CREATE VIEW never AS SELECT id FROM sales ${now}`]: '0A000',
    [`SELECT FROM sales s ${now}`]: '42601',
    [`DELETE FROM sales ${now}`]: '42601',
    [`TRUNCATE sales ${now}`]: '42601',
    'UNDROP TABLE never': '42P01',
    'ALTER DATABASE main SET history = 7': '22023',
  };
  for (const [sql, code] of Object.entries(cases)) expect(await failure(db, sql), sql).toMatch(code);
  await db.execute('DROP VIEW shown');
});

test("today's privileges apply to the past, to clones and to sys.history", async () => {
  await script(
    db,
    "CREATE USER ann PASSWORD 'secret'; GRANT CREATE ON SCHEMA public TO ann; GRANT SELECT ON late TO ann",
  );
  const [ann, granted] = [await enter('main', 'ann'), await lastCommit()];
  await script(db, 'REVOKE SELECT ON late FROM ann; GRANT SELECT ON sales TO ann');
  expect(await failure(ann, `SELECT FROM ${asOf('late', granted)}`)).toMatch(/^42501/);
  expect(await failure(ann, `CREATE TABLE mine CLONE ${asOf('late', granted)}`)).toMatch(/^42501/);
  expect(await digest(asOf('sales', moments[1]![0]), ann)).toEqual(moments[1]![1]);
  expect(await lines(ann, 'SELECT DISTINCT name FROM sys.history')).toEqual(['sales']);
  await script(db, 'ALTER TABLE sales ENABLE ROW LEVEL SECURITY; CREATE POLICY few ON sales USING (id IN (SELECT 5))');
  const loaded = asOf('sales', moments[1]![0]);
  expect(await lines(ann, `SELECT note FROM ${loaded}`)).toEqual(['note 5']);
  expect(await failure(ann, 'CREATE TABLE mine CLONE sales')).toMatch(/^42501/);
  await db.execute("ALTER POLICY few ON sales USING (tag = 'old')");
  expect(await failure(ann, `SELECT note FROM ${loaded}`)).toMatch(/^0A000/);
  await script(db, 'DROP POLICY few ON sales; ALTER TABLE sales DISABLE ROW LEVEL SECURITY');
  await script(db, 'REVOKE SELECT ON sales FROM ann; GRANT SELECT (id) ON sales TO ann');
  expect(await lines(ann, `SELECT max(id) FROM ${loaded}`)).toEqual(['20000']);
  expect(await failure(ann, `SELECT note FROM ${loaded}`)).toMatch(/^42501/);
  expect(await failure(ann, 'CREATE TABLE mine CLONE sales')).toMatch(/^42501/);
  await db.execute('DROP TABLE late');
  expect(await failure(ann, 'UNDROP TABLE late')).toMatch(/^42501/);
  expect(await failure(ann, 'VACUUM (ERASE)')).toMatch(/^42501/);
});

test("a clone shares its source's segments, changes by itself, and outlasts it", async () => {
  const ids = (table: string) => lines(db, `SELECT id FROM sys.segments WHERE table_name = '${table}' ORDER BY 1`);
  const held = await digest('sales');
  await script(db, `CREATE TABLE trial CLONE sales; CREATE TABLE earlier CLONE ${asOf('sales', moments[5]![0])}`);
  expect(await ids('trial')).toEqual(await ids('sales'));
  expect(await digest('earlier')).toEqual(moments[5]![1]);
  expect(await failure(db, 'INSERT INTO earlier VALUES (1, 0)')).toMatch(/^23505.*earlier_pkey/);
  const next = await lines(db, 'INSERT INTO trial (n) VALUES (0) RETURNING id');
  await script(db, 'DELETE FROM trial WHERE n > 10; DELETE FROM earlier WHERE id > 10');
  expect(await digest('sales')).toEqual(held);
  expect(await lines(db, "SELECT nextval('sales_id_seq')")).toEqual(next);
  await db.execute('CREATE TABLE parent (id int)');
  await db.execute('ALTER TABLE trial INHERIT parent');
  expect(await failure(db, 'ALTER TABLE sales INHERIT parent')).toMatch(/^0A000/);

  await script(db, 'DROP TABLE sales; CREATE TABLE sales (other int)');
  expect(await lines(db, 'SELECT count(*) FROM trial')).toEqual(['11']);
  expect(await failure(db, 'UNDROP TABLE sales')).toMatch(/^42P07/);
  await script(
    db,
    'DROP TABLE parent CASCADE; UNDROP TABLE sales AS back; DROP TABLE sales; ALTER TABLE back RENAME TO sales',
  );
  expect(await digest('sales')).toEqual(held);
  await checkMoments();
});

test('a clone of the past never shows the columns that its source gained later', async () => {
  await script(db, 'CREATE TABLE grown (id int); INSERT INTO grown SELECT generate_series(1, 3000)');
  const moment = await lastCommit();
  await script(db, "ALTER TABLE grown ADD later text DEFAULT 'later'; DELETE FROM grown WHERE id > 2000");
  await compacted('grown');
  await script(db, `CREATE TABLE young CLONE ${asOf('grown', moment)}; ALTER TABLE young ADD own text`);
  expect(await lines(db, 'SELECT count(*), count(own) FROM young')).toEqual(['3000|0']);
});

test("a view's past is its query over its tables as they were", async () => {
  const before = await lastCommit();
  await script(
    db,
    `ALTER TABLE grown ADD last int;
    CREATE USER bea PASSWORD 'secret';
    GRANT CREATE ON SCHEMA public TO bea;
    CREATE VIEW low AS SELECT id FROM grown WHERE id < 11;
    CREATE MATERIALIZED VIEW counted WITH (refresh = 'always') AS SELECT count(*) FROM low;
    CREATE VIEW wide AS TABLE grown;
    CREATE FUNCTION size() RETURNS bigint STABLE RETURN (SELECT count(*) FROM grown);
    CREATE VIEW sized AS SELECT size();
    GRANT SELECT ON low TO bea;
    DELETE FROM grown WHERE id < 5`,
  );
  expect(await lines(db, `SELECT * FROM ${asOf('counted', before)} old, counted`)).toEqual(['10|6']);
  for (const view of ['wide', 'sized'])
    expect(await failure(db, `SELECT * FROM ${asOf(view, before)}`)).toMatch(/^0A000/);
  const bea = await enter('main', 'bea');
  expect(await lines(bea, `SELECT count(*) FROM ${asOf('low', before)}`)).toEqual(['10']);
  await script(db, 'ALTER VIEW low SET (security_invoker = true)');
  expect(await failure(bea, `SELECT id FROM ${asOf('low', before)}`)).toMatch(/^42501/);
  await db.execute('DROP TABLE grown CASCADE');
});

test("a merge table's past has the members that it had", async () => {
  await script(
    db,
    `CREATE MERGE TABLE years (y int, n int) PARTITION BY RANGE ON (y);
    CREATE TABLE early (y int, n int);
    CREATE TABLE recent (y int, n int);
    ALTER TABLE years ADD TABLE early AS PARTITION FROM 0 TO 10;
    ALTER TABLE years ADD TABLE recent AS PARTITION FROM 10 TO 20;
    CREATE MERGE TABLE ages (y int, n int);
    ALTER TABLE ages ADD TABLE years;
    INSERT INTO years VALUES (1, 1), (11, 2);
    GRANT SELECT ON years TO bea`,
  );
  const moment = await lastCommit();
  await script(
    db,
    `UPDATE years SET n = 0;
    ALTER TABLE years DROP TABLE early;
    DROP TABLE early;
    CREATE TABLE next AS SELECT 5 AS y, 5 AS n;
    ALTER TABLE years ADD TABLE next AS PARTITION FROM 0 TO 10`,
  );
  const bea = await enter('main', 'bea');
  expect(await lines(db, `SELECT * FROM ${asOf('ages', moment)} ORDER BY 1`)).toEqual(['1|1', '11|2']);
  expect(await lines(bea, `SELECT n FROM ${asOf('years', moment)} WHERE y < 10`)).toEqual(['1']);
  expect(await failure(bea, `SELECT n FROM ${asOf('ages', moment)}`)).toMatch(/^42501/);
  await script(db, 'ALTER TABLE years OWNER TO bea; GRANT SELECT ON recent, next TO bea');
  expect(await failure(bea, `SELECT n FROM ${asOf('years', moment)}`)).toMatch(/^42501.*early/);
  await script(db, 'CREATE REPLICA TABLE same (y int, n int); ALTER TABLE ages ADD TABLE same');
  expect(await failure(db, `SELECT n FROM ${asOf('ages', await lastCommit())}`)).toMatch(/^0A000.*"same"/);
  await db.execute('DROP TABLE ages, same, years, recent, next');
});

const noticesOf = async (sql: string) => (await db.execute(sql)).notices;

test('neither a clone nor UNDROP shows what was hidden', async () => {
  await script(
    db,
    `CREATE TABLE staff (id int);
    CREATE TABLE paid (salary int) INHERITS (staff);
    CREATE TABLE allowed (id int);
    INSERT INTO paid VALUES (1, 999);
    CREATE ROLE leaver;
    ALTER TABLE staff ENABLE ROW LEVEL SECURITY;
    CREATE POLICY everyone ON staff USING (true);
    CREATE POLICY personal ON staff AS RESTRICTIVE TO leaver USING (true);
    CREATE POLICY listed ON staff AS RESTRICTIVE USING (id IN (TABLE allowed));
    COMMENT ON POLICY everyone ON staff IS 'all';
    GRANT SELECT ON staff, allowed TO bea;
    DROP TABLE staff, allowed CASCADE;
    DROP ROLE leaver`,
  );
  expect((await noticesOf('UNDROP TABLE staff')).join()).toMatch(/"listed" is left out.*"everyone" is left out/);
  const bea = await enter('main', 'bea');
  expect(await lines(bea, 'TABLE staff')).toEqual([]);
  expect(await lines(db, "SELECT policyname FROM pg_policies WHERE tablename = 'staff'")).toEqual([]);
  await db.execute('ALTER TABLE staff DISABLE ROW LEVEL SECURITY');
  expect(await failure(bea, 'CREATE TABLE mine CLONE staff')).toMatch(/^42501.*paid/);
});

test('UNDROP brings every partition, and says what it leaves out', async () => {
  await script(
    db,
    `CREATE SCHEMA near;
    CREATE TABLE near.whole (k int PRIMARY KEY, id int GENERATED ALWAYS AS IDENTITY (MAXVALUE 2), s serial) PARTITION BY LIST (k);
    CREATE TABLE near.one PARTITION OF near.whole FOR VALUES IN (1);
    CREATE TABLE far PARTITION OF near.whole DEFAULT;
    CREATE TABLE referring (k int REFERENCES near.whole);
    CREATE VIEW reading AS TABLE near.whole;
    INSERT INTO near.whole VALUES (1), (2);
    CREATE TABLE far_copy CLONE far;
    DROP SCHEMA near CASCADE;
    INSERT INTO far_copy VALUES (3, 3, 3)`,
  );
  expect(await noticesOf('UNDROP SCHEMA near')).toEqual([
    'foreign key "referring_k_fkey" of table "referring" is left out',
    'view "reading" is left out',
  ]);
  expect(await lines(db, 'SELECT k FROM near.whole ORDER BY 1')).toEqual(['1', '2']);
  expect(await lines(db, 'SELECT last_value, is_called FROM near.whole_id_seq')).toEqual(['2|t']);
  await script(db, 'DROP TABLE near.whole; UNDROP TABLE far');
  expect(await lines(db, 'INSERT INTO far VALUES (3, 3) RETURNING s > 2')).toEqual(['t']);
  expect(await noticesOf('UNDROP TABLE near.whole')).toEqual([
    'table "far" is left out of table "whole", with its rows',
  ]);
});

test('a transaction undrops no earlier table in place of its own, and clones no broken key', async () => {
  await script(db, 'CREATE TABLE tree (id int PRIMARY KEY, up int REFERENCES tree INITIALLY DEFERRED)');
  await script(db, 'DROP TABLE tree; UNDROP TABLE tree');
  const after = (first: string, second: string) =>
    db.transaction(async (open) => {
      await open.execute(first);
      await open.execute(second);
    });
  await expect(after('DROP TABLE tree', 'UNDROP TABLE tree')).rejects.toMatchObject({ code: '55000' });
  await expect(after('INSERT INTO tree VALUES (1, 9)', 'CREATE TABLE twig CLONE tree')).rejects.toMatchObject({
    code: '55006',
  });
});

test('a schema and a database come back whole, and a database is cloned', async () => {
  await run('create', 'shop');
  const shop = await enter('shop');
  await script(
    shop,
    `CREATE SCHEMA app;
    CREATE TYPE app.mood AS ENUM ('sad', 'glad');
    CREATE TABLE app.people (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, mood app.mood);
    CREATE TABLE app.visits (day int, person int REFERENCES app.people) PARTITION BY RANGE (day);
    CREATE TABLE app.visits_1 PARTITION OF app.visits FOR VALUES FROM (0) TO (10);
    CREATE TABLE app.visits_2 PARTITION OF app.visits DEFAULT;
    CREATE VIEW app.report AS SELECT day, mood FROM app.visits JOIN app.people ON person = id;
    COMMENT ON TABLE app.people IS 'all';
    INSERT INTO app.people (mood) VALUES ('glad');
    INSERT INTO app.visits VALUES (1, 1), (20, 1)`,
  );
  const moment = await lastCommit(shop);
  await script(shop, 'DROP TABLE app.visits_1; DROP SCHEMA app CASCADE; UNDROP SCHEMA app');
  expect(await lines(shop, 'TABLE app.report')).toEqual(['20|glad']);
  expect(await lines(shop, `SELECT day FROM ${asOf('app.visits', moment)} ORDER BY 1`)).toEqual(['1', '20']);
  await shop.execute(`CREATE TABLE app.copy CLONE ${asOf('app.visits', moment)}`);
  expect(await lines(shop, 'TABLE app.copy_1')).toEqual(['1|1']);
  await run('create', 'before', '--clone', 'shop', '--as-of', moment);
  await run('destroy', 'shop', '--yes');
  await db.execute('UNDROP DATABASE shop AS again');
  for (const [name, report] of [
    ['before', ['1|glad', '20|glad']],
    ['again', ['20|glad']],
  ] as const) {
    const other = await enter(name);
    expect(await lines(other, 'SELECT * FROM app.report ORDER BY 1')).toEqual(report);
    expect(
      await lines(
        other,
        "INSERT INTO app.people (mood) VALUES ('sad') RETURNING id, obj_description('app.people'::regclass)",
      ),
    ).toEqual(['2|all']);
    expect(await failure(other, 'INSERT INTO app.visits VALUES (30, 9)')).toMatch(/^23503/);
  }
});

test('a restore goes to a moment between two backups, also one whose commits have left memory', async () => {
  const folder = temporaryDirectory();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await run('backup', folder);
  await script(
    db,
    'CREATE TABLE ticks (id int PRIMARY KEY, n int); INSERT INTO ticks SELECT generate_series(1, 10), 0',
  );
  const seen: [string, string[]][] = [];
  for (let round = 0; round < 3; round++) {
    for (let n = 0; n < 10; n++) await db.execute(`UPDATE ticks SET n = n + 1 WHERE id = ${1 + (n % 4)}`);
    seen.push([await lastCommit(), await digest('ticks')]);
    for (let n = 0; n < 120; n++) await db.admin.releaseDatabase('main');
  }
  await flushed(db);
  for (const [moment, held] of seen) expect(await digest(asOf('ticks', moment))).toEqual(held);
  const listed =
    "SELECT user_name, sum(commits), sum(rows_added), sum(rows_deleted) FROM sys.history WHERE name = 'ticks' GROUP BY 1";
  expect(await lines(db, listed)).toEqual(['admin|32|40|30']);
  await script(db, 'CREATE TABLE twin CLONE earlier; DROP TABLE ticks');
  await run('backup', folder);
  await run('restore', folder, '--table', 'ticks', '--to', seen[1]![0]);
  expect(await digest('ticks')).toEqual(seen[1]![1]);
  await run('restore', folder, '--table', 'twin', '--into', 'restored');
  expect(await digest('restored.twin')).toEqual(await digest('earlier'));
  const early = await colonnade(['restore', folder, '--table', 'sales', '--to', moments[1]![0], '--url', cluster.url]);
  expect(early.stderr).toMatch(/no backup has the history/);
});

test('the past survives new shards, the removal of a node and a restart', async () => {
  const done = async (job: Promise<{ id: number }>) =>
    expect((await db.admin.waitForJob((await job).id)).status).toBe('done');
  await done(db.admin.addShards({ shards: 1 }));
  await done(db.admin.rebalance());
  await checkMoments();
  await done(db.admin.removeNode('data2'));
  await kill(cluster.nodes[0]!.pid);
  await succeed(['start', cluster.nodes[0]!.dir]);
  await checkMoments();
  expect(await db.admin.check()).toMatchObject({ problems: [], unchecked: [] });
});

test('erased rows leave every file of every node', async () => {
  const holding = (text: string) =>
    cluster.nodes
      .filter(({ name }) => name !== 'data2')
      .flatMap(({ dir }) => readdirSync(dir, { recursive: true }).map((name) => join(dir, String(name))))
      .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
      .filter((path) => {
        const bytes = readFileSync(path);
        // The log has rows in base64, from any of three offsets.
        const forms = [0, 1, 2].map((skip) => Buffer.from(text.slice(skip, skip + 12)).toString('base64'));
        return [text, ...forms].some((form) => bytes.includes(form));
      });
  await script(
    db,
    `CREATE TABLE secrets (id int, kept text, dropped text) WITH (compression = 'none');
    INSERT INTO secrets SELECT g, CASE g WHEN 7 THEN 'in-a-large-file' ELSE md5(g::text) END, 'in-a-dropped-column' FROM generate_series(1, 20000) g;
    INSERT INTO secrets VALUES (0, 'in-a-small-write')`,
  );
  const [moment, texts] = [await lastCommit(), ['in-a-large-file', 'in-a-dropped-column', 'in-a-small-write']];
  await flushed(db);
  for (const text of texts) await eventually(() => expect(holding(text)).not.toEqual([]));
  await script(db, 'DELETE FROM secrets WHERE id IN (0, 7); ALTER TABLE secrets DROP dropped; VACUUM (ERASE)');
  expect(await failure(db, `SELECT FROM ${asOf('secrets', moment)}`)).toMatch(/^72000/);
  await eventually(() => expect(texts.flatMap(holding)).toEqual([]));
  expect(await lines(db, 'SELECT count(*) FROM secrets')).toEqual(['19999']);
});

test('history ends with its period, and gives way when a disk is short', async () => {
  const { dir } = cluster.nodes[0]!;
  const files = () => readdirSync(join(dir, 'segments/files'));
  const dropLarge = async () => {
    const before = files();
    await script(
      db,
      'CREATE TABLE large WITH (shard = all) AS SELECT md5(g::text) FROM generate_series(1, 9000) g; DROP TABLE large',
    );
    return files().find((name) => !before.includes(name))!;
  };
  await db.execute("ALTER DATABASE main SET history = '1s'");
  const first = await dropLarge();
  await eventually(() => expect(files()).not.toContain(first));
  await db.execute('ALTER DATABASE main RESET history');
  const second = await dropLarge();
  const reach = async () => /main is released, and its history reaches back to (.*)/.exec(await run('status'))![1]!;
  const before = await reach();
  await succeed(['set', 'disk_reserve=1000TB', dir]);
  await succeed(['stop', dir]);
  await succeed(['start', dir]);
  await eventually(async () => expect((await reach()) > before).toBe(true));
  await eventually(() => expect(files()).not.toContain(second));
  expect(await failure(db, 'UNDROP TABLE large')).toMatch(/^42P01/);
});
