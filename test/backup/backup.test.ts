import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { type Cluster, COMMAND, colonnade, startCluster, temporaryDirectory } from '../support/cluster.ts';
import { runExample } from '../support/examples.ts';
import { eventually } from '../support/nodes.ts';
import { failure, lines, script } from '../support/sql.ts';

const root = temporaryDirectory();
const dest = join(root, 'nightly');
let source: Cluster;
let target: Cluster;
let from: Database;
let to: Database;

const run = (cluster: Cluster, ...args: string[]) =>
  colonnade(args, { env: { COLONNADE_URL: cluster.url, XDG_CONFIG_HOME: join(root, 'config') } });

async function succeed(cluster: Cluster, ...args: string[]) {
  const { status, stderr } = await run(cluster, ...args);
  expect(status, stderr).toBe(0);
  return stderr;
}

async function as(cluster: Cluster, user: string, password: string, database = 'main') {
  const db = await connect({ url: cluster.url, user, password, database });
  onTestFinished(() => db.close());
  return db;
}

const tableNames = (db: Database) =>
  lines(db, "SELECT table_name FROM information_schema.tables WHERE table_schema = 'public' ORDER BY 1");

beforeAll(async () => {
  [source, target] = await Promise.all([startCluster({ nodes: 2 }), startCluster({ nodes: 3 })]);
  [from, to] = await Promise.all([connect(source.url), connect(target.url)]);
  await from.admin.createDatabase('Archive');
  await script(
    from,
    `CREATE ROLE tellers;
    CREATE USER ann WITH PASSWORD 'ann-secret';
    GRANT tellers TO ann;
    CREATE TABLE accounts (id int PRIMARY KEY, balance bigint NOT NULL CHECK (balance > -100000));
    INSERT INTO accounts SELECT g, 1000 FROM generate_series(1, 40) g;
    CREATE TABLE moves (id bigint GENERATED ALWAYS AS IDENTITY, payer int, payee int, amount int);
    CREATE TABLE orders (id int, gone text, price numeric, tags text[], kind text) WITH (shard_key = 'id', sort_key = 'id');
    INSERT INTO orders SELECT g, 'x', g / 7.0, ARRAY['a' || g], 'k' || g % 5 FROM generate_series(1, 30000) g;
    DELETE FROM orders WHERE id % 100 = 0;
    ALTER TABLE orders DROP COLUMN gone;
    ALTER TABLE orders ADD COLUMN note text DEFAULT 'none';
    CREATE TABLE kinds (kind text, label text) WITH (shard = all);
    INSERT INTO kinds VALUES ('k0', 'zero'), ('k1', NULL);
    CREATE TABLE notes (n int) WITH (shard = 2);
    INSERT INTO notes VALUES (1), (2);
    CREATE TABLE days (day serial PRIMARY KEY) PARTITION BY RANGE (day);
    CREATE TABLE early PARTITION OF days DEFAULT;
    SELECT setval('days_day_seq', 41);
    CREATE VIEW rich AS SELECT id FROM accounts WHERE balance > 1000;
    COMMENT ON COLUMN accounts.balance IS 'in cents';
    COMMENT ON INDEX days_pkey IS 'an index';
    COMMENT ON CONSTRAINT days_pkey ON days IS 'a key';
    GRANT SELECT ON accounts TO tellers;
    ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT SELECT ON TABLES TO tellers;
    CREATE REMOTE TABLE far (id int, balance bigint)
      ON 'colonnade://${new URL(source.url).host}/main/public/accounts' WITH USER 'ann' PASSWORD 'ann-secret'`,
  );
});

afterAll(async () => {
  await Promise.all([from?.close(), to?.close()]);
  await Promise.all([source?.stop(), target?.stop()]);
  rmSync(root, { recursive: true });
});

test('a backup is taken while money moves, and leaves out temporary tables', async () => {
  const session = await from.session();
  await session.execute('CREATE TEMPORARY TABLE scratch (n int)');
  let moved = 0;
  let moving = true;
  const mover = async (payer: number) => {
    for (let turn = 0; moving; turn++, moved++) {
      const payee = 3 + ((payer * 7 + turn) % 37);
      await from.transaction(async (tx) => {
        await tx.execute('UPDATE accounts SET balance = balance - 3 WHERE id = $1', [payer]);
        await tx.execute('INSERT INTO moves (payer, payee, amount) VALUES ($1, $2, 3)', [payer, payee]);
        await tx.execute('UPDATE accounts SET balance = balance + 3 WHERE id = $1', [payee]);
      });
    }
  };
  const movers = [1, 2].map(mover);
  await eventually(() => expect(moved).toBeGreaterThanOrEqual(10));
  const said = await succeed(source, 'backup', dest).finally(() => {
    moving = false;
  });
  await Promise.all(movers);
  await session.close();
  expect(said).toMatch(/made the key file .*backup\.key.*\nMade backup 1 in .*: 9 tables/);
});

test('its files are private, and have no password', () => {
  for (const name of ['backup-1.json', ...readdirSync(join(dest, 'segments')).map((file) => `segments/${file}`)]) {
    expect(statSync(join(dest, name)).mode & 0o077).toBe(0);
    expect(readFileSync(join(dest, name), 'latin1')).not.toContain('ann-secret');
  }
});

test('a damaged or incomplete backup is named, and changes nothing', { timeout: 600_000 }, async () => {
  const [largest] = readdirSync(join(dest, 'segments')).sort(
    (a, b) => statSync(join(dest, 'segments', b)).size - statSync(join(dest, 'segments', a)).size,
  );
  const rewrite = (path: string, change: (text: string) => string) =>
    writeFileSync(path, change(readFileSync(path, 'latin1')), 'latin1');
  const damages: [string, (path: string) => void, RegExp][] = [
    [`segments/${largest}`, (path) => rewrite(path, (text) => `B${text.slice(1)}`), /\.arrow is damaged/],
    [`segments/${largest}`, rmSync, /cannot read .*\.arrow: no such file/],
    ['backup-1.json', (path) => rewrite(path, (text) => text.replace('tellers', 'sellers')), /1\.json is damaged/],
    ['backup-1.json', (path) => rewrite(path, (text) => text.slice(0, 900)), /1\.json is damaged/],
    [
      'backup-1.json',
      (path) => rewrite(path, (text) => text.replace('"format": 2', '"format": 9')),
      /format version 9/,
    ],
    ['backup-1.json', rmSync, /there is no backup in .*\n.*not finished/],
  ];
  for (const [index, [file, damage, message]] of damages.entries()) {
    const copy = join(root, `damaged${index}`);
    cpSync(dest, copy, { recursive: true });
    damage(join(copy, file));
    for (const { status, stderr } of await Promise.all([
      run(target, 'restore', copy),
      run(target, 'backups', copy, '--verify'),
    ])) {
      expect(stderr).toMatch(message);
      expect(status).toBe(1);
    }
  }
  expect(await tableNames(to)).toEqual([]);
  expect(await lines(to, "SELECT rolname FROM pg_roles WHERE rolname !~ '^pg_'")).toEqual(['admin']);
  expect(await succeed(source, 'backup', join(root, 'damaged0'))).toMatch(/is damaged.*copied again/);
  await succeed(source, 'backups', join(root, 'damaged0'), '--verify');
});

test('stored logins need the key file', async () => {
  writeFileSync(join(root, 'wrong.key'), 'another passphrase\n');
  expect((await run(target, 'restore', dest, '--key-file', join(root, 'wrong.key'))).stderr).toMatch(
    /not the key file/,
  );
  const elsewhere = await colonnade(['restore', dest, '--url', target.url], { env: { XDG_CONFIG_HOME: root } });
  expect(elsewhere.stderr).toMatch(/has stored logins.*28P01.*\nHINT: .*--without-logins/);
});

test('it restores to one moment, in a cluster of another size', async () => {
  await succeed(target, 'restore', dest);
  const unexplained = `SELECT id FROM accounts a WHERE balance <> 1000
    + 3 * (SELECT count(*) FROM moves WHERE payee = a.id) - 3 * (SELECT count(*) FROM moves WHERE payer = a.id)`;
  expect(await lines(to, unexplained)).toEqual([]);
  expect(await lines(to, 'SELECT count(*), sum(balance), (SELECT count(*) >= 10 FROM moves) FROM accounts')).toEqual([
    '40|40000|t',
  ]);
  for (const sql of [
    'SELECT * FROM orders ORDER BY id',
    'SELECT * FROM orders WHERE id = 12345',
    'SELECT label, count(*) FROM orders JOIN kinds USING (kind) GROUP BY 1 ORDER BY 1',
    'SELECT * FROM notes ORDER BY 1',
    'SELECT * FROM far ORDER BY 1',
  ])
    expect(await lines(to, sql)).toEqual(await lines(from, sql));
  expect(await lines(to, 'SELECT count(*) FROM orders')).toEqual(['29700']);
  expect((await to.admin.describeCluster()).shards.every(({ rows }) => rows > 9000)).toBe(true);
});

test('users, privileges, constraints and counters come with it', async () => {
  const ann = await as(target, 'ann', 'ann-secret');
  await script(to, 'CREATE TABLE later (n int); INSERT INTO moves (amount) VALUES (0)');
  expect(await lines(ann, 'SELECT (SELECT count(*) FROM accounts), count(*) FROM later')).toEqual(['40|0']);
  expect(await failure(ann, 'SELECT * FROM orders')).toMatch(/^42501/);
  expect(await lines(to, 'SELECT amount FROM moves WHERE id = (SELECT max(id) FROM moves)')).toEqual(['0']);
  expect(await failure(to, 'INSERT INTO accounts VALUES (1, 0)')).toMatch(/^23505/);
  expect(await failure(to, 'INSERT INTO accounts VALUES (99, -999999)')).toMatch(/^23514/);
  expect(await lines(to, "SELECT col_description('accounts'::regclass, 2)")).toEqual(['in cents']);
  expect(await failure(to, 'DROP TABLE accounts')).toMatch(/^2BP01/);
  expect((await to.admin.describeCluster()).databases).toContainEqual(
    expect.objectContaining({ name: 'Archive', locked: true }),
  );
  expect(
    (
      await colonnade(['backup', join(root, 'hers'), '--url', target.url, '-u', 'ann'], {
        env: { COLONNADE_PASSWORD: 'ann-secret' },
      })
    ).stderr,
  ).toMatch(/42501/);
});

test('nothing is overwritten', async () => {
  expect((await run(target, 'restore', dest)).stderr).toMatch(/already has table "accounts", table "moves"/);
  expect((await run(target, 'restore', dest, '--table', 'notes')).stderr).toMatch(/already has table "notes".*42P07/);
  expect((await run(target, 'restore', dest, '--table', 'absent')).stderr).toMatch(/has no table absent/);
  for (const schema of ['sys', 'pg_temp'])
    expect((await run(target, 'restore', dest, '--table', 'notes', '--into', schema)).stderr).toMatch(
      /reserved.*42939/,
    );
  expect((await run(target, 'backup', dest)).stderr).toMatch(/backups of another cluster/);
  expect((await run(target, 'backup', root)).stderr).toMatch(/neither empty nor a folder of backups/);
});

test('beside the table that was renamed, a restored one has indexes and sequences of other names', async () => {
  await script(to, 'ALTER TABLE days RENAME TO old_days; ALTER TABLE early RENAME TO old_early');
  expect(await succeed(target, 'restore', dest, '--table', 'days')).toMatch(/"days_pkey" .* now "days_pkey_restored"/);
  const parts = `SELECT inhparent::regclass::text, inhrelid::regclass::text FROM pg_inherits
    WHERE inhrelid::regclass::text LIKE '%pkey%' ORDER BY 1`;
  expect(await lines(to, parts)).toEqual(['days_pkey|early_pkey', 'days_pkey_restored|early_pkey_restored']);
  const comments = `SELECT obj_description(conindid, 'pg_class'), obj_description(oid, 'pg_constraint')
    FROM pg_constraint WHERE conname = 'days_pkey_restored'`;
  expect(await lines(to, comments)).toEqual(['an index|a key']);
  await script(to, 'DROP TABLE old_days');
  expect(await lines(to, 'INSERT INTO days DEFAULT VALUES RETURNING day')).toEqual(['42']);
});

test('a view comes back with its table, and without a user who has been dropped', async () => {
  const rich = await lines(to, 'SELECT * FROM rich ORDER BY 1');
  await script(to, 'DROP TABLE accounts CASCADE; DROP USER ann; DROP ROLE tellers');
  expect(await succeed(target, 'restore', dest, '--table', 'main.public.rich')).toMatch(
    /role "tellers" is not in the cluster.*\nRestored 2 tables and 40 rows/,
  );
  expect(await lines(to, 'SELECT * FROM rich ORDER BY 1')).toEqual(rich);
  expect(await lines(to, "SELECT col_description('accounts'::regclass, 2)")).toEqual(['in cents']);
  expect(await lines(to, "SELECT rolname FROM pg_roles WHERE rolname !~ '^pg_'")).toEqual(['admin']);
});

test('a backup that is killed leaves the earlier one whole, and the next copies only what is new', async () => {
  await script(
    from,
    `CREATE TABLE bulk (n int, t text) WITH (compression = 'none');
     INSERT INTO bulk SELECT g, md5(g::text) FROM generate_series(1, 100000) g`,
  );
  // The backup cannot finish while the only holder of some rows is paused.
  const { pid } = source.nodes[1]!;
  const before = readdirSync(join(dest, 'segments')).length;
  process.kill(pid, 'SIGSTOP');
  const env = { ...process.env, XDG_CONFIG_HOME: join(root, 'config') };
  const killed = spawn(process.execPath, [COMMAND, 'backup', dest, '--url', source.url], { env });
  await eventually(() => expect(readdirSync(join(dest, 'segments')).length).toBeGreaterThan(before)).finally(() => {
    killed.kill('SIGKILL');
    process.kill(pid, 'SIGCONT');
  });
  await once(killed, 'close');
  const listed = async () => JSON.parse((await run(source, 'backups', dest, '--verify', '--json')).stdout);
  expect(await listed()).toMatchObject([{ backup: 1, state: 'whole' }]);
  await succeed(source, 'backup', dest);
  const written = () => readdirSync(join(dest, 'segments')).map((name) => statSync(join(dest, 'segments', name)));
  const large = () => written().flatMap(({ size, ino, mtimeMs }) => (size > 2 ** 20 ? [[ino, mtimeMs]] : []));
  const kept = large();
  await succeed(source, 'backup', dest, '--keep', '1');
  expect(kept).toHaveLength(2);
  expect(large()).toEqual(kept);
  const [only, ...others] = await listed();
  expect([only.backup, only.state, others]).toEqual([3, 'whole', []]);
  expect(written().reduce((sum, { size }) => sum + size, 0)).toBe(only.bytes);
});

test("the manual's commands run", async () => {
  const shell = (cluster: Cluster, label: string) =>
    runExample('docs/how-to/backup.md', label, root, {
      COLONNADE_URL: cluster.url,
      XDG_CONFIG_HOME: join(root, 'config'),
    });
  await shell(source, 'backup');
  await from.execute('DELETE FROM orders WHERE id < 500');
  await shell(source, 'table');
  expect(await lines(from, 'SELECT count(*) FROM orders')).toEqual(['29700']);
  const small = await startCluster({ nodes: 1 });
  onTestFinished(() => small.stop());
  expect((await shell(small, 'restore')).stderr).toMatch(/table "notes" is now on shard 1/);
});
