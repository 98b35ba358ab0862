// Writers and lockers that meet. Each story must end for our sessions, on two coordinators, as it does for PostgreSQL's.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type pg from 'pg';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { eventually, kill, pidOf } from '../support/nodes.ts';
import { postgresInstalled, postgresProgram } from '../support/postgres.ts';
import { connectPg, postgresUrl } from '../support/postgres-clients.ts';
import { type Both, startBoth } from '../support/side-by-side.ts';

const RC = 'BEGIN ISOLATION LEVEL READ COMMITTED';
const RR = 'BEGIN ISOLATION LEVEL REPEATABLE READ';
const SETUP = `DROP TABLE IF EXISTS t, u CASCADE; CREATE TABLE t (id int PRIMARY KEY, n int);
  INSERT INTO t VALUES (1, 9), (2, 10), (3, 20)`;
const ALL = 'c TABLE t ORDER BY 1';
const NEXT = 'SELECT id FROM t WHERE n > 0 ORDER BY id LIMIT 1 FOR UPDATE';
const UPSERT = 'INSERT INTO t VALUES (7, 1) ON CONFLICT (id) DO UPDATE SET n = t.n + 1';

/** Each step names its session. With `…` it must wait, and its answer is taken before that session's next step. */
const STORIES: Record<string, string[]> = {
  'an update waits, and goes on from the new version': [
    `a ${RC}; UPDATE t SET n = n + 100 WHERE id = 1`,
    `b… ${RC}; UPDATE t SET n = n + 100 WHERE id = 1 RETURNING n`,
    'a COMMIT',
    'b SELECT 1',
    'd… UPDATE t SET n = n * 2 WHERE id = 1 RETURNING n',
    'b COMMIT',
    'd SELECT 1',
  ],
  'a delete takes neither the row that has ceased to match, nor the one that has come to': [
    `a ${RC}; UPDATE t SET n = n + 1`,
    `b… ${RC}; DELETE FROM t WHERE n = 10`,
    'a COMMIT',
    'b COMMIT',
  ],
  'the same, where only their lineage tells the rows apart': [
    'a CREATE TABLE u (hits int); INSERT INTO u VALUES (9), (10)',
    `a ${RC}; UPDATE u SET hits = hits + 1`,
    `b… ${RC}; DELETE FROM u WHERE hits = 10`,
    'a COMMIT',
    'b COMMIT; TABLE u ORDER BY 1',
  ],
  'the same, in partitions': [
    `a CREATE TABLE u (k int, hits int) PARTITION BY LIST (k); CREATE TABLE u1 PARTITION OF u FOR VALUES IN (1);
       CREATE TABLE u2 PARTITION OF u DEFAULT; INSERT INTO u VALUES (1, 9), (1, 10), (1, 11), (2, 9), (2, 10)`,
    `a ${RC}; UPDATE u SET hits = hits + 1`,
    `b… ${RC}; UPDATE u SET hits = -hits WHERE hits IN (SELECT n FROM t WHERE id = 2) OR hits = 11`,
    'a UPDATE t SET n = 11 WHERE id = 2; COMMIT',
    'b COMMIT; TABLE u ORDER BY 1, 2',
  ],
  'the same, among many rows': [
    'a INSERT INTO t SELECT i, i % 2 FROM generate_series(4, 3000) s (i)',
    `a ${RC}; UPDATE t SET n = n + 1`,
    `b… ${RC}; DELETE FROM t WHERE n BETWEEN 1 AND 2`,
    'a COMMIT',
    'b COMMIT; DELETE FROM t WHERE id > 3',
  ],
  'a statement that has waited reads other rows as they were when it began': [
    'a CREATE TABLE u (id int, n int); INSERT INTO u VALUES (1, 100), (2, 200)',
    `a ${RC}; UPDATE t SET n = n + 1; UPDATE u SET n = 0; INSERT INTO u VALUES (3, 300)`,
    `b… ${RC}; UPDATE t SET n = t.n + u.n + (SELECT max(n) FROM t) FROM u WHERE u.id = t.id`,
    'a COMMIT',
    'b COMMIT',
  ],
  'a row that is deleted and inserted again is another row': [
    `a ${RC}; DELETE FROM t WHERE id = 1; INSERT INTO t VALUES (1, 0)`,
    `b… ${RC}; UPDATE t SET n = 5 WHERE id = 1`,
    'a COMMIT',
    'b COMMIT',
  ],
  'a later statement at REPEATABLE READ goes on after a rollback, and fails after a commit': [
    `a ${RC}; UPDATE t SET n = 0 WHERE id = 2; SAVEPOINT s; UPDATE t SET n = 0 WHERE id = 1`,
    `b… ${RR}; TABLE t; UPDATE t SET n = 1 WHERE id = 1`,
    'a ROLLBACK TO s',
    'b… SELECT id FROM t WHERE id = 2 FOR SHARE',
    'a COMMIT',
    'b COMMIT',
  ],
  'inserts and upserts wait for a key': [
    `a ${RC}; INSERT INTO t VALUES (7, 1), (8, 1)`,
    `b… ${RC}; ${UPSERT} RETURNING n`,
    `d… ${RC}; INSERT INTO t VALUES (8, 2)`,
    'a COMMIT',
    'b COMMIT',
    'd COMMIT',
  ],
  'a merge judges the new version, or inserts': [
    `a ${RC}; UPDATE t SET n = 0 WHERE id = 1; DELETE FROM t WHERE id = 2`,
    `b… ${RC}; MERGE INTO t USING (VALUES (1), (2)) s (id) ON t.id = s.id WHEN MATCHED AND n > 0 THEN DELETE
       WHEN MATCHED THEN UPDATE SET n = -1 WHEN NOT MATCHED THEN INSERT VALUES (s.id, -2)`,
    'a COMMIT',
    'b COMMIT',
  ],
  'FOR UPDATE keeps to the rows that it found, in their first order': [
    `a ${RC}; UPDATE t SET n = 30 - n; INSERT INTO t VALUES (4, 15)`,
    `b… ${RC}; SELECT * FROM t WHERE n < 15 FOR SHARE`,
    `d… ${RC}; SELECT *, (SELECT max(id) FROM t) FROM t WHERE n > 0 ORDER BY n LIMIT 2 OFFSET 1 FOR SHARE`,
    'a COMMIT',
    'b COMMIT',
    'd COMMIT',
  ],
  'a LIMIT goes on past the rows that have ceased to match': [
    'a INSERT INTO t SELECT i, 1 FROM generate_series(4, 3000) s (i)',
    `a ${RC}; UPDATE t SET n = (id > 200)::int * (5000 - id); INSERT INTO t VALUES (0, 1)`,
    `b… ${RC}; ${NEXT}`,
    `d… ${RC}; UPDATE t SET n = -n WHERE id IN (SELECT id FROM t WHERE id > 299 AND n > 0 ORDER BY n, id LIMIT 2 FOR UPDATE) RETURNING 1`,
    'a COMMIT',
    'b COMMIT',
    'd COMMIT; DELETE FROM t WHERE id > 3 AND n >= 0',
  ],
  'rows that are locked together stay together, and the rest of the query is as it was': [
    'a CREATE TABLE u (id int, k int); INSERT INTO u VALUES (1, 9), (2, 10), (3, 20), (3, 20)',
    `a ${RC}; UPDATE t SET n = 19 - n WHERE id < 3; INSERT INTO u VALUES (1, 10)`,
    `b… ${RC}; SELECT t.id, u.id FROM t JOIN u ON u.k = t.n ORDER BY 1, 2 FOR SHARE`,
    `d… ${RC}; SELECT * FROM (SELECT t.* FROM t JOIN u USING (id) FOR SHARE OF t) s JOIN u USING (id) ORDER BY 1`,
    'a COMMIT',
    'b COMMIT',
    'd COMMIT',
  ],
  'a merge neither takes a row that has come to match, nor looks again at one that it passed over': [
    'a CREATE TABLE u (id int, n int); INSERT INTO u VALUES (1, 1), (2, 0), (3, 0), (5, 1)',
    `a ${RC}; UPDATE u SET n = n + 1; DELETE FROM u WHERE id IN (3, 5); INSERT INTO u VALUES (4, 7), (5, 7); UPDATE t SET n = 0`,
    `b… ${RC}; MERGE INTO u USING generate_series(1, 5) s (id) ON u.id = s.id
       WHEN MATCHED AND n > 0 THEN UPDATE SET n = n + (SELECT max(n) FROM t) WHEN NOT MATCHED THEN INSERT VALUES (s.id, -1)`,
    'a COMMIT',
    'b COMMIT; TABLE u ORDER BY 1, 2',
  ],
  'a join may test the column that has changed': [
    `a ${RC}; UPDATE t SET n = n - 5`,
    `b… ${RC}; UPDATE t SET n = n - v.take FROM (VALUES (1, 5), (2, 5)) v (id, take) WHERE t.id = v.id AND n >= v.take`,
    `d… ${RC}; MERGE INTO t USING (VALUES (3, 5)) v (id, take) ON t.id = v.id AND n >= take WHEN MATCHED THEN UPDATE SET n = n - take`,
    'a COMMIT',
    'b COMMIT',
    'd COMMIT',
  ],
  'a later write of a WITH keeps to its rows too': [
    `a ${RC}; UPDATE t SET n = n + 1`,
    `b… ${RC}; WITH one AS (UPDATE t SET n = 0 WHERE id = 3 RETURNING n) DELETE FROM t WHERE n = 10 + (TABLE one)`,
    'a COMMIT',
    'b COMMIT',
  ],
  'a large update through a parent is followed, but not into another partition': [
    `a CREATE TABLE u (id int PRIMARY KEY, n int) PARTITION BY RANGE (id); CREATE TABLE u1 PARTITION OF u FOR VALUES FROM (0) TO (9);
       CREATE TABLE u2 PARTITION OF u DEFAULT; INSERT INTO u SELECT i, i FROM generate_series(1, 3000) s (i)`,
    `a ${RC}; UPDATE u SET n = n + 1`,
    `b… ${RC}; UPDATE u SET n = -n WHERE n IN (20, 21)`,
    `d… ${RC}; SELECT * FROM u WHERE n BETWEEN 7 AND 10 ORDER BY n DESC FOR UPDATE`,
    'a COMMIT',
    'b COMMIT; SELECT * FROM u WHERE n < 0',
    'd UPDATE u SET id = 5000 WHERE id = 1',
    `b… ${RC}; UPDATE u SET n = 0 WHERE n = 2`,
    'd COMMIT',
    'b COMMIT',
  ],
  'a deadlock': [
    "a SET deadlock_timeout = '1min'",
    "b SET deadlock_timeout = '10ms'",
    `a ${RC}; UPDATE t SET n = 1 WHERE id = 1`,
    `b ${RC}; UPDATE t SET n = 2 WHERE id = 2`,
    'a… UPDATE t SET n = 1 WHERE id = 2',
    'b UPDATE t SET n = 2 WHERE id = 1',
    'a COMMIT',
  ],
  'a job queue': [
    `a ${RC}; ${NEXT} SKIP LOCKED`,
    `b ${RR}; UPDATE t SET n = 0 WHERE id = (${NEXT} SKIP LOCKED) RETURNING id`,
    `c ${NEXT} NOWAIT`,
    `c SET lock_timeout = '10ms'; ${NEXT}`,
    `c WITH job AS (${NEXT} SKIP LOCKED) UPDATE t SET n = n + 1 FROM job WHERE t.id = job.id RETURNING t.id`,
    'c SELECT id FROM t ORDER BY id OFFSET 1 FOR UPDATE SKIP LOCKED',
    `d… ${RC}; ${NEXT}`,
    'a UPDATE t SET n = 0 WHERE id = 1',
    'b COMMIT',
    'a COMMIT',
    'd COMMIT',
  ],
  'the four strengths': [
    `a ${RC}; SELECT n FROM t WHERE id = 1 FOR KEY SHARE; SELECT n FROM t WHERE id = 2 FOR SHARE`,
    ...['UPDATE', 'NO KEY UPDATE', 'SHARE', 'KEY SHARE'].map(
      (mode) => `b SELECT id FROM t ORDER BY 1 FOR ${mode} SKIP LOCKED`,
    ),
    'b UPDATE t SET n = 0 WHERE id = 1',
    'b… DELETE FROM t WHERE id = 1',
    'a COMMIT',
    'b SELECT 1',
  ],
  'joins, subqueries, views and partitions': [
    `a CREATE TABLE u (id int) PARTITION BY LIST (id); CREATE TABLE u1 PARTITION OF u FOR VALUES IN (1);
       CREATE TABLE u2 PARTITION OF u DEFAULT; INSERT INTO u VALUES (1), (2); CREATE VIEW v AS SELECT id + 0 AS k FROM t`,
    `a ${RC}; SELECT t.n, u.tableoid::regclass::text FROM t JOIN u USING (id) WHERE id = 2 FOR UPDATE OF u`,
    'a SELECT * FROM (SELECT * FROM t FOR UPDATE) s WHERE n = 9',
    'b SELECT * FROM u FOR UPDATE SKIP LOCKED',
    'b SELECT * FROM (TABLE v) s ORDER BY k DESC FOR UPDATE SKIP LOCKED',
    'b SELECT * FROM t, u ORDER BY 1 LIMIT 1 FOR SHARE SKIP LOCKED',
    'b SELECT count(*) FROM t FOR UPDATE',
    'b SELECT * FROM t FOR UPDATE OF u',
    'b BEGIN READ ONLY; SELECT * FROM t FOR SHARE',
  ],
  'LOCK TABLE holds off writers, lockers and definitions': [
    'a LOCK t',
    `a ${RC}; INSERT INTO t VALUES (4, 0)`,
    `b ${RR}; LOCK t IN SHARE MODE NOWAIT`,
    `b… ROLLBACK; ${RR}; LOCK t IN SHARE MODE; SELECT count(*) FROM t`,
    'a COMMIT',
    "b SELECT mode FROM pg_locks WHERE relation = 't'::regclass AND mode = 'ShareLock'",
    'a… INSERT INTO t SELECT max(id) + 1, 0 FROM t',
    'b INSERT INTO t VALUES (5, 0); COMMIT',
    `a ${RC}; LOCK t IN ACCESS SHARE MODE`,
    'b… ALTER TABLE t ADD m int',
    'a COMMIT',
    'b SELECT 1',
  ],
};

const ask = (client: pg.Client, text: string) =>
  client.query({ text, rowMode: 'array' }).then(
    (results) => {
      const { command, rowCount, rows } = [results].flat().at(-1)!;
      return `${command} ${rowCount ?? ''} ${rows.join(' ')}`.trim();
    },
    (error) => error.code as string,
  );

describe.skipIf(!postgresInstalled)('row locks', () => {
  let both: Both;
  const clients: pg.Client[] = [];
  beforeAll(async () => {
    both = await startBoth();
  });
  afterEach(() => Promise.all(clients.splice(0).map((client) => client.end())));
  afterAll(() => both?.stop());

  async function connect(url: string) {
    const client = await connectPg(url);
    clients.push(client);
    return client;
  }
  const second = () => postgresUrl(both.cluster.nodes[1]!.url);

  async function tell(steps: string[], url: string) {
    const other = url === both.ours ? second() : url;
    const [a, b, c, d] = await Promise.all([url, other, url, other].map(connect));
    await c!.query(SETUP);
    const answers: Promise<string>[] = [];
    const last = new Map<pg.Client, Promise<string>>();
    for (const step of [...steps, ALL]) {
      const client = { a, b, c, d }[step[0]!]!;
      await last.get(client);
      const answer = ask(client, step.slice(2)).then((text) => `${step} => ${text}`);
      answers.push(answer);
      last.set(client, answer);
      const blocked = `SELECT cardinality(pg_blocking_pids(${(client as unknown as { processID: number }).processID})) > 0`;
      if (step[1] === '…') await eventually(async () => expect(await ask(c!, blocked), step).toBe('SELECT 1 true'));
      else await answer;
    }
    return Promise.all(answers);
  }

  test.for(Object.entries(STORIES))('%s', async ([, steps]) => {
    const [ours, theirs] = await both.onBoth((url) => tell(steps, url));
    expect(ours).toEqual(theirs);
  });

  // In PostgreSQL two waiters race for the row's new version, so it cannot say what to expect.
  test('writers that wait for one row have it in turn', async () => {
    const update = (value: string) => `UPDATE t SET n = ${value} WHERE id = 1`;
    const waits = [`a ${RC}; ${update('n + 100')}`, `b… ${RC}; ${update('n + 100')}`, `d… ${update('n * 2')}`];
    const answers = await tell([...waits, 'a COMMIT', 'b COMMIT', 'd SELECT 1'], both.ours);
    expect(answers.at(-1)).toBe(`${ALL} => SELECT 3 1,${(9 + 100 + 100) * 2} 2,10 3,20`);
  });

  // PostgreSQL passes the row over, since it no longer matches the row that it was joined to.
  test.for([
    'UPDATE t SET n = u.n + 100 FROM u WHERE t.n = u.n',
    'DELETE FROM t USING u WHERE t.n = u.n',
    'SELECT * FROM t WHERE n IN (TABLE u) FOR UPDATE',
    'MERGE INTO t USING u ON t.n = u.n WHEN MATCHED THEN DELETE',
  ])('a row that has come to be joined to another is a conflict: %s', async (sql) => {
    const waiter = `b… ${RC}; ${sql}`;
    const holder = `a ${RC}; UPDATE t SET n = 11 WHERE id = 1`;
    const steps = ['a CREATE TABLE u (n int); INSERT INTO u VALUES (9), (11)', holder, waiter, 'a COMMIT', 'b COMMIT'];
    expect(await tell(steps, both.ours)).toContain(`${waiter} => 40001`);
  });

  test('at the default level, a first statement waits and goes on', async () => {
    const sessions = await Promise.all(Array.from({ length: 8 }, (_, at) => connect(at % 2 ? both.ours : second())));
    await sessions[0]!.query(
      `${SETUP}; CREATE TABLE u (id int); INSERT INTO t SELECT generate_series(4, 10), 0; UPDATE t SET n = 0`,
    );
    await Promise.all(
      sessions.map(async (session, at) => {
        for (let round = 0; round < 8; round++) {
          const id = 1 + ((round + (at >> 2)) % 10);
          await session.query(`BEGIN; UPDATE t SET n = n + 1 WHERE id = ${id}; INSERT INTO u VALUES (${id}); COMMIT`);
        }
      }),
    );
    const agree = 'SELECT sum(n), bool_and(n = (SELECT count(*) FROM u WHERE u.id = t.id)) FROM t';
    expect(await ask(sessions[0]!, agree)).toBe('SELECT 1 64,true');
  });

  test("roles and databases give sessions their parameters, and a role's come first", async () => {
    const [ours, theirs] = await both.onBoth(async (url) => {
      const admin = await connect(url);
      const { name } = (await admin.query('SELECT current_database() AS name')).rows[0];
      await admin.query(`CREATE USER clerk PASSWORD 'clerk'; ALTER DATABASE ${name} SET lock_timeout = '1s';
        ALTER DATABASE ${name} SET app.mode = 'all'; ALTER ROLE clerk SET lock_timeout = '2s';
        ALTER ROLE clerk IN DATABASE ${name} SET search_path = a, "B"; ALTER ROLE clerk SET timezone = 'Asia/Tokyo';
        ALTER ROLE clerk RESET timezone`);
      const clerk = await connect(url.replace(/\/\/.*@/, '//clerk:clerk@'));
      const shown = "SELECT current_setting(unnest(ARRAY['lock_timeout', 'app.mode', 'search_path']))";
      const answers = [
        await ask(clerk, `SET lock_timeout = 0; RESET lock_timeout; ${shown}`),
        await ask(clerk, `ALTER DATABASE ${name} RESET ALL`),
        await ask(clerk, "ALTER ROLE clerk SET lock_timeout = 'soon'"),
        await ask(admin, 'SELECT setdatabase > 0, setrole > 0, setconfig::text FROM pg_db_role_setting ORDER BY 1, 2'),
      ];
      await admin.query(`ALTER DATABASE ${name} RESET ALL; DROP USER clerk`);
      return [...answers, await ask(admin, 'TABLE pg_db_role_setting')];
    });
    expect(ours).toEqual(theirs);
  });

  test("pgbench's default script has no failure at READ COMMITTED, and its balances agree", async () => {
    const pgbench = (...flags: string[]) => promisify(execFile)(postgresProgram('pgbench'), [...flags, both.ours]);
    const client = await connect(both.ours);
    await client.query("ALTER ROLE CURRENT_USER SET default_transaction_isolation = 'read committed'");
    await pgbench('-i', '-I', 'dtGp');
    const { stdout } = await pgbench('-n', '-c', '16', '-t', '5');
    expect(stdout).toContain('actually processed: 80/80');
    const sums = [
      'abalance) FROM pgbench_accounts',
      'tbalance) FROM pgbench_tellers',
      'bbalance) FROM pgbench_branches',
    ];
    const agree = `SELECT count(*), ${sums.map((sum) => `sum(delta) = (SELECT sum(${sum})`)} FROM pgbench_history`;
    expect(await ask(client, agree)).toBe('SELECT 1 80,true,true,true');
  });

  test('runs of a prepared insert that come together each get their own number, error and privileges', async () => {
    const [ours, theirs] = await both.onBoth(async (url) => {
      const admin = await connect(url);
      await admin.query(`${SETUP}; CREATE TABLE u (id serial PRIMARY KEY, n int UNIQUE CHECK (n <> 13), at timestamptz DEFAULT now());
        CREATE USER writer PASSWORD 'writer'; GRANT ALL ON u, u_id_seq TO writer`);
      const sessions = await Promise.all([0, 1, 2, 3].map(() => connect(url.replace(/\/\/.*@/, '//writer:writer@'))));
      const insert = async (session: pg.Client, n: number | string) => {
        const failed = await session.query({ name: 'add', text: 'INSERT INTO u (n) VALUES ($1)', values: [n] }).then(
          () => undefined,
          (error) => error.code as string,
        );
        return failed ?? ask(session, "SELECT n FROM u WHERE id = (SELECT currval('u_id_seq'))");
      };
      const answers: string[][] = [];
      const round = async (...values: (number | string)[]) =>
        answers.push(await Promise.all(values.map((n, at) => insert(sessions[at]!, n))));
      for (const first of [0, 4, 8, 12, 16]) await round(first, first + 1, first + 2, first + 3);
      await round('x', 20, 0, 21);
      await sessions[1]!.query('CREATE TEMP TABLE u (id serial, n int)');
      await round(22, 23, 24, 25);
      await admin.query('REVOKE INSERT ON u FROM writer');
      await round(26, 27, 28, 29);
      await sessions[1]!.query('DROP TABLE pg_temp.u');
      const kept = await ask(admin, 'SELECT array_agg(n ORDER BY n), count(DISTINCT at) > 5 FROM u');
      await admin.query('DROP TABLE u; DROP USER writer');
      return [answers, kept];
    });
    expect(ours).toEqual(theirs);
  });

  test('no update is lost when the leader is killed while rows are locked', async () => {
    const [holder, waiter, doomed] = await Promise.all(
      [both.ours, second(), postgresUrl(both.cluster.nodes[0]!.url)].map(connect),
    );
    await holder!.query(SETUP);
    await holder!.query(`${RC}; UPDATE t SET n = n + 100 WHERE id = 1`);
    await doomed!.query(`${RC}; UPDATE t SET n = 0 WHERE id = 2`);
    await kill(pidOf(both.cluster.nodes[0]!.dir));
    await both.cluster.up();
    const waiting = ask(waiter!, 'UPDATE t SET n = n + 1');
    // On a slow machine the lease runs out, and then the holder's lock is gone and it may lose.
    const committed = await ask(holder!, 'COMMIT');
    expect(['COMMIT', '40001']).toContain(committed);
    expect(await waiting).toBe('UPDATE 3');
    expect(await ask(waiter!, 'SELECT n FROM t ORDER BY id')).toBe(
      `SELECT 3 ${committed === 'COMMIT' ? 110 : 10} 11 21`,
    );
  });

  test('a writer goes on when the client or the coordinator that held its row is gone', async () => {
    const [holder, waiter, remote] = await Promise.all([both.ours, both.ours, second()].map(connect));
    await holder!.query(SETUP);
    await holder!.query('BEGIN; SELECT * FROM t WHERE id = 1 FOR UPDATE');
    await remote!.query('BEGIN; UPDATE t SET n = 0 WHERE id = 2');
    await holder!.end();
    await kill(pidOf(both.cluster.nodes[1]!.dir));
    await both.cluster.up();
    expect(await ask(waiter!, 'UPDATE t SET n = n + 1')).toBe('UPDATE 3');
    expect(await ask(waiter!, 'SELECT sum(n) FROM t')).toBe('SELECT 1 42');
  });
});
