// PostgreSQL has the same rows, and each view there says `security_barrier`. It is also the foreign server.
import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Cluster, startCluster } from '../support/cluster.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { failure, lines, script } from '../support/sql.ts';

/** The code of a hidden row is no number, and its rank is 0. There are few codes, so a segment has a dictionary of them. */
const TABLES = `
  CREATE TABLE people (id int PRIMARY KEY, team text, code text, rank int, note text);
  INSERT INTO people SELECT n, (n % 4)::text, CASE WHEN n % 4 = 2 THEN 'secret' ELSE (n % 7)::text END,
    CASE WHEN n % 4 = 2 THEN 0 ELSE 1 + n % 5 END, CASE WHEN n % 4 = 2 THEN 'private' ELSE 'open' END
    FROM generate_series(1, 6000) n;
  CREATE TABLE teams (team text, open boolean);
  INSERT INTO teams VALUES ('0', true), ('1', true), ('2', false), ('3', true);
  CREATE TABLE picks (n int);
  INSERT INTO picks VALUES (1), (2), (3), (6)`;

const VIEWS = {
  filtered: "SELECT id, code, rank FROM people WHERE note ~ '^o.e'",
  joined: 'SELECT id, code, rank FROM people JOIN teams USING (team) WHERE open',
  tested:
    'SELECT id, code, rank FROM people p WHERE NOT EXISTS (SELECT FROM teams t WHERE t.team = p.team AND NOT open)',
  grouped: "SELECT id, code, rank FROM people GROUP BY id, code, rank HAVING min(note) = 'open'",
  limited: 'SELECT id, code, rank FROM people ORDER BY note, id LIMIT 4500',
  excepted: "SELECT id, code, rank FROM people EXCEPT SELECT id, code, rank FROM people WHERE team = '2'",
  stacked: 'SELECT * FROM joined WHERE id > 0',
  far: 'SELECT id, code, rank FROM far_people JOIN far_teams USING (team) WHERE open',
  remote: 'SELECT id, code, rank FROM remote_people JOIN remote_teams USING (team) WHERE open',
};

const QUERIES = [
  "SELECT count(*) FROM v WHERE (CASE WHEN id = 2 THEN code ELSE '1' END)::int = 1",
  'SELECT count(*) FROM v WHERE 10 / rank = 5 AND id < 100',
  'SELECT sum(code::int), sum(10 / rank) FROM v',
  'SELECT code::int FROM v ORDER BY 10 / rank, id LIMIT 3',
  'SELECT n, count(*) FROM v JOIN picks ON code::int = n GROUP BY n ORDER BY n',
  'SELECT count(*) FROM picks LEFT JOIN v ON id = n AND code::int > 0',
  'SELECT n, (SELECT max(code::int) FROM v WHERE id = n AND 10 / rank > 0) FROM picks ORDER BY n',
  'SELECT n, ARRAY(SELECT id FROM v WHERE id = n AND code::int >= 0) FROM picks ORDER BY n',
  'SELECT count(*) FROM v WHERE code::int IN (SELECT n FROM picks)',
  'SELECT count(*) FROM v WHERE (SELECT n FROM picks WHERE rank = 0) IS NULL',
  'SELECT count(*) FROM v, generate_series(1, code::int) g WHERE id < 9',
  'WITH c AS MATERIALIZED (TABLE v) SELECT count(*) FROM c a JOIN c b USING (id) WHERE a.code::int > 1 AND b.code::int > 2',
  'SELECT count(*) FROM (SELECT code::int AS x FROM v UNION ALL SELECT n FROM picks) u WHERE x = 1',
  'SELECT code FROM v GROUP BY code HAVING code::int > 4 ORDER BY 1',
];

describe.skipIf(!postgresInstalled)('a view is a barrier', () => {
  let cluster: Cluster;
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  let admin: Database;
  let reader: Database;
  const plan = async (db: Database, sql: string) => (await lines(db, `EXPLAIN ${sql}`)).join('\n');
  const inPostgres = async (text: string) =>
    (await postgres.client.query({ text, rowMode: 'array' })).rows.map((row) => row.join('|'));

  beforeAll(async () => {
    [cluster, postgres] = await Promise.all([startCluster(), startPostgres()]);
    await postgres.client.query(`${TABLES}; CREATE VIEW v WITH (security_barrier) AS ${VIEWS.joined}`);
    admin = await connect(cluster.url);
    const { host } = new URL(cluster.url);
    const remote = (name: string, columns: string) =>
      `CREATE REMOTE TABLE remote_${name} (${columns}) ON 'colonnade://${host}/main/public/${name}' WITH USER 'insider' PASSWORD 'i';
       CREATE FOREIGN TABLE far_${name} (${columns}) SERVER pg OPTIONS (table_name '${name}')`;
    await script(
      admin,
      `${TABLES};
      CREATE USER reader PASSWORD 'r'; CREATE SCHEMA den AUTHORIZATION reader;
      CREATE USER insider PASSWORD 'i'; GRANT SELECT ON people, teams TO insider;
      CREATE SERVER pg FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '${postgres.port}', dbname 'postgres');
      CREATE USER MAPPING FOR admin SERVER pg OPTIONS (user 'postgres');
      ${remote('people', 'id int, team text, code text, rank int, note text')};
      ${remote('teams', 'team text, open boolean')};
      CREATE VIEW numbers AS SELECT id, code::int AS number FROM people JOIN teams USING (team) WHERE open;
      ${Object.entries(VIEWS)
        .map(([name, sql]) => `CREATE VIEW ${name} AS ${sql}`)
        .join(';')};
      GRANT SELECT ON picks, numbers, ${Object.keys(VIEWS)} TO reader`,
    );
    reader = await connect({ url: cluster.url, user: 'reader', password: 'r' });
  });
  afterAll(async () => {
    await Promise.all([admin?.close(), reader?.close()]);
    await Promise.all([cluster?.stop(), postgres?.stop()]);
  });

  test.for(Object.keys(VIEWS))('no expression of the reader meets a row that is hidden by %s', async (view) => {
    for (const sql of QUERIES) {
      const answer = await lines(reader, sql.replace(/\bv\b/, view)).catch((error) => [error.message]);
      expect.soft(answer, sql).toEqual(await inPostgres(sql));
    }
  });

  test("a harmless test does not bring the view's own cast to a hidden row", async () => {
    const expected = await inPostgres('SELECT count(*) FROM v WHERE code::int = 3');
    expect(await lines(reader, 'SELECT count(*) FROM numbers WHERE number = 3')).toEqual(expected);
  });

  test("nor do the reader's own views and writes reach one", async () => {
    await script(
      reader,
      `CREATE VIEW den.mine AS SELECT id FROM joined WHERE code::int = 3;
       CREATE TABLE den.kept AS TABLE den.mine;
       DELETE FROM den.kept USING joined WHERE kept.id = joined.id AND 10 / rank = 5`,
    );
    const expected = await inPostgres('SELECT count(*) FROM v WHERE code::int = 3 AND 10 / rank <> 5');
    expect(await lines(reader, 'SELECT count(*) FROM den.kept')).toEqual(expected);
  });

  test('tests that cannot leak go down to the scan, and to a foreign server', async () => {
    const where = "WHERE id = 5 AND lower(code) LIKE '5%' AND 10 / rank > 0 AND replace(code, '5', '55') <> ''";
    const [above, below] = (await plan(reader, `SELECT id FROM filtered ${where}`)).split('Barrier filtered');
    expect(above).toMatch(/10 \/ rank.*replace/);
    expect(below).toMatch(/lower.*\n *Scan people .*only shard \d/);
    // The kernel's optimizer would move `replace` down, were it not for the offset.
    expect(await plan(reader, `VERBOSE SELECT id FROM filtered ${where}`)).toMatch(/OFFSET 0\).*replace/);
    const sent = (await plan(reader, `SELECT id FROM far ${where}`)).match(/SQL: .*/g)?.join();
    expect(sent).toMatch(/"id" = 5/);
    expect(sent).not.toMatch(/10|replace/);
    expect(await plan(reader, 'SELECT sum(rank) FROM far WHERE id < 9')).toMatch(/SQL: .*sum/);
  });

  test('it is none to whoever may read the tables, for as long as they may', async () => {
    const sql = 'SELECT count(*) FROM joined WHERE code::int = 1';
    const expected = await inPostgres(sql.replace('joined', 'v'));
    expect(await lines(reader, sql)).toEqual(expected);
    await admin.execute('GRANT SELECT ON people, teams, far_people, far_teams TO reader');
    expect(await plan(reader, sql)).not.toContain('Barrier');
    expect(await failure(reader, sql)).toMatch(/^22P02/);
    // The reader has no login at the server, and so may not read those after all.
    expect(await plan(reader, sql.replace('joined', 'far'))).toContain('Barrier');
    await admin.execute('REVOKE SELECT ON people, teams, far_people, far_teams FROM reader');
    expect(await lines(reader, sql)).toEqual(expected);
  });

  test('security_barrier makes it one for everybody', async () => {
    const sql = 'SELECT count(*) FROM v WHERE code::int = 1';
    const options = "SELECT reloptions FROM pg_class WHERE relname = 'v'";
    await admin.execute(`CREATE VIEW v WITH (security_barrier) AS ${VIEWS.joined}`);
    expect(await lines(admin, sql)).toEqual(await inPostgres(sql));
    expect(await lines(admin, options)).toEqual(await inPostgres(options));
    expect(await plan(admin, `ANALYZE ${sql}`)).toContain('rows moved');
    await admin.execute(`CREATE OR REPLACE VIEW v WITH (security_barrier = off) AS ${VIEWS.joined}`);
    expect(await plan(admin, sql)).not.toContain('Barrier');
    await admin.execute('GRANT SELECT ON v TO reader');
    expect(await lines(reader, sql)).toEqual(await inPostgres(sql));
    expect(await failure(admin, 'CREATE VIEW w WITH (security_barrier = 2) AS SELECT 1')).toMatch(/^22023/);
  });

  test('EXPLAIN tells neither how many hidden rows pass a test nor where their values end', async () => {
    const sql = "SELECT id FROM joined WHERE code = 'secret'";
    expect(await plan(reader, `ANALYZE ${sql}`)).not.toMatch(/\d rows?\b|\d k?B\b|batch(es)? pruned/);
    expect(await plan(reader, `(ANALYZE, FORMAT JSON) ${sql}`)).not.toMatch(/"(rows|bytes|batches)\w*":/);
    const shape = async (db: Database, least: number) => {
      const text = await plan(db, `VERBOSE SELECT count(*) FROM filtered JOIN picks ON rank = n WHERE id > ${least}`);
      return text.match(/=> \w+|Scan \w+|hashes/g);
    };
    expect(await shape(admin, 6000)).not.toEqual(await shape(admin, 1));
    expect(await shape(reader, 6000)).toEqual(await shape(reader, 1));
  });
});
