// Only hidden values change between rounds, so all that a reader is told must stay the same. SEED repeats a run.
import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Cluster, startCluster } from '../support/cluster.ts';
import { connectPg, postgresUrl, psql } from '../support/postgres-clients.ts';
import { randomNumbers } from '../support/random.ts';
import { codeOf, lines, script } from '../support/sql.ts';

const SEED = Number(process.env.SEED ?? 1);

const SETUP = `
  CREATE USER reader PASSWORD 'secret';
  CREATE TABLE rows (id int PRIMARY KEY, team text, code text, rank int) WITH (shard_key = 'id');
  CREATE TABLE parts (id int, team text, code text, rank int) PARTITION BY RANGE (id);
  CREATE TABLE low PARTITION OF parts FOR VALUES FROM (0) TO (50);
  CREATE TABLE high PARTITION OF parts DEFAULT;
  CREATE TABLE pay (id int, amount int);
  CREATE TABLE teams AS SELECT 'ours' AS team, 'reader' AS member;
  CREATE POLICY own ON rows USING (team ~ '^ou');
  CREATE POLICY own ON parts USING (team IN (SELECT team FROM teams WHERE member = current_user));
  ALTER TABLE rows ENABLE ROW LEVEL SECURITY;
  ALTER TABLE parts ENABLE ROW LEVEL SECURITY;
  CREATE VIEW invoked WITH (security_invoker) AS SELECT * FROM rows;
  CREATE MERGE TABLE merged (id int, team text, code text, rank int);
  ALTER TABLE merged ADD TABLE rows;
  CREATE CUBE ranks ON rows;
  GRANT ALL ON rows, parts, teams, invoked TO reader;
  GRANT CREATE ON SCHEMA public TO reader;
  GRANT SELECT (id) ON pay TO reader;
  ALTER TABLE merged OWNER TO reader;
  CREATE TABLE late (id int, team text, code text, rank int);
  CREATE MATERIALIZED VIEW live WITH (refresh = 'always') AS SELECT * FROM late WHERE id > 0;
  GRANT SELECT ON late TO reader;
  CREATE POLICY own ON late USING (team = 'ours');
  CREATE FUNCTION all_rows() RETURNS SETOF rows LANGUAGE sql STABLE AS 'SELECT * FROM rows'`;

const READS = [
  'rows',
  'parts',
  'late',
  'live',
  'all_rows()',
  'invoked',
  'merged',
  'far',
  'parts FOR SYSTEM_TIME AS OF now() AS past',
].flatMap((table) => [
  `SELECT count(*), min(rank), max(code) FROM ${table}`,
  `SELECT id FROM ${table} WHERE code::int > 1 AND 10 / rank > 2 ORDER BY id`,
  `SELECT count(*) FROM ${table} JOIN generate_series(1, 3) n ON code::int = n`,
  `SELECT (SELECT max(10 / rank) FROM ${table} WHERE id = n AND code::int > 0) FROM generate_series(1, 4) n ORDER BY n`,
]);

const OTHERS = [
  'CREATE TABLE copied CLONE rows',
  'CREATE TABLE copied CLONE live',
  'WITH c AS (TABLE rows) SELECT count(*) FROM c a JOIN c b USING (id) WHERE a.code::int = 1 AND b.code::int < 3',
  "SELECT DISTINCT bytes_read, bytes_moved, peak_memory, plan FROM sys.query_history WHERE query LIKE 'WITH c AS%'",
  'SELECT count(*), max(id) FROM pay',
  'SELECT id FROM pay WHERE 1 / amount > 0',
  'EXPLAIN ANALYZE SELECT id FROM rows WHERE rank > 1000',
  "SELECT reltuples, relpages, pg_table_size(oid) FROM pg_class WHERE relname IN ('rows', 'pay', 'high', 'live') ORDER BY relname",
  "SELECT n_live_tup FROM pg_stat_user_tables WHERE relname IN ('rows', 'high')",
  "SELECT attname FROM pg_stats WHERE tablename IN ('rows', 'pay', 'live')",
  "SELECT rows, bytes FROM sys.segments WHERE table_name IN ('rows', 'pay', 'live')",
];

const BY_POSTGRES = `
  \\set VERBOSITY default
  COPY (SELECT * FROM rows ORDER BY id) TO STDOUT;
  BEGIN;
  UPDATE rows SET rank = rank WHERE id = 1;
  DELETE FROM rows WHERE id = 3 RETURNING code;
  UPDATE parts SET rank = 10 / rank WHERE code::int > 0;
  MERGE INTO rows USING generate_series(1, 4) n ON code::int = n WHEN MATCHED THEN UPDATE SET rank = 10 / rank;
  SELECT id FROM rows WHERE code::int = 1 ORDER BY id LIMIT 2 FOR UPDATE;
  CREATE MATERIALIZED VIEW kept AS SELECT sum(code::int) FROM rows;
  TABLE kept;
  ROLLBACK;
  UPDATE rows SET rank = 7 WHERE id = 1;
  DELETE FROM rows WHERE id = 1;
  INSERT INTO rows VALUES (1, 'ours', '1', 1);
  INSERT INTO rows VALUES (1, 'ours', '1', 1) ON CONFLICT (id) DO UPDATE SET rank = 1 WHERE rows.code::int > 5;
  COPY rows FROM STDIN (FORMAT csv);
500,theirs,1,1
\\.
`;

let cluster: Cluster;
let admin: Database;

function urlOf(user: string): string {
  return Object.assign(new URL(cluster.url), { username: user, password: 'secret' }).href;
}

beforeAll(async () => {
  cluster = await startCluster({ nodes: 2 });
  admin = await connect(cluster.url);
  await script(admin, SETUP);
  const { host } = new URL(cluster.url);
  await script(
    admin,
    `CREATE REMOTE TABLE far (id int, team text, code text, rank int) ON 'colonnade://${host}/main/public/rows'
      WITH USER 'reader' PASSWORD 'secret';
    GRANT SELECT ON far TO reader`,
  );
});
afterAll(async () => {
  await admin?.close();
  await cluster?.stop();
});

/** The even ids up to 100 are the reader's. Hidden rows differ in their number, and in whether they would fail a test. */
async function fill(round: number): Promise<void> {
  const random = randomNumbers(SEED + round);
  const hidden =
    round === 0 ? `(${1 + random(5)})::text, ${1 + random(5)}` : `'secret ${random(1000)}', n % 3 * ${random(9999)}`;
  await script(
    admin,
    `TRUNCATE rows, parts, pay, late;
    INSERT INTO rows SELECT n, 'ours', (n % 5)::text, 1 + n % 3 FROM generate_series(2, 100, 2) n
      UNION ALL SELECT n, 'theirs', ${hidden} FROM generate_series(1, ${99 + random(300)}, 2) n;
    INSERT INTO parts TABLE rows;
    INSERT INTO late TABLE rows;
    ALTER TABLE late DISABLE ROW LEVEL SECURITY;
    REFRESH MATERIALIZED VIEW live;
    ALTER TABLE live OWNER TO reader;
    ALTER TABLE late ENABLE ROW LEVEL SECURITY;
    INSERT INTO pay SELECT n, n * ${round * random(99)} FROM generate_series(1, 9) n`,
  );
}

async function observe(reader: Database): Promise<Record<string, string>> {
  const told: Record<string, string> = {};
  const failed = ({ code, message, detail }: Record<string, string>) => [`error ${code} ${message} ${detail}`];
  for (const sql of [...READS, ...OTHERS])
    told[sql] = (await lines(reader, sql).catch(failed)).join('\n').replace(/[\d.]+ ms/g, '');
  told.mdx = String(
    (await reader.mdx('SELECT [Measures].[contributors.COUNT] ON COLUMNS FROM ranks').catch(failed)).toString(),
  );
  const { stdout, stderr } = await psql(postgresUrl(urlOf('reader')), BY_POSTGRES);
  return { ...told, stdout, stderr };
}

test(`a reader learns nothing of hidden values, with the seed ${SEED}`, async () => {
  const reader = await connect(urlOf('reader'));
  await fill(0);
  const first = await observe(reader);
  for (const round of [1, 2]) {
    await fill(round);
    expect(await observe(reader)).toEqual(first);
  }
  await reader.close();
  expect(READS.filter((sql) => first[sql]?.startsWith('error'))).toEqual([]);
  expect(first.mdx).toMatch(/\b50\b/);
  expect(first.stderr?.match(/ERROR: .*/g)).toEqual([
    'ERROR:  duplicate key value violates unique constraint "rows_pkey"',
    'ERROR:  new row violates row-level security policy (USING expression) for table "rows"',
    'ERROR:  new row violates row-level security policy for table "rows"',
  ]);
});

test('a login keeps to CONNECTION LIMIT on all the coordinators, and to VALID UNTIL', async () => {
  await admin.execute("CREATE USER brief PASSWORD 'secret' CONNECTION LIMIT 1");
  const at = (node: number) =>
    postgresUrl(Object.assign(new URL(urlOf('brief')), { host: new URL(cluster.nodes[node]!.url).host }).href);
  const client = await connectPg(at(0));
  expect([await codeOf(connectPg(at(0))), await codeOf(connectPg(at(1)))]).toEqual(['53300', '53300']);
  await admin.execute("ALTER USER brief CONNECTION LIMIT -1 VALID UNTIL '2001-01-01'");
  expect([await codeOf(connectPg(at(0))), await codeOf(client.query('SELECT 1'))]).toEqual(['28P01', 'ok']);
  await client.end();
});
