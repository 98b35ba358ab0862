// Only hidden values change between rounds, so all that a reader is told must stay the same. SEED repeats a run.
import { connect, type Database } from '@colonnade/client';
import { command, flight, flightSql } from '@colonnade/protocol';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Cluster, colonnade, startCluster } from '../support/cluster.ts';
import { basic } from '../support/http.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { connectPg, postgresUrl, psql } from '../support/postgres-clients.ts';
import { randomNumbers } from '../support/random.ts';
import { codeOf, lines, script } from '../support/sql.ts';

const SEED = Number(process.env.SEED ?? 1);

const SETUP = `
  CREATE USER reader PASSWORD 'secret' REPLICATION;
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
  CREATE TABLE bare (LIKE rows);
  CREATE MERGE TABLE split (id int, team text, code text, rank int) PARTITION BY RANGE ON (id);
  ALTER TABLE split ADD TABLE bare AS PARTITION FROM 0 TO 1000;
  CREATE REPLICA TABLE twin (id int, team text, code text, rank int);
  ALTER TABLE twin ADD TABLE bare;
  CREATE ROLE keeper;
  CREATE TABLE forced (LIKE rows);
  ALTER TABLE forced OWNER TO keeper;
  ALTER TABLE forced FORCE ROW LEVEL SECURITY;
  CREATE PUBLICATION everything FOR TABLE rows, late, pay WITH (publish = 'insert');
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
  'split',
  'twin',
  'near',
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
  'CREATE TABLE copied CLONE rows FOR SYSTEM_TIME AS OF now()',
  'CREATE TABLE copied CLONE pay',
  'SELECT max(amount) FROM pay FOR SYSTEM_TIME AS OF now() AS past',
  "SELECT name, rows_added FROM sys.history WHERE change = 'write' AND name IN ('rows', 'high', 'bare', 'pay', 'late')",
  'EXPLAIN ANALYZE SELECT id FROM split WHERE rank > 1000',
  'WITH c AS (TABLE rows) SELECT count(*) FROM c a JOIN c b USING (id) WHERE a.code::int = 1 AND b.code::int < 3',
  "SELECT DISTINCT bytes_read, bytes_moved, peak_memory, plan FROM sys.query_history WHERE query LIKE 'WITH c AS%'",
  'SELECT count(*), max(id) FROM pay',
  'SELECT id FROM pay WHERE 1 / amount > 0',
  'EXPLAIN ANALYZE SELECT id FROM rows WHERE rank > 1000',
  "SELECT reltuples, relpages, pg_table_size(oid) FROM pg_class WHERE relname IN ('rows', 'pay', 'high', 'live', 'bare') ORDER BY relname",
  "SELECT n_live_tup FROM pg_stat_user_tables WHERE relname IN ('rows', 'high', 'bare')",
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
  UPDATE split SET rank = 10 / rank WHERE code::int > 0;
  DELETE FROM split WHERE id < 4 RETURNING code;
  MERGE INTO rows USING generate_series(1, 4) n ON code::int = n WHEN MATCHED THEN UPDATE SET rank = 10 / rank;
  SELECT id FROM rows WHERE code::int = 1 ORDER BY id LIMIT 2 FOR UPDATE;
  CREATE MATERIALIZED VIEW kept AS SELECT sum(code::int) FROM rows;
  TABLE kept;
  ROLLBACK;
  UPDATE rows SET rank = 7 WHERE id = 1;
  DELETE FROM rows WHERE id = 1;
  INSERT INTO rows VALUES (1, 'ours', '1', 1);
  INSERT INTO rows VALUES (1, 'ours', '1', 1) ON CONFLICT (id) DO UPDATE SET rank = 1 WHERE rows.code::int > 5;
  INSERT INTO split VALUES (1, 'theirs', '1', 1);
  UPDATE split SET team = 'theirs';
  COPY rows FROM STDIN (FORMAT csv);
500,theirs,1,1
\\.
`;

let cluster: Cluster;
let admin: Database;
let reader: Database;

function urlOf(user: string): string {
  return Object.assign(new URL(cluster.url), { username: user, password: 'secret' }).href;
}

beforeAll(async () => {
  cluster = await startCluster({ nodes: 2 });
  admin = await connect(cluster.url);
  await script(admin, SETUP);
  const { host, password } = new URL(cluster.url);
  await script(
    admin,
    `CREATE REMOTE TABLE far (id int, team text, code text, rank int) ON 'colonnade://${host}/main/public/rows'
      WITH USER 'reader' PASSWORD 'secret';
    CREATE REMOTE TABLE near (id int, team text, code text, rank int) ON 'colonnade://${host}/main/public/bare'
      WITH USER 'admin' PASSWORD '${password}';
    GRANT ALL ON far, near, split, twin TO reader;
    CREATE CUBE CLUSTER k OPTIONS (applications 'shared', token 'a-token', members 'colonnade://${host}/main');
    CREATE QUERY CUBE whole IN CLUSTER k;
    CREATE CUBE shared ON forced;
    GRANT SELECT ON CUBE whole TO reader;
    WAIT FOR CUBE whole`,
  );
  for (const table of ['split', 'twin', 'near', 'forced'])
    await script(
      admin,
      `CREATE POLICY own ON ${table} USING (team ~ '^ou'); ALTER TABLE ${table} ENABLE ROW LEVEL SECURITY`,
    );
  reader = await connect(urlOf('reader'));
});
afterAll(async () => {
  await Promise.all([admin?.close(), reader?.close()]);
  await cluster?.stop();
});

/** The even ids up to 100 are the reader's. Hidden rows differ in their number, and in whether they would fail a test. */
async function fill(round: number): Promise<void> {
  const random = randomNumbers(SEED + round);
  const hidden =
    round === 0 ? `(${1 + random(5)})::text, ${1 + random(5)}` : `'secret ${random(1000)}', n % 3 * ${random(9999)}`;
  await script(
    admin,
    `TRUNCATE rows, parts, pay, late, bare, forced;
    INSERT INTO rows SELECT n, 'ours', (n % 5)::text, 1 + n % 3 FROM generate_series(2, 100, 2) n
      UNION ALL SELECT n, 'theirs', ${hidden} FROM generate_series(1, ${99 + random(300)}, 2) n;
    INSERT INTO parts TABLE rows;
    INSERT INTO late TABLE rows;
    INSERT INTO bare TABLE rows;
    INSERT INTO forced TABLE rows;
    ALTER TABLE late DISABLE ROW LEVEL SECURITY;
    REFRESH MATERIALIZED VIEW live;
    ALTER TABLE live OWNER TO reader;
    ALTER TABLE late ENABLE ROW LEVEL SECURITY;
    INSERT INTO pay SELECT n, n * ${round * random(99)} FROM generate_series(1, 9) n`,
  );
}

const COUNT = 'SELECT count(*), max(code) FROM rows';
const SIGNAL = new AbortController().signal;

/** The second run's plan is kept, and must not serve another role. */
async function afterAdminsPlan(): Promise<unknown> {
  const client = await connectPg(postgresUrl(cluster.url));
  const run = () => client.query({ name: 'kept', text: `${COUNT} WHERE id > $1`, values: [0] });
  await run().then(run);
  await client.query('SET ROLE reader');
  return (await run().finally(() => client.end())).rows;
}

async function byFlightSql(): Promise<unknown> {
  const { FlightServiceService: service, FlightDescriptor_DescriptorType: types } = flight;
  const statement = command('arrow.flight.protocol.sql.CommandStatementQuery', flightSql.CommandStatementQuery);
  const descriptor = { type: types.CMD, cmd: statement.pack({ query: COUNT }), path: [] };
  const { endpoint } = await reader.route.unary(service.getFlightInfo, descriptor, { writes: false });
  const start = ({ peer }, options) => peer.stream(service.doGet, endpoint[0].ticket, options);
  const bodies: string[] = [];
  for await (const { dataBody } of reader.route.run({ start, mayHaveWritten: () => false }))
    bodies.push(Buffer.from(dataBody).toString('hex'));
  return bodies;
}

async function byHttp(): Promise<unknown> {
  const request = { method: 'POST', headers: basic('reader', 'secret'), body: JSON.stringify({ sql: COUNT }) };
  return (await (await fetch(`${cluster.http}/sql`, request)).json()).results[0].rows;
}

async function subscribe(table: string) {
  const { tables } = await reader.publisher.listTables({ names: ['everything'] }, SIGNAL);
  const request = { slot: { name: table, id: '' }, publications: ['everything'], copy: true, leaving: [] };
  return reader.publisher.putSlot({ ...request, tables: [tables.find(({ name }) => name === table)!.id] }, SIGNAL);
}

/** The slot of `late` is older than its row-level security. */
function pathsFor(slot: Awaited<ReturnType<typeof subscribe>>): Record<string, () => Promise<unknown>> {
  const mdx = async (cube: string, facts: string) =>
    String(
      await reader.mdx(
        `SELECT {[Measures].[contributors.COUNT], [Measures].[rank.SUM]} ON COLUMNS, [${facts}].[code].Members ON ROWS FROM ${cube}`,
        { totals: true },
      ),
    );
  const load = ['load', 'rows', '-', '--format', 'csv', '--replace-where', 'code::int = 2', '--url', urlOf('reader')];
  return {
    cube: () => mdx('ranks', 'rows'),
    'query cube': () => mdx('whole', 'forced'),
    'cached plan': afterAdminsPlan,
    'Flight SQL': byFlightSql,
    HTTP: byHttp,
    load: () => colonnade(load, { input: 'id,team,code,rank\n600,ours,2,1\n' }),
    'load of a hidden row': () => reader.insert('split', [{ id: 1, team: 'theirs' }]),
    'load of a hidden key': () => reader.insert('rows', [{ id: 1, team: 'ours' }]),
    upsert: () => reader.upsert('rows', [{ id: 1, team: 'ours' }]),
    'published rows': () => subscribe('rows'),
    'published columns': () => subscribe('pay'),
    'older slot': () => reader.publisher.read({ ...slot, merge: false, commits: 100 }, SIGNAL).next(),
  };
}

async function observe(paths: ReturnType<typeof pathsFor>): Promise<Record<string, string>> {
  const told: Record<string, string> = {};
  const failed = ({ code, message, detail }: Record<string, string>) => `error ${code} ${message} ${detail}`;
  for (const sql of [...READS, ...OTHERS])
    told[sql] = (await lines(reader, sql).then(String, failed)).replace(/[\d.]+ ms/g, '');
  if (postgresInstalled) {
    const { stdout, stderr } = await psql(postgresUrl(urlOf('reader')), BY_POSTGRES);
    Object.assign(told, { stdout, stderr });
  }
  for (const [name, take] of Object.entries(paths)) told[name] = await take().then(JSON.stringify, failed);
  return told;
}

test(`a reader learns nothing of hidden values, with the seed ${SEED}`, async () => {
  const paths = pathsFor(await subscribe('late'));
  await fill(0);
  const first = await observe(paths);
  for (const round of [1, 2]) {
    await fill(round);
    expect(await observe(paths)).toEqual(first);
  }
  const errors = [...READS, ...Object.keys(paths)].flatMap((name) =>
    first[name]!.startsWith('error') ? `${name}: ${first[name]!.split(' ')[1]}` : [],
  );
  expect(errors).toEqual([
    'load of a hidden row: 42501',
    'load of a hidden key: 23505',
    'upsert: 0A000',
    'published rows: 42501',
    'published columns: 42501',
    'older slot: 42501',
  ]);
  for (const path of ['cube', 'query cube', 'cached plan', 'HTTP']) expect(first[path]).toMatch(/\b50\b/);
  expect(first.load).toContain('DELETE 10\\nINSERT 0 1');
  if (!postgresInstalled) return;
  expect(first.stderr?.match(/ERROR: .*/g)).toEqual([
    'ERROR:  duplicate key value violates unique constraint "rows_pkey"',
    'ERROR:  new row violates row-level security policy (USING expression) for table "rows"',
    'ERROR:  new row violates row-level security policy for table "split"',
    'ERROR:  new row violates row-level security policy for table "split"',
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
