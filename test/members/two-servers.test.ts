import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { colonnade, succeed } from '../support/cluster.ts';
import { eventually, nodeFolder, pidOf, type Server } from '../support/nodes.ts';
import { failure, lines, rowsMoved, script } from '../support/sql.ts';

const ADMIN_PASSWORD = 'admin-pw-7f3a';
const USER_PASSWORD = 'user-pw-91c2';
const SALES = '(item int, units int)';
const ITEMS = '(item int, title varchar(20))';
const STAR = 'SELECT title, sum(units) FROM items JOIN sales ON items.item = sales.item GROUP BY title ORDER BY title';
const ROWS = 1_000_000;
/** Items take turns, and a sale is of 1 unit in the east and 2 in the west. */
const TOTALS = ['bolt|1500000', 'nut|1500000'];

const folder = nodeFolder();
let east: Server;
let west: Server;
const open: Database[] = [];
let admin: Database;
let westAdmin: Database;
let user: Database;

async function login(url: string) {
  open.push(await connect(url));
  return open.at(-1)!;
}
const at = (server: Server, path = '') =>
  `ON 'colonnade://127.0.0.1:${server.port}/main${path}' WITH USER 'admin' PASSWORD '${ADMIN_PASSWORD}'`;

beforeAll(async () => {
  [east, west] = await Promise.all([folder.server('east', ADMIN_PASSWORD), folder.server('west', ADMIN_PASSWORD)]);
  [admin, westAdmin] = [await login(east.url()), await login(west.url())];
  for (const [db, side, units] of [
    [admin, 'east', 1],
    [westAdmin, 'west', 2],
  ] as const) {
    await script(
      db,
      `CREATE TABLE sales_${side} ${SALES}; INSERT INTO sales_${side} SELECT n % 2, ${units} FROM generate_series(1, ${ROWS}) n;
       CREATE TABLE items_${side} ${ITEMS}; INSERT INTO items_${side} VALUES (0, 'bolt'), (1, 'nut')`,
    );
  }
  for (const [own, other, side] of [
    [east, west, 'west'],
    [west, east, 'east'],
  ] as const) {
    // The command supplies the admin's own password to a remote table that names none.
    const input = `
      CREATE REMOTE TABLE sales_${side} ${SALES} ON 'mapi:monetdb://127.0.0.1:${other.port}/main';
      CREATE REMOTE TABLE items_${side} ${ITEMS} ${at(other)};
      CREATE MERGE TABLE sales ${SALES}; ALTER TABLE sales ADD TABLE sales_east; ALTER TABLE sales ADD TABLE sales_west;
      CREATE REPLICA TABLE items ${ITEMS}; ALTER TABLE items ADD TABLE items_east; ALTER TABLE items ADD TABLE items_west;
      CREATE USER clerk PASSWORD '${USER_PASSWORD}'; GRANT SELECT ON sales, items TO clerk;`;
    await succeed(['sql', '--url', own.url()], { input });
  }
  user = await login(east.url('clerk', USER_PASSWORD));
});
afterAll(async () => {
  await Promise.all(open.map((db) => db.close()));
  await folder.remove();
});

test('the star join is right from either server, and runs where the rows are', async () => {
  for (const db of [user, await login(west.url('clerk', USER_PASSWORD))]) {
    expect(await lines(db, STAR)).toEqual(TOTALS);
    expect(await rowsMoved(db, STAR)).toSatisfy((rows: number) => rows > 0 && rows < 100);
  }
});

test('system tables list the kinds of table and their members', async () => {
  const kinds = 'SELECT name, type, table_type_name FROM sys.tables JOIN sys.table_types ON type = table_type_id';
  expect(
    await lines(admin, `${kinds} WHERE name IN ('items', 'sales', 'sales_east', 'sales_west') ORDER BY 1`),
  ).toEqual(['items|6|REPLICA TABLE', 'sales|3|MERGE TABLE', 'sales_east|0|TABLE', 'sales_west|5|REMOTE TABLE']);
  const members =
    "SELECT obj_type, name, used_by_obj_type, dependency_type_name FROM sys.dependencies_vw WHERE depend_type = 2 AND used_by_name = 'sales' ORDER BY 2";
  expect(await lines(admin, members)).toEqual([
    'table|sales_east|merge table|TABLE',
    'remote table|sales_west|merge table|TABLE',
  ]);
  expect(await lines(user, members)).toEqual([]);
});

test('each mistake in a remote table has its own message', async () => {
  const create = (columns: string, where: string) => failure(admin, `CREATE REMOTE TABLE r ${columns} ${where}`);
  const sales = at(west, '/public/sales_west');
  expect(await create(SALES, at(west))).toMatch(/^42P01 .*"public.r" does not exist/);
  expect(await create('(colour int)', sales)).toMatch(/^42703 column "colour"/);
  expect(await create('(item smallint)', sales)).toMatch(/^42804 column "item" is declared smallint, but is integer/);
  expect(await create(SALES, sales.replace(ADMIN_PASSWORD, 'wrong'))).toMatch(
    /^08004 .*password authentication failed/,
  );
  expect(await create(SALES, sales.replace('/main', '/Main'))).toMatch(/^08004 .*database "Main" does not exist/);
  expect(await create(SALES, sales.replace(/ WITH.*/, ''))).toMatch(/^28P02/);
});

test('a remote table may reorder, leave out and widen columns, and notices when the other side changes', async () => {
  await script(
    westAdmin,
    "CREATE TABLE odd (a int, b char(3), c numeric, d date); INSERT INTO odd VALUES (2147483647, 'x', 1.25, NULL)",
  );
  await admin.execute(`CREATE REMOTE TABLE odd (c numeric, b char(3), a bigint) ${at(west)}`);
  expect(await lines(admin, "SELECT a + 1, b, b = 'x', c / 5 FROM odd")).toEqual(['2147483648|x  |t|0.25']);
  await script(admin, 'CREATE TABLE copied (c numeric, b char(3), a bigint); INSERT INTO copied TABLE odd');
  expect(await lines(admin, 'SELECT count(*) FROM odd JOIN copied USING (a, b, c)')).toEqual(['1']);
  await script(westAdmin, 'DROP TABLE odd; CREATE TABLE odd (a text, b char(3), c numeric)');
  expect(await failure(admin, 'SELECT c FROM odd')).toMatch(
    /^42804 remote database .*: remote table "odd" has changed: column "a" was integer and is now text/,
  );
});

test.each(['sales_west', 'items', 'sales'])('a write to %s is refused with the reason', async (table) => {
  expect(await failure(admin, `INSERT INTO ${table} (item) VALUES (1)`)).toMatch(/^55000 cannot insert into .*: \w+/);
});

test('a cycle across the servers is refused', async () => {
  await admin.execute('CREATE MERGE TABLE ring (a int)');
  await script(
    westAdmin,
    `CREATE REMOTE TABLE back (a int) ${at(east, '/public/ring')}; CREATE MERGE TABLE far (a int); ALTER TABLE far ADD TABLE back`,
  );
  await admin.execute(`CREATE REMOTE TABLE far (a int) ${at(west)}`);
  expect(await failure(admin, 'ALTER TABLE ring ADD TABLE far')).toMatch(/^42P17 .*cycle/);
  // Two changes that cannot see each other do close the ring, and reading it still ends.
  await westAdmin.execute('ALTER TABLE far DROP TABLE back');
  const session = await admin.session();
  await script(session, 'BEGIN; ALTER TABLE ring ADD TABLE far');
  await westAdmin.execute('ALTER TABLE far ADD TABLE back');
  await session.execute('COMMIT');
  expect(await failure(admin, 'TABLE ring')).toMatch(/^42P17 .*cycle/);
});

test('with the other server stopped, only what needs it fails, and all works when it is back', async () => {
  await script(
    admin,
    `CREATE MERGE TABLE by_units ${SALES} PARTITION BY VALUES ON (units); CREATE TABLE fives ${SALES};
     ALTER TABLE by_units ADD TABLE fives AS PARTITION IN (5); ALTER TABLE by_units ADD TABLE sales_west AS PARTITION IN (2)`,
  );
  await succeed(['stop', west.dir]);
  expect(await failure(user, STAR)).toMatch(new RegExp(`^0800\\d .*127.0.0.1:${west.port}/main`));
  expect(await lines(user, 'TABLE items ORDER BY 1')).toEqual(['0|bolt', '1|nut']);
  await admin.execute('INSERT INTO by_units VALUES (1, 5)');
  expect(await failure(admin, 'INSERT INTO by_units VALUES (1, 2)')).toMatch(/^55000 .*remote table "sales_west"/);
  expect(await lines(admin, 'SELECT * FROM by_units WHERE units > 2')).toEqual(['1|5']);
  await succeed(['start', west.dir]);
  expect(await lines(user, STAR)).toEqual(TOTALS);
});

test('a replica table of remote members uses one that answers', async () => {
  const north = await folder.server('north', ADMIN_PASSWORD);
  const db = await login(north.url());
  await script(
    db,
    `CREATE REMOTE TABLE items_east ${ITEMS} ${at(east)}; CREATE REMOTE TABLE items_west ${ITEMS} ${at(west)};
     CREATE REPLICA TABLE items ${ITEMS}; ALTER TABLE items ADD TABLE items_west; ALTER TABLE items ADD TABLE items_east`,
  );
  await succeed(['stop', west.dir]);
  const count = await lines(db, 'SELECT count(*) FROM items').finally(() => succeed(['start', west.dir]));
  expect(count).toEqual(['2']);
});

test('a server that hangs gives a timeout', async () => {
  await lines(user, STAR);
  const pid = pidOf(west.dir);
  process.kill(pid, 'SIGSTOP');
  const outcome = await failure(user, STAR).finally(() => process.kill(pid, 'SIGCONT'));
  expect(outcome).toMatch(new RegExp(`^0800\\d .*:${west.port}.*timed out`));
  expect(await lines(user, STAR)).toEqual(TOTALS);
});

test('cancelling a query stops its remote part', async () => {
  const running = () =>
    lines(
      westAdmin,
      "SELECT count(*) FROM sys.queries WHERE query LIKE '%sales_west%' AND query LIKE 'SELECT%' AND query NOT LIKE '%sys.%'",
    );
  const cancel = new AbortController();
  const endless = admin.query(
    'SELECT sum(a.units * b.units) FROM sales_west a JOIN sales_west b ON a.item + b.units > b.item',
    [],
    cancel,
  );
  await eventually(async () => expect(await running()).toEqual(['1']));
  cancel.abort(new Error('enough'));
  await expect(endless).rejects.toThrow('enough');
  await eventually(async () => expect(await running()).toEqual(['0']));
});

test('locking a database stops remote reads too', async () => {
  await succeed(['lock', 'main', '--dir', west.dir]);
  const outcome = await failure(user, STAR).finally(() => succeed(['release', 'main', '--dir', west.dir]));
  expect(outcome).toMatch(/database "main" is locked/);
});

test('replica members that differ are never mixed', async () => {
  await admin.execute("INSERT INTO items_east VALUES (2, 'washer')");
  await westAdmin.execute("INSERT INTO items_west VALUES (2, 'Washer')");
  const differ =
    /^55000 members "items_(east|west)" and "items_(east|west)" of replica table "items" hold different rows/;
  expect(await failure(user, STAR)).toMatch(differ);
  expect(await lines(user, 'SELECT title FROM items WHERE item = 2')).toEqual(['washer']);
  await admin.execute('ALTER TABLE items DROP TABLE items_west');
  expect(await lines(user, STAR)).toEqual(TOTALS);
  expect(await failure(admin, 'ALTER TABLE items ADD TABLE items_west')).toMatch(differ);
});

test('no password is in a system table, a plan, an error, a log or a file', async () => {
  const shown = await lines(admin, `EXPLAIN (ANALYZE, VERBOSE) ${STAR}`);
  for (const name of await lines(admin, 'SELECT name FROM sys.tables WHERE system'))
    shown.push(...(await lines(admin, `TABLE sys.${name}`)));
  for (const sql of [
    `CREATE REMOTE TABLE nowhere (a int) ${at(west)}`,
    `CREATE REMOTE TABLE t (a int) ON 'colonnade://admin:${ADMIN_PASSWORD}@/x'`,
    `CREATE USER clerk PASSWORD '${USER_PASSWORD}'`,
    `CREATE USER typo PASWORD '${USER_PASSWORD}'`,
    `CREATE USER typo WITH PASSWORD '${USER_PASSWORD}' NOSUCH`,
  ]) {
    const { status, stderr } = await colonnade(['sql', '--url', east.url(), '-c', sql]);
    expect(status).toBe(1);
    shown.push(stderr);
  }
  const files = readdirSync(folder.root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.map(({ name }) => name)).toContain('commit-log.sqlite');
  shown.push(...files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')));
  expect(
    shown
      .filter((text) => text.includes(ADMIN_PASSWORD) || text.includes(USER_PASSWORD))
      .map((text) => text.slice(0, 300)),
  ).toEqual([]);
});
