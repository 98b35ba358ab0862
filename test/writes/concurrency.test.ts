import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Cluster, startCluster } from '../support/cluster.ts';
import { codeOf, failure, lines, script } from '../support/sql.ts';

let cluster: Cluster;
let db: Database;
/** Two clients for each of the four coordinators. */
let clients: Database[];

beforeAll(async () => {
  cluster = await startCluster({ nodes: 3 });
  db = await connect(cluster.url);
  clients = await Promise.all([...cluster.nodes, ...cluster.nodes].map(({ url }) => connect(url)));
});
afterAll(async () => {
  await Promise.all([db, ...(clients ?? [])].map((client) => client?.close()));
  await cluster?.stop();
});

test.each(["shard_key = 'id'", "shard_key = 'client'", 'shard = all'])(
  'of concurrent inserts of one key exactly one wins, with %s',
  async (placement) => {
    await script(
      db,
      `DROP TABLE IF EXISTS race; CREATE TABLE race (id int PRIMARY KEY, client int) WITH (${placement})`,
    );
    const winners = [];
    for (let id = 0; id < 8; id++) {
      const outcomes = await Promise.all(
        clients.map((client, n) => failure(client, `INSERT INTO race VALUES (${id}, ${n})`)),
      );
      expect(outcomes.map((outcome) => outcome.slice(0, 5)).sort()).toEqual([...Array(7).fill('23505'), 'it di']);
      winners.push(`${id}|${outcomes.indexOf('it did not fail')}`);
    }
    expect(await lines(db, 'TABLE race ORDER BY id')).toEqual(winners);
  },
);

test.each([
  'UPDATE counter SET n = n + 1',
  'INSERT INTO counter VALUES (2, 1) ON CONFLICT (id) DO UPDATE SET n = counter.n + 1',
])('concurrent autocommits all succeed and lose nothing: %s', async (sql) => {
  await script(
    db,
    'DROP TABLE IF EXISTS counter; CREATE TABLE counter (id int PRIMARY KEY, n int); INSERT INTO counter VALUES (1, 0)',
  );
  await Promise.all(clients.map((client) => script(client, Array(8).fill(sql).join(';'))));
  expect(await lines(db, 'SELECT sum(n) FROM counter')).toEqual(['64']);
});

test('inserts that are committed together keep their own outcomes, and get different identities', async () => {
  await db.execute('CREATE TABLE grouped (id serial PRIMARY KEY, n int CHECK (n % 10 <> 0))');
  const numbers = Array.from({ length: 120 }, (_, n) => n);
  const outcomes = await Promise.all(
    numbers.map((n) => failure(clients[n % 2]!, `INSERT INTO grouped (n) VALUES (${n})`)),
  );
  expect(numbers.filter((n) => outcomes[n] !== 'it did not fail')).toEqual(numbers.filter((n) => n % 10 === 0));
  expect(await lines(db, 'SELECT n FROM grouped ORDER BY n')).toEqual(numbers.filter((n) => n % 10 !== 0).map(String));
});

test('a large load commits beside a stream of small inserts, and not if one of them took its key', async () => {
  await db.execute('CREATE TABLE busy (id int PRIMARY KEY)');
  let next = 0;
  let loading = true;
  const small = clients.slice(0, 3).map(async (client) => {
    while (loading) await client.execute(`INSERT INTO busy VALUES (${--next})`);
  });
  await db.execute('INSERT INTO busy SELECT generate_series(1, 200000)');
  const session = await db.session();
  await script(session, 'BEGIN; INSERT INTO busy SELECT generate_series(200001, 400000)');
  await db.execute('INSERT INTO busy VALUES (300000)');
  const outcome = await failure(session, 'COMMIT');
  loading = false;
  await Promise.all(small);
  expect(outcome).toMatch(/^23505/);
  expect(await lines(db, 'SELECT count(*), count(DISTINCT id) FROM busy')).toEqual([
    `${200001 - next}|${200001 - next}`,
  ]);
});

test("a mirror table's copies get the same values from now() and random()", async () => {
  await script(
    db,
    `CREATE TABLE drawn (id int, at timestamptz DEFAULT now(), luck float8 DEFAULT random(), tag uuid) WITH (shard = all);
     INSERT INTO drawn (id) SELECT generate_series(1, 20); UPDATE drawn SET tag = gen_random_uuid(), luck = luck + random() WHERE random() < 0.5`,
  );
  // An idle coordinator that is a data node reads its own copy.
  const copies = [];
  for (const client of clients.slice(0, 3)) copies.push(await lines(client, 'TABLE drawn ORDER BY id'));
  expect(copies[0]).toHaveLength(20);
  expect(copies.slice(1)).toEqual([copies[0], copies[0]]);
});

test('transactions that create, rename and grant on unrelated views never fail', async () => {
  await script(db, 'CREATE TABLE facts (n int); CREATE ROLE analyst; GRANT SELECT ON facts TO analyst');
  const build = async (client: Database, model: string) => {
    await client.execute(`CREATE VIEW ${model} AS SELECT 0 AS round FROM facts`);
    for (let round = 1; round <= 5; round++) {
      await client.transaction(async (transaction) => {
        await transaction.execute(`CREATE VIEW ${model}_tmp AS SELECT ${round} AS round FROM facts`);
        await transaction.execute(`ALTER TABLE ${model} RENAME TO ${model}_backup`);
        await transaction.execute(`ALTER TABLE ${model}_tmp RENAME TO ${model}`);
        await transaction.execute(`GRANT SELECT ON ${model} TO analyst`);
        await transaction.execute(`COMMENT ON VIEW ${model} IS 'round ${round}'`);
        await transaction.execute(`DROP VIEW ${model}_backup CASCADE`);
      });
    }
  };
  await Promise.all(clients.slice(0, 4).map((client, n) => build(client, `model${n}`)));
  const models = "SELECT obj_description(oid) FROM pg_class WHERE relname LIKE 'model%'";
  expect(await lines(db, models)).toEqual(Array(4).fill('round 5'));
});

test.each([
  ['CREATE VIEW clash.v AS TABLE clash.t', 'ALTER TABLE clash.t DROP COLUMN b'],
  ['CREATE VIEW clash.v AS TABLE clash.t', 'DROP TABLE clash.t'],
  ['CREATE VIEW clash.v AS SELECT 1', "CREATE TYPE clash.v AS ENUM ('a')"],
  ['CREATE VIEW clash.v AS SELECT 1', 'DROP SCHEMA clash CASCADE'],
  ["COMMENT ON TABLE clash.t IS 'one'", "COMMENT ON TABLE clash.t IS 'two'"],
  ['CREATE TABLE clash.u (a clash.small)', 'ALTER DOMAIN clash.positive SET NOT NULL'],
])('%s conflicts with %s, in either order', async (...pair) => {
  for (const [first, second] of [pair, pair.toReversed()]) {
    await script(
      db,
      `DROP SCHEMA IF EXISTS clash CASCADE; CREATE SCHEMA clash; CREATE TABLE clash.t (a int, b int);
       CREATE DOMAIN clash.positive AS int; CREATE DOMAIN clash.small AS clash.positive`,
    );
    const session = await db.session();
    await script(session, `BEGIN; ${second}`);
    await db.execute(first!);
    expect(await failure(session, 'COMMIT')).toMatch(/^40001/);
    await session.close();
  }
});

test('of a new child and the deletion of its parent, the second to commit fails', async () => {
  await script(
    db,
    `CREATE TABLE owners (id numeric PRIMARY KEY, visits int) WITH (shard_key = 'visits');
     CREATE TABLE pets (owner int REFERENCES owners);
     CREATE TABLE toys (owner bigint REFERENCES owners ON DELETE CASCADE);
     INSERT INTO owners SELECT generate_series(1, 3000), 0`,
  );
  const session = await clients[0]!.session();
  const overtaken = async (first: string, second: string) => {
    await script(session, `BEGIN; ${first}`);
    await script(db, second);
    return codeOf(session.execute('COMMIT'));
  };
  const adopt = (id: number | string, table = 'pets') => `INSERT INTO ${table} SELECT ${id}`;
  const remove = (id: number) => `DELETE FROM owners WHERE id = ${id}`;
  expect(await overtaken(adopt(1), remove(1))).toBe('23503');
  expect(await overtaken(remove(2), adopt(2))).toBe('23503');
  expect(await overtaken(remove(3), adopt(3, 'toys'))).toBe('40001');
  expect(await overtaken(adopt(4), 'UPDATE owners SET id = -4 WHERE id = 4')).toBe('23503');
  expect(await overtaken(adopt('generate_series(100, 2000)'), remove(1999))).toBe('23503');
  expect(await overtaken('DELETE FROM owners WHERE id > 100', adopt(2500))).toBe('23503');
  expect(await overtaken(adopt(5), `${adopt(5)}; UPDATE owners SET visits = 1; ${remove(6)}`)).toBe('ok');
  expect(await overtaken(adopt('generate_series(100, 1500)'), remove(7))).toBe('ok');
  expect(await overtaken(adopt(8), 'TRUNCATE owners CASCADE')).toBe('40001');
  await script(db, 'INSERT INTO owners VALUES (9), (10); CREATE TABLE bills (owner int); INSERT INTO bills VALUES (9)');
  const declare = 'ALTER TABLE bills ADD FOREIGN KEY (owner) REFERENCES owners';
  expect(await overtaken(declare, remove(9))).toBe('40001');
  expect(await overtaken(remove(10), `UPDATE bills SET owner = 10; ${declare}`)).toBe('40001');
});

test('foreign keys hold for grouped inserts, and for the inserts and upserts of the SDK', async () => {
  await script(
    db,
    `CREATE TABLE teams (id int PRIMARY KEY, tag text UNIQUE); INSERT INTO teams VALUES (0, 'a'), (1, 'b');
     CREATE TABLE players (team int REFERENCES teams, tag text REFERENCES teams (tag) ON UPDATE CASCADE)`,
  );
  const teams = Array.from({ length: 12 }, (_, n) => n % 3);
  const codes = await Promise.all(teams.map((team) => codeOf(db.execute(`INSERT INTO players VALUES (${team}, 'a')`))));
  expect(codes).toEqual(teams.map((team) => (team === 2 ? '23503' : 'ok')));
  expect(await codeOf(db.insert('players', [{ team: 1 }, { team: 2 }]))).toBe('23503');
  await db.upsert('teams', [{ id: 0, tag: 'c' }]);
  expect(await lines(db, 'SELECT tag, count(*) FROM players GROUP BY tag')).toEqual(['c|8']);
});

test('coordinators share a sequence, and each session has its own currval', async () => {
  await script(
    db,
    "CREATE SEQUENCE shared CACHE 20; CREATE TABLE numbered (id bigint DEFAULT nextval('shared'), client int)",
  );
  await Promise.all(
    clients.map(async (client, n) => {
      const session = await client.session();
      await session.execute(`INSERT INTO numbered (client) SELECT ${n} FROM generate_series(1, 100)`);
      await session.execute(`INSERT INTO numbered (client) VALUES (${-1 - n})`);
      expect(await lines(session, "SELECT client FROM numbered WHERE id = currval('shared')")).toEqual([
        String(-1 - n),
      ]);
      await session.close();
    }),
  );
  expect(await lines(db, 'SELECT count(DISTINCT id), max(id) FROM numbered')).toEqual(['808|808']);

  const older = await clients[1]!.session();
  await script(older, 'BEGIN; SELECT 1');
  await db.execute('ALTER SEQUENCE shared RESTART WITH 5000');
  expect(await lines(older, "SELECT nextval('shared')")).toEqual(['5000']);
  await lines(clients[2]!, "SELECT setval('shared', 7000)");
  expect(await lines(older, "SELECT nextval('shared')")).toEqual(['7001']);
  await older.close();
});

test("a role's first grants in a schema commit side by side, though each also gives USAGE", async () => {
  await script(db, 'CREATE ROLE viewer; CREATE ROLE guest; CREATE SCHEMA marts');
  const sessions = await Promise.all([db.session(), db.session(), db.session()]);
  for (const [n, role] of ['viewer', 'viewer', 'guest'].entries())
    await script(sessions[n]!, `BEGIN; CREATE VIEW marts.v${n} AS SELECT 1; GRANT SELECT ON marts.v${n} TO ${role}`);
  for (const session of sessions) await session.execute('COMMIT');
  const allowed = ['viewer', 'guest'].map((role) => `has_schema_privilege('${role}', 'marts', 'usage')`);
  expect(await lines(db, `SELECT ${allowed}, has_table_privilege('viewer', 'marts.v1', 'select')`)).toEqual(['t|t|t']);
  // This version of the schema would undo the REVOKE.
  await script(sessions[0], 'BEGIN; GRANT SELECT ON marts.v0 TO PUBLIC');
  await db.execute('REVOKE USAGE ON SCHEMA marts FROM guest');
  expect(await failure(sessions[0], 'COMMIT')).toMatch(/^40001/);
  await Promise.all(sessions.map((session) => session.close()));
});
