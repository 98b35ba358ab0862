import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Database } from '@colonnade/client';
import { afterAll, expect, test } from 'vitest';
import { type Cluster, succeed } from '../support/cluster.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { codeOf, failure, lines, script } from '../support/sql.ts';

let cluster: Cluster;
let admin: Database;
/** She uses the second coordinator. */
let ann: Database;
let monitor: Database;

function as(user: string, password = 'hunter2', node = 0) {
  return connect(Object.assign(new URL(cluster.nodes[node]!.url), { username: user, password }).href);
}
const history = (db: Database, columns: string, condition: string) =>
  lines(
    db,
    `SELECT ${columns} FROM sys.query_history WHERE query NOT LIKE '%query_history%' AND ${condition} ORDER BY started, id`,
  );
const folderOf = (node: string) => join(cluster.nodes[0]!.dir, '..', node, 'query-history');

shareCluster({ nodes: 2 }, async (shared) => {
  ({ cluster, db: admin } = shared);
  await script(
    admin,
    `CREATE USER ann PASSWORD 'hunter2'; CREATE USER mo PASSWORD 'hunter2'; GRANT pg_monitor TO mo;
     CREATE TABLE notes (id bigint, author text) WITH (shard_key = 'id');
     INSERT INTO notes SELECT n, CASE n WHEN 1 THEN 'ann' ELSE md5(n::text) END FROM generate_series(1, 50000) n;
     GRANT SELECT, DELETE ON notes TO ann`,
  );
  ann = await as('ann', 'hunter2', 1);
  monitor = await as('mo');
});
afterAll(() => Promise.all([ann, monitor].map((db) => db?.close())));

test('statements, refusals and logins are recorded, from every coordinator', async () => {
  await ann.execute('DELETE FROM notes WHERE id IN (7, 8)');
  await failure(ann, 'DROP TABLE notes');
  await failure(ann, 'SELECT 1 / 0');
  expect(await codeOf(as('ann', 'wrong').then((db) => db.execute('SELECT 1')))).toBe('28P01');
  expect(await history(admin, 'kind, query, outcome, sqlstate, rows, coordinator', "username = 'ann'")).toEqual([
    'login|LOGIN|ok|||data2',
    'write|DELETE FROM notes WHERE id IN (7, 8)|ok||2|data2',
    'definition|DROP TABLE notes|refused|42501||data2',
    'read|SELECT 1 / 0|failed|22012||data2',
    'login|LOGIN|refused|28P01||data1',
  ]);
  expect(await history(admin, 'kind', "query LIKE 'GRANT SELECT%' AND client LIKE '127.0.0.1:%'")).toEqual([
    'definition',
  ]);
});

test('a query has its measures and its plan', async () => {
  await admin.execute('SELECT count(*) FROM notes a JOIN notes b USING (author)');
  const measures = "bytes_read > 0, bytes_moved > 0, peak_memory > 0, running_ms > 0, plan::jsonb ? 'fragments'";
  expect(await history(admin, measures, "query LIKE '%USING (author)'")).toEqual(['t|t|t|t|t']);
});

test('no password is kept', async () => {
  await failure(admin, "CREATE USER bob PASSWORD 'hunter2' nonsense");
  await failure(admin, 'CREATE USER bob PASSWORD "hunter2"');
  await failure(admin, "SELECT 'postgres://bob:hunter2@db'::int");
  for (const typo of [
    "ALTER USER bob PASSWORD 'it's hunter2'",
    'CREATE USER bob PASWORD hunter2',
    'CREATE USER bob IDENTIFIED BY hunter2',
    'CREATE USER MAPPING FOR bob SERVER lake OPTIONS (secret_access_key "hunter2")',
    'CREATE SUBSCRIPTION feed CONNECTION "postgres://bob:hunter2@db" PUBLICATION everything',
    'hunter2',
  ])
    expect(await failure(admin, typo)).toMatch(/^42601/);
  await codeOf(as('hunter2').then((db) => db.execute('SELECT 1')));
  expect(await history(admin, 'query', "query LIKE 'CREATE USER ann%'")).toEqual(['CREATE USER ann PASSWORD ?']);
  const stored = readdirSync(folderOf('coordinator')).map((name) =>
    readFileSync(join(folderOf('coordinator'), name), 'utf8'),
  );
  expect(stored.join()).not.toContain('hunter2');
});

test("users see their own, and a monitor sees no other user's values", async () => {
  expect(new Set(await history(ann, 'username', 'true'))).toEqual(new Set(['ann']));
  expect(await history(monitor, 'query', "query LIKE 'DELETE%'")).toEqual(['DELETE FROM notes WHERE id IN ($1, $2)']);
  expect(await history(monitor, 'id', "username <> 'mo' AND (plan IS NOT NULL OR error IS NOT NULL)")).toEqual([]);
});

test('the measures of a query under a policy are for admins only', async () => {
  await script(
    admin,
    'CREATE POLICY own ON notes USING (author = current_user); ALTER TABLE notes ENABLE ROW LEVEL SECURITY',
  );
  await ann.execute('SELECT max(author) FROM notes');
  const condition = "query = 'SELECT max(author) FROM notes'";
  expect(await history(ann, 'rows, bytes_read, bytes_moved, peak_memory, plan', condition)).toEqual(['1||||']);
  expect(await history(admin, 'bytes_read > 0', condition)).toEqual(['t']);
});

test('pg_stat_statements adds up the statements of one shape', async () => {
  await script(admin, 'CREATE EXTENSION pg_stat_statements; SELECT 1 AS counted; SELECT 2 AS counted');
  const sql = "SELECT query, calls, rows, userid::regrole FROM pg_stat_statements WHERE query LIKE '%AS counted'";
  expect(await lines(admin, sql)).toEqual(['SELECT $1 AS counted|2|2|admin']);
});

test('pg_stat_statements_reset starts the sums again everywhere, and leaves the history', async () => {
  const sums = (db: Database) =>
    lines(db, "SELECT calls FROM pg_stat_statements WHERE query LIKE '%AS counted' ORDER BY 1");
  await ann.execute('SELECT 3 AS counted');
  expect(await failure(ann, 'SELECT pg_stat_statements_reset()')).toMatch(/^42501/);
  await admin.execute(
    "SELECT pg_stat_statements_reset(userid, dbid, queryid) FROM pg_stat_statements WHERE userid = 'admin'::regrole AND query LIKE '%AS counted'",
  );
  expect(await sums(admin)).toEqual(['1']);
  await admin.execute('SELECT pg_stat_statements_reset()');
  expect(await sums(ann)).toEqual([]);
  await ann.execute('SELECT 4 AS counted');
  expect(await sums(admin)).toEqual(['1']);
  expect(await history(ann, 'query', "(query LIKE '%AS counted' OR query = '')")).toHaveLength(2);
});

test("an admin's refresh shows a materialized view only what its owner may see", async () => {
  await admin.execute('GRANT CREATE ON SCHEMA public TO ann');
  await ann.execute('CREATE MATERIALIZED VIEW seen AS SELECT DISTINCT username FROM sys.query_history');
  await admin.execute('REFRESH MATERIALIZED VIEW seen');
  expect(await lines(ann, 'TABLE seen')).toEqual(['ann']);
});

test('it outlasts a restart and a torn file', async () => {
  await ann.execute('SELECT 1 AS last_words');
  await ann.close();
  await succeed(['stop', cluster.nodes[1]!.dir]);
  for (const name of readdirSync(folderOf('data2'))) appendFileSync(join(folderOf('data2'), name), '0badf00d [[1,');
  await cluster.up();
  expect(await history(admin, 'username', "query LIKE '%last_words'")).toEqual(['ann']);
});

test('a failure to record fails no statement', async () => {
  await history(admin, 'id', 'false');
  rmSync(folderOf('coordinator'), { recursive: true, maxRetries: 3 });
  writeFileSync(folderOf('coordinator'), '');
  await admin.execute('SELECT 1 AS unrecorded');
  expect(await history(admin, 'id', "query LIKE '%unrecorded'")).toEqual([]);
  rmSync(folderOf('coordinator'));
  await admin.execute('SELECT 1 AS again');
  expect(await history(admin, 'outcome', "query LIKE '%again'")).toEqual(['ok']);
});
