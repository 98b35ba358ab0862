import { connect, type Database } from '@colonnade/client';
import { expect, onTestFinished, test } from 'vitest';
import { type Cluster, succeed } from '../support/cluster.ts';
import { flushed } from '../support/nodes.ts';
import { cancelUntil, connectPg, postgresUrl } from '../support/postgres-clients.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { codeOf, lines, script } from '../support/sql.ts';

let cluster: Cluster;
let db: Database;

shareCluster({ nodes: 3 }, (shared) => {
  ({ cluster, db } = shared);
});

test('an insert that waits for its group heeds its timeout and a cancel, and is then not inserted', async () => {
  await script(db, 'CREATE TABLE t (n int UNIQUE) WITH (shard = 3); INSERT INTO t VALUES (0), (9)');
  await flushed(db);
  const [holder] = await lines(db, "SELECT holders FROM sys.segments WHERE table_name = 't'");
  const { pid } = cluster.nodes.find(({ name }) => name === holder)!;
  const [hasty, impatient] = await Promise.all([db.session(), connectPg(postgresUrl(cluster.url))]);
  onTestFinished(() => impatient.end());
  await hasty.execute('SET statement_timeout = 200');

  // Each key is within the range of that node's segment, so it must be looked up there.
  process.kill(pid, 'SIGSTOP');
  onTestFinished(() => void process.kill(pid, 'SIGCONT'));
  const ended: string[] = [];
  const insert = (n: number) => codeOf(db.execute(`INSERT INTO t VALUES (${n})`)).then((code) => ended.push(code));
  const first = insert(1);
  const timedOut = codeOf(hasty.execute('INSERT INTO t VALUES (2)'));
  const [patient, cancelled] = [insert(3), codeOf(impatient.query('INSERT INTO t VALUES (4)'))];
  expect(await timedOut).toBe('57014');
  await cancelUntil(impatient, cancelled);
  expect([await cancelled, ended]).toEqual(['57014', []]);

  process.kill(pid, 'SIGCONT');
  await Promise.all([first, patient]);
  expect([ended, await lines(db, 'TABLE t ORDER BY n')]).toEqual([
    ['ok', 'ok'],
    ['0', '1', '3', '9'],
  ]);
});

test('inserts that are numbered together have their own values, beside other users of the sequence', async () => {
  await script(db, 'CREATE TABLE numbered (id serial PRIMARY KEY, who int, turn int, CHECK (turn <> 3 OR who <> 0))');
  const sessions = await Promise.all(Array.from({ length: 8 }, () => db.session()));
  const given: string[] = [];
  const work = sessions.map(async (session, who) => {
    for (let turn = 0; turn < 6; turn++) {
      const draws = who === 1 && turn > 3;
      const sql = draws
        ? "SELECT nextval('numbered_id_seq')"
        : `INSERT INTO numbered VALUES (DEFAULT, ${who}, ${turn})`;
      const fails = who === 0 && turn === 3;
      expect(await codeOf(session.execute(sql))).toBe(fails ? '23514' : 'ok');
      const own = await lines(session, 'SELECT lastval()');
      const stored = await lines(session, `SELECT id FROM numbered WHERE who = ${who} AND turn = ${turn}`);
      expect(stored).toEqual(draws || fails ? [] : own);
      given.push(...own);
    }
  });
  await Promise.all(work);
  expect(given.map(Number).sort((a, b) => a - b)).toEqual(Array.from({ length: 48 }, (_, at) => at + 1));
  expect(await lines(db, 'SELECT last_value FROM numbered_id_seq')).toEqual(['48']);
});

test('inserts with random values share a commit, and each row has its own', async () => {
  await db.execute(`CREATE TABLE keyed (id uuid PRIMARY KEY DEFAULT gen_random_uuid(), n serial, who int CHECK (who <> 5),
    luck float8 NOT NULL DEFAULT random(), twice float8 GENERATED ALWAYS AS (2 * luck) STORED)`);
  const commits = async () => Number((await lines(db, 'SELECT max(version) FROM sys.history'))[0]);
  const all = (sql: string, from: number) =>
    Promise.all(Array.from({ length: 40 }, (_, at) => codeOf(db.execute(sql, [from + at]))));
  for (const sql of ['(who) VALUES ($1)', '(id, who) VALUES (gen_random_uuid(), $1), (DEFAULT, $1)']) {
    const before = await commits();
    expect(new Set(await all(`INSERT INTO keyed ${sql}`, 100))).toEqual(new Set(['ok']));
    expect((await commits()) - before).toBeLessThan(40);
  }
  expect((await all('INSERT INTO keyed (who) VALUES ($1)', 0)).filter((code) => code !== 'ok')).toEqual(['23514']);
  const apart =
    'SELECT count(*), count(DISTINCT id), count(DISTINCT n), count(DISTINCT luck), bool_and(twice = 2 * luck)';
  expect(await lines(db, `${apart} FROM keyed`)).toEqual(['159|159|159|159|t']);
});

test.each(['tenants', 'parted'])("a CHECK that reads a setting is given each session's own, in %s", async (table) => {
  const check = "CHECK (named = current_setting('app.tenant'))";
  await script(
    db,
    table === 'tenants'
      ? `CREATE TABLE tenants (named text ${check}, sender text)`
      : `CREATE TABLE parted (named text, sender text) PARTITION BY LIST (named);
         CREATE TABLE part PARTITION OF parted (${check}) DEFAULT`,
  );
  const sessions = await Promise.all(Array.from({ length: 4 }, () => db.session()));
  for (const [at, session] of sessions.entries()) await session.execute(`SET app.tenant = '${at}'`);
  for (let round = 0; round < 8; round++)
    await Promise.all(
      sessions.map((session, at) => codeOf(session.execute(`INSERT INTO ${table} VALUES ('0', '${at}')`))),
    );
  expect(await lines(db, `SELECT sender, count(*) FROM ${table} GROUP BY 1`)).toEqual(['0|8']);
});

test('after a restart without one data node of three, a mirror table can be read', async () => {
  await script(db, 'CREATE TABLE m (n int) WITH (shard = all); INSERT INTO m VALUES (1), (2)');
  await succeed(['local', 'down', cluster.dir]);
  await Promise.all(cluster.nodes.filter(({ name }) => name !== 'data2').map(({ dir }) => succeed(['start', dir])));
  const again = await connect(cluster.url);
  onTestFinished(() => again.close());
  expect(await lines(again, 'TABLE m ORDER BY n')).toEqual(['1', '2']);
});
