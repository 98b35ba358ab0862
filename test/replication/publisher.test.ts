import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { colonnade, startCluster, succeed } from '../support/cluster.ts';
import { eventually, kill, nodeFolder } from '../support/nodes.ts';
import { arrives, colonnadeServer, PASSWORD, type Reached, reach, statusOf, subscribe } from './servers.ts';

const folder = nodeFolder();
let publisher: Awaited<ReturnType<typeof colonnadeServer>>;
let subscriber: typeof publisher;

beforeAll(async () => {
  [publisher, subscriber] = await Promise.all([colonnadeServer(folder, 'one'), colonnadeServer(folder, 'two')]);
  await publisher.run('ALTER DATABASE main SET history = 0');
});
afterAll(async () => {
  await Promise.all([publisher?.stop(), subscriber?.stop()]);
  await folder.remove();
});

async function pair(name: string, publish = '', options = '') {
  for (const server of [publisher, subscriber]) await server.run(`CREATE TABLE ${name} (id int PRIMARY KEY, v text)`);
  await publisher.run(`CREATE PUBLICATION ${name} FOR TABLE ${name} ${publish}`);
  await subscribe(subscriber, publisher, name, options);
}

const shows = (server: Reached, name: string, status: RegExp) =>
  eventually(async () => expect(await statusOf(server, name)).toMatch(status));

test('publications are made, changed and dropped, with the errors of PostgreSQL', async () => {
  await publisher.run(
    'CREATE TABLE a (id int); CREATE TABLE b (id int); CREATE VIEW v AS SELECT 1; CREATE SCHEMA s; CREATE TABLE s.c (id int)',
    "CREATE PUBLICATION p FOR TABLE a WITH (publish = 'update, insert')",
    'ALTER PUBLICATION p ADD TABLE b, TABLES IN SCHEMA s',
  );
  const tables = 'SELECT pubname, schemaname, tablename FROM pg_publication_tables ORDER BY 3';
  expect(await publisher.lines(tables)).toEqual(['p|public|a', 'p|public|b', 'p|s|c']);
  const refused = {
    'CREATE PUBLICATION p': '42710',
    'CREATE PUBLICATION q FOR TABLE v': '22023',
    'CREATE PUBLICATION q FOR TABLE nothing': '42P01',
    "CREATE PUBLICATION q WITH (publish = 'merge')": '42601',
    'CREATE PUBLICATION q WITH (colour = 1)': '42601',
    "CREATE PUBLICATION q WITH (pin_limit = 'lots')": '22023',
    'CREATE PUBLICATION q FOR TABLE a WHERE (id > 0)': '0A000',
    'ALTER PUBLICATION p ADD TABLE a': '42710',
    'ALTER PUBLICATION q ADD TABLE a': '42704',
    'DROP PUBLICATION q': '42704',
    'UPDATE a SET id = 1': '55000 cannot update table "a" because it does not have a replica identity.*unique index',
    'DELETE FROM a': 'it did not fail',
  };
  for (const [sql, error] of Object.entries(refused))
    expect(await publisher.failure(sql), sql).toMatch(new RegExp(`^${error}`));
  await publisher.run(
    'ALTER PUBLICATION p DROP TABLE a',
    'UPDATE a SET id = 1',
    'DROP TABLE b',
    'ALTER PUBLICATION p RENAME TO q',
  );
  expect(await publisher.lines(tables)).toEqual(['q|s|c']);
  await publisher.run('DROP PUBLICATION IF EXISTS p, q');
  expect(await publisher.lines(tables)).toEqual([]);
});

test('REPLICA IDENTITY says how a row is found, and a subscriber computes its own generated columns', async () => {
  await publisher.run('CREATE TABLE found (a int, b int)', 'CREATE PUBLICATION found FOR TABLE found');
  await subscriber.run('CREATE TABLE found (a int, b int, sum int GENERATED ALWAYS AS (a + b) STORED)');
  await subscribe(subscriber, publisher, 'found');
  await publisher.run(
    'INSERT INTO found VALUES (1, 1), (1, 1), (2, 2)',
    'CREATE UNIQUE INDEX ON found (a) WHERE b > 5',
  );
  expect(await publisher.failure('DELETE FROM found')).toMatch(/^55000/);
  await arrives(subscriber, 'TABLE found ORDER BY a', ['1|1|2', '1|1|2', '2|2|4']);
  await publisher.run('ALTER TABLE found REPLICA IDENTITY FULL', 'UPDATE found SET b = 3 WHERE a = 1');
  await arrives(subscriber, 'TABLE found ORDER BY a', ['1|3|4', '1|3|4', '2|2|4']);
  await publisher.run(
    'DELETE FROM found WHERE a = 1',
    'ALTER TABLE found ADD PRIMARY KEY (a)',
    'UPDATE found SET b = 4',
  );
  await arrives(subscriber, 'TABLE found', ['2|4|6']);
  await publisher.run('ALTER TABLE found REPLICA IDENTITY NOTHING');
  expect(await publisher.failure('DELETE FROM found')).toMatch(/^55000/);
  await subscriber.run('DROP SUBSCRIPTION found');
  await publisher.run('DROP PUBLICATION found');
});

test('publishing takes ownership, and subscribing takes an admin here and REPLICATION and SELECT there', async () => {
  for (const server of [publisher, subscriber])
    await server.run(`CREATE USER guest PASSWORD '${PASSWORD}'; CREATE TABLE guarded (id int)`);
  await publisher.run('CREATE PUBLICATION guarded FOR TABLE guarded', 'INSERT INTO guarded VALUES (1)');
  const [there, here] = [reach(publisher.port, 'guest', 'main'), reach(subscriber.port, 'guest', 'main')];
  onTestFinished(async () => void (await Promise.all([there.pool.end(), here.pool.end()])));
  for (const sql of [
    'CREATE PUBLICATION mine FOR TABLE guarded',
    'CREATE PUBLICATION mine FOR ALL TABLES',
    'DROP PUBLICATION guarded',
  ])
    expect(await there.failure(sql)).toMatch(/^42501/);

  const create = `CREATE SUBSCRIPTION guarded CONNECTION '${there.connection}' PUBLICATION guarded`;
  expect(await here.failure(create)).toMatch(/^42501.*only an admin/);
  expect(await subscriber.failure(create)).toMatch(/^42501.*may not subscribe/);
  await publisher.run('ALTER USER guest REPLICATION');
  expect(await subscriber.failure(create)).toMatch(/^42501.*permission denied for table guarded/);
  await publisher.run('GRANT SELECT ON guarded TO guest');
  expect(await subscriber.failure(create.replace(PASSWORD, 'wrong'))).toMatch(/^08004/);
  await subscriber.run(create);
  await arrives(subscriber, 'SELECT * FROM guarded', ['1']);

  await publisher.run('REVOKE SELECT ON guarded FROM guest', 'INSERT INTO guarded VALUES (2)');
  await shows(subscriber, 'guarded', /^stopped\|42501/);
  expect(await publisher.failure('DROP USER guest')).toMatch(/^2BP01.*replication slot "guarded"/);
  expect(await here.lines('SELECT * FROM sys.subscriptions')).toEqual([]);
  const shown = [
    await subscriber.lines('SELECT * FROM sys.subscriptions'),
    readFileSync(join(subscriber.dir, 'daemon.log')),
  ];
  expect(`${shown}`).not.toContain(PASSWORD);
  await subscriber.run('DROP SUBSCRIPTION guarded');
});

test('a subscription that cannot be made leaves no slot', async () => {
  await pair('taken');
  const create = (name: string, rest: string) =>
    `CREATE SUBSCRIPTION ${name} CONNECTION '${publisher.connection}' PUBLICATION ${rest}`;
  const refused = {
    [create('taken', 'taken')]: '42710 subscription',
    [create('other', "taken WITH (slot_name = 'taken')")]: '42710 .*replication slot',
    [create('other', 'absent')]: '42704',
    [create('other', 'taken WITH (two_phase)')]: '0A000',
    [create('"Other"', 'taken')]: '42602',
    [`CREATE TABLE t (id int); ${create('other', 'taken')}`]: '25001',
    "CREATE SUBSCRIPTION other CONNECTION 'host' PUBLICATION taken": '42601',
    'ALTER SUBSCRIPTION taken SET (slot_name = NONE)': '55000',
    'ALTER SUBSCRIPTION taken DROP PUBLICATION taken': '42P17',
  };
  for (const [sql, error] of Object.entries(refused))
    expect(await subscriber.failure(sql), sql).toMatch(new RegExp(`^${error}`));
  expect(await publisher.failure(create('itself', 'taken'))).toMatch(/^42P17/);
  expect(await publisher.lines('SELECT name FROM sys.subscriptions')).toEqual(['taken']);

  await publisher.run('DROP PUBLICATION taken');
  await shows(subscriber, 'taken', /^stopped\|42704\|.*publication "taken" was dropped/);
  await subscriber.run(
    'ALTER SUBSCRIPTION taken DISABLE',
    'ALTER SUBSCRIPTION taken SET (slot_name = NONE)',
    'DROP SUBSCRIPTION taken',
  );
  await publisher.run('DROP REPLICATION SLOT taken');
  expect(await publisher.lines('SELECT name FROM sys.subscriptions')).toEqual([]);
});

test("pins outlive a truncate, a drop and a crash, stop the table's writers at the limit, and free the disk once read", async () => {
  await pair('pinned', "WITH (publish = 'insert', pin_limit = '1MB')", 'WITH (enabled = false)');
  const fill = (table: string) => `INSERT INTO ${table} SELECT n, md5(n::text) FROM generate_series(1, 50000) n`;
  const files = () => readdirSync(join(publisher.dir, 'segments/files'));
  await publisher.run("ALTER TABLE pinned SET (compression = 'none')", fill('pinned'), 'TRUNCATE pinned');
  const pinned = files();
  expect(await publisher.failure('INSERT INTO pinned VALUES (0)')).toMatch(
    /^53400 .*"pinned": subscription "pinned" is too far behind/,
  );
  expect(await statusOf(publisher, 'pinned', 'side, state, pinned_bytes > 50000 * 32')).toBe('publisher|full|t');
  expect(await publisher.lines("SELECT problem FROM sys.findings WHERE severity = 'failing'")).toEqual([
    expect.stringContaining('slot "pinned"'),
  ]);

  // Other tables are neither refused nor kept, so their files show that garbage collection has passed.
  await publisher.run('CREATE TABLE free (id int, v text)', fill('free'));
  expect(files()).not.toEqual(pinned);
  await publisher.run('DROP TABLE free, pinned');
  await eventually(() => expect(files()).toEqual(pinned));
  await publisher.crash();
  await subscriber.run('ALTER SUBSCRIPTION pinned ENABLE');
  await arrives(subscriber, 'SELECT count(*), sum(id) FROM pinned', ['50000|1250025000']);
  await eventually(() => expect(files()).toEqual([]));
  expect(await statusOf(publisher, 'pinned', 'state, pinned_bytes')).toBe('caught up|0');
});

test('a publisher that has gone back in time stops the subscription, even once it has as many commits again', async () => {
  await pair('rewound');
  const saved = join(folder.root, 'saved');
  const whileStopped = async (work: () => void) => {
    await succeed(['stop', publisher.dir]);
    work();
    await succeed(['start', publisher.dir]);
  };
  await whileStopped(() => cpSync(publisher.dir, saved, { recursive: true }));
  await publisher.run("INSERT INTO rewound VALUES (1, 'forgotten')");
  await arrives(subscriber, 'SELECT id FROM rewound', ['1']);
  await subscriber.run('ALTER SUBSCRIPTION rewound DISABLE');
  await whileStopped(() => {
    rmSync(publisher.dir, { recursive: true });
    cpSync(saved, publisher.dir, { recursive: true });
  });
  await publisher.run(...Array.from({ length: 20 }, (_, id) => `INSERT INTO rewound VALUES (${id + 2})`));
  await subscriber.run('ALTER SUBSCRIPTION rewound ENABLE');
  await shows(subscriber, 'rewound', /^stopped\|55000\|.*not in the history/);
  expect(await subscriber.lines('SELECT id FROM rewound')).toEqual(['1']);
});

test('a publisher that hangs shows as a lag, and one that has no leader as a wait', async () => {
  const cluster = await startCluster({ nodes: 1 });
  onTestFinished(cluster.stop);
  const { port, password } = new URL(cluster.url);
  const other = reach(Number(port), 'admin', 'main', decodeURIComponent(password));
  onTestFinished(() => other.pool.end());
  await other.run('CREATE PUBLICATION led');
  await subscribe(subscriber, other, 'led');
  await eventually(async () => expect(await statusOf(subscriber, 'led', 'state, lag')).toBe('streaming|00:00:00'));
  const [leader, coordinator] = ['both', 'coordinator'].map(
    (role) => cluster.nodes.find((node) => node.role === role)!.pid,
  );
  process.kill(coordinator!, 'SIGSTOP');
  await shows(subscriber, 'led', /^waiting\|08006\|.*does not answer/).finally(() =>
    process.kill(coordinator!, 'SIGCONT'),
  );
  await shows(subscriber, 'led', /^streaming/);

  await subscriber.run('ALTER SUBSCRIPTION led DISABLE');
  await kill(leader!);
  await subscriber.run('ALTER SUBSCRIPTION led ENABLE');
  await shows(subscriber, 'led', /^waiting\|08001\|.*cannot connect.*commit log/);
  await subscriber.run(
    ...['DISABLE', 'SET (slot_name = NONE)'].map((how) => `ALTER SUBSCRIPTION led ${how}`),
    'DROP SUBSCRIPTION led',
  );
});

test('a subscriber that is restored from a backup is disabled, and goes on from the position of its rows', async () => {
  const at = (server: typeof publisher, ...args: string[]) => succeed([...args, '--dir', server.dir]);
  await subscriber.run('DROP SUBSCRIPTION IF EXISTS rewound', 'DROP SUBSCRIPTION IF EXISTS pinned');
  await publisher.run(`CREATE TABLE saved (id int PRIMARY KEY, v text);
    CREATE PUBLICATION saved FOR TABLE saved WITH (publish = 'insert, update')`);
  // The later row of a key is stored first.
  await subscriber.run("CREATE TABLE saved (id int, v text) WITH (sort_key = 'v')");
  await subscribe(subscriber, publisher, 'saved');
  await publisher.run("INSERT INTO saved VALUES (1, 'old')", 'TRUNCATE saved', "INSERT INTO saved VALUES (1, 'new')");
  await arrives(subscriber, "SELECT rows FROM sys.segments WHERE table_name = 'saved'", ['2']);
  await subscriber.run('ALTER SUBSCRIPTION saved DISABLE');
  await publisher.run("UPDATE saved SET v = 'newer'", "INSERT INTO saved VALUES (2, 'after')");
  await at(subscriber, 'backup', join(folder.root, 'backup'));
  const successor = await colonnadeServer(folder, 'three');
  onTestFinished(successor.stop);
  await at(successor, 'restore', join(folder.root, 'backup'));
  expect(await successor.failure('ALTER SUBSCRIPTION saved REFRESH PUBLICATION')).toMatch(/^55000 .* was restored/);
  // The slot outlasts a drill, or the second restore could not go on.
  await successor.run('DROP SUBSCRIPTION saved');
  expect(await publisher.lines('SELECT slot FROM sys.subscriptions')).toContain('saved');
  await successor.run('DROP SCHEMA public CASCADE');
  await at(successor, 'restore', join(folder.root, 'backup'));
  await successor.run('ALTER SUBSCRIPTION saved ENABLE');
  await arrives(successor, 'TABLE saved ORDER BY id, v', ['1|newer', '1|old', '2|after']);

  await at(successor, 'lock', 'main');
  const { stderr } = await colonnade(['destroy', 'main', '--yes', '--dir', successor.dir]);
  expect(stderr).toContain('still has subscription "saved"');

  await at(successor, 'release', 'main');
  await successor.run('DROP SUBSCRIPTION saved');
  expect(await publisher.lines('SELECT slot FROM sys.subscriptions')).not.toContain('saved');
});
