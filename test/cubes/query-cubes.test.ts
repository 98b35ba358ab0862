import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Database } from '@colonnade/client';
import { cubeLoginName } from '@colonnade/protocol';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Cluster, startCluster, succeed } from '../support/cluster.ts';
import { eventually, kill, nodeFolder, pidOf, type Server } from '../support/nodes.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { failure, lines, script } from '../support/sql.ts';
import { mdxFailure, pivotLines } from './shop.ts';

const TOKEN = 'token-5c1e9b';
const PASSWORD = 'admin-pw-22d7';
const folder = nodeFolder();
/** Two coordinators, which answer for the query cubes. */
let head: Cluster;
let servers: { hill: Server; vale: Server };
let query: Database;
let other: Database;
let hill: Database;
let vale: Database;

beforeAll(async () => {
  const [cluster, ...started] = await Promise.all([
    startCluster({ nodes: 1 }),
    folder.server('hill', PASSWORD),
    folder.server('vale', PASSWORD),
  ]);
  [head, servers] = [cluster, { hill: started[0], vale: started[1] }];
  [query, other, hill, vale] = await Promise.all([
    connect(head.url),
    connect(head.nodes[0]!.url),
    connect(servers.hill.url()),
    connect(servers.vale.url()),
  ]);
});
afterAll(async () => {
  await Promise.all([query, other, hill, vale].map((db) => db.close()));
  await Promise.all([head.stop(), folder.remove()]);
});

const headUrl = () => `colonnade://${new URL(head.url).host}/main`;
const FARM = ['[harvest].[farm].[farm]'];

/** A cube over a table of the same name, in which each farm has ten crops that weigh 1 to 10. */
async function defineCube(db: Database, name: string, ...farms: string[]) {
  await db.execute(`CREATE TABLE ${name} (id text PRIMARY KEY, farm text, crop text, kilos bigint)`);
  await db.cubes.create(name, { table: name, dimension: 'harvest' });
  await db.cubes.addMeasure(
    name,
    'Share',
    '[Measures].[kilos.SUM] / parent_value([Measures].[kilos.SUM], [harvest].[farm], 1)',
  );
  for (const farm of farms) await load(db, name, farm);
}

function load(db: Database, table: string, farm: string) {
  return db.upsert(
    table,
    Array.from({ length: 10 }, (_, n) => ({ id: `${farm}${n}`, farm, crop: `crop${n}`, kilos: n + 1 })),
  );
}

const byFarm = (cube: string, measures = '[contributors.COUNT]') =>
  `SELECT {${measures}} ON COLUMNS, [Harvest].[Farm].Members ON ROWS FROM [${cube}]`;
const atFarm = (cube: string, farm: string) =>
  `SELECT [Measures].[kilos.SUM] ON 0 FROM ${cube} WHERE [harvest].[farm].[farm].[${farm}]`;

async function asked(mdx: string) {
  const plan = (await query.mdx(mdx, { explain: true })).getChildAt(0)!.toArray().join('\n');
  return [...plan.matchAll(/Partial aggregates from data cube "\w+" of (\w+)/g)].map(([, node]) => node).sort();
}

describe('a query cube that is found through a Colonnade database', () => {
  const cluster = () => ({ applications: ['YIELDS'], token: TOKEN, discovery: head.url });

  test('is empty, and then has each data cube that joins', async () => {
    await defineCube(hill, 'yields', 'Hill');
    expect(await pivotLines(hill, byFarm('Yields'))).toEqual(['Total|10', 'Hill|10']);
    await query.cubes.createCluster('farms', cluster());
    await query.cubes.createQueryCube('yields', { cluster: 'farms', distributingLevels: FARM });
    expect(
      (await query.mdx('SELECT {[Measures].[contributors.COUNT]} ON COLUMNS FROM [Yields]', { totals: true })).numRows,
    ).toBe(0);
    expect(await pivotLines(query, byFarm('yields'))).toEqual([]);

    const joined = query.cubes.waitForMembers('yields');
    await hill.cubes.createCluster('farms', cluster());
    const [[hillId], [queryId]] = (await Promise.all(
      [hill, query].map((db) => lines(db, 'SELECT id FROM sys.cubes')),
    )) as [string[], string[]];
    expect([await joined, await hill.cubes.waitForMembers('yields')]).toEqual([[hillId], [queryId]]);
    expect(await query.cubes.model('yields')).toEqual(await hill.cubes.model('yields'));
    expect(await pivotLines(query, byFarm('yields'))).toEqual(['Total|10', 'Hill|10']);

    await vale.cubes.createCluster('farms', cluster());
    await defineCube(vale, 'yields', 'Vale');
    expect(await other.cubes.waitForMembers('yields', { count: 2 })).toHaveLength(2);
    for (const db of [query, other])
      expect(await pivotLines(db, byFarm('yields', '[contributors.COUNT], Share'))).toEqual([
        'Total|20|',
        'Hill|10|0.5',
        'Vale|10|0.5',
      ]);
    expect(await pivotLines(hill, byFarm('yields', 'Share'), false)).toEqual(['Hill|1']);
  });

  test('asks only the data cubes that have the members, as they are now', async () => {
    expect(await asked(byFarm('yields'))).toEqual(['hill', 'vale']);
    expect(await asked(atFarm('yields', 'Vale'))).toEqual(['vale']);
    expect(await asked('SELECT [crop].Members ON 1 FROM (SELECT [farm].[Hill] ON 0 FROM yields)')).toEqual(['hill']);
    expect(await pivotLines(query, 'SELECT Share ON 0 FROM yields WHERE [farm].[hill]')).toEqual(['0.5']);
    await load(hill, 'yields', 'Ridge');
    expect(await pivotLines(query, atFarm('yields', 'Ridge'))).toEqual(['55']);
  });

  test('counts no member twice', async () => {
    await query.cubes.createQueryCube('copied', { cluster: 'farms', distributingLevels: FARM, copies: true });
    await query.cubes.waitForMembers('copied', { count: 2 });
    await load(vale, 'yields', 'Ridge');
    const error = await mdxFailure(query, byFarm('yields'));
    for (const part of ['55000 [harvest].[farm].[Ridge] is held by both', 'of hill', 'of vale'])
      expect(error).toContain(part);
    expect(await pivotLines(query, atFarm('yields', 'Vale'))).toEqual(['55']);
    expect(await pivotLines(query, byFarm('copied'))).toEqual(['Total|30', 'Hill|10', 'Ridge|10', 'Vale|10']);
    expect(await pivotLines(query, 'SELECT [kilos.SUM] ON 0 FROM copied WHERE [crop].[crop1]')).toEqual(['6']);
    expect(await asked(atFarm('copied', 'Ridge'))).toEqual(['hill', 'vale']);
  });

  test('gives no answer that depends on the copy', async () => {
    await vale.execute("UPDATE yields SET kilos = kilos + 1 WHERE farm = 'Ridge'");
    expect(await mdxFailure(query, 'SELECT [kilos.SUM] ON 0 FROM copied')).toMatch(/^55000 copies give different/);
    expect(await pivotLines(query, atFarm('copied', 'Vale'))).toEqual(['55']);
    await vale.execute("UPDATE yields SET kilos = kilos - 1 WHERE farm = 'Ridge'");
  });

  test('fails by name only what needs a data cube that hangs', async () => {
    const pid = pidOf(servers.hill.dir);
    process.kill(pid, 'SIGSTOP');
    const outcomes = await Promise.all([
      pivotLines(query, atFarm('yields', 'Vale')),
      pivotLines(query, atFarm('copied', 'Ridge')),
      mdxFailure(query, atFarm('yields', 'Hill')),
    ]).finally(() => process.kill(pid, 'SIGCONT'));
    expect(outcomes).toEqual([['55'], ['55'], expect.stringMatching(/^08... data cube "yields" of hill .*timed out/)]);
    expect(await pivotLines(query, atFarm('yields', 'Hill'))).toEqual(['55']);
  });

  test('fails by name only what needs a data cube that has died, until it is back', async () => {
    await kill(pidOf(servers.hill.dir));
    expect(await pivotLines(other, atFarm('copied', 'RIDGE'))).toEqual(['55']);
    expect(await pivotLines(other, atFarm('copied', 'Unheard of'))).toEqual([]);
    for (const db of [query, other]) {
      expect(await pivotLines(db, atFarm('yields', 'Vale'))).toEqual(['55']);
      for (const mdx of [
        atFarm('yields', 'Hill'),
        atFarm('yields', 'Unheard of'),
        byFarm('copied'),
        atFarm('copied', 'HILL'),
      ])
        expect(await mdxFailure(db, mdx)).toMatch(
          new RegExp(`^08... data cube "yields" of hill .*:${servers.hill.port}`),
        );
    }
    await vale.execute("DELETE FROM yields WHERE farm = 'Ridge'");
    await succeed(['local', 'down', head.dir]);
    await head.up();
    expect(await mdxFailure(query, byFarm('yields'))).toMatch(/^08001 data cube "yields" of hill/);
    await succeed(['start', servers.hill.dir]);
    expect(await pivotLines(query, 'SELECT FROM yields')).toEqual(['30']);
  });

  test('fails by name only what uses a difference between the models', async () => {
    await script(
      hill,
      'ALTER CUBE yields ADD MEASURE crops AS count(DISTINCT crop), ADD MEASURE most AS max(kilos), ADD HIERARCHY plots (farm, crop)',
    );
    expect(await mdxFailure(query, byFarm('yields', 'crops'))).toMatch(
      /^42P17 data cube "yields" of vale .* has no measure \[Measures\].\[crops\]$/,
    );
    expect(await mdxFailure(query, 'SELECT [plots].Members ON 1 FROM yields')).toMatch(/of vale .* has no hierarchy/);
    expect(await pivotLines(query, 'SELECT crops ON 0 FROM yields WHERE [farm].[Hill]')).toEqual(['10']);
    await script(
      vale,
      `ALTER CUBE yields ADD MEASURE crops AS count(DISTINCT crop), ADD MEASURE most AS min(kilos), DROP MEASURE share, ADD MEASURE share AS '[kilos.SUM] / 2'`,
    );
    for (const measure of ['most', 'share'])
      expect(await mdxFailure(query, byFarm('yields', measure))).toMatch(/defines measure .* differently$/);
    expect(await pivotLines(query, 'SELECT crops ON 0 FROM yields')).toEqual(['10']);
  });

  test('tells apart names that differ only in case', async () => {
    for (const db of [hill, vale]) await db.execute(`ALTER TABLE yields ADD COLUMN "Crop" text DEFAULT 'any'`);
    expect(await pivotLines(query, 'SELECT [harvest].[Crop].Members ON 1 FROM yields', false)).toEqual(['any|30']);
  });

  test('does not take a member for absent because its data cube has other levels', async () => {
    await hill.execute('ALTER CUBE yields ADD HIERARCHY farm (farm, crop)');
    await vale.execute('ALTER CUBE yields ADD HIERARCHY farm (farm, id)');
    const outcomes = await Promise.all(
      ['[crop].[none]', '[id].[none]'].map((member) => mdxFailure(query, `SELECT FROM yields WHERE [farm].${member}`)),
    );
    expect(outcomes).toContainEqual(expect.stringMatching(/^42P17 data cube .* defines level .* differently$/));
  });

  test('does not count copies twice because their distributing levels differ', async () => {
    await load(vale, 'yields', 'Ridge');
    await vale.execute('ALTER CUBE yields DROP HIERARCHY farm, ADD HIERARCHY farm (crop, farm)');
    expect(await mdxFailure(query, 'SELECT FROM copied')).toMatch(
      /^42P17 data cube .* defines distributing level \[harvest\].\[farm\].\[farm\] differently from data cube/,
    );
  });

  test('loses a data cube that leaves', async () => {
    await vale.cubes.dropCluster('farms');
    await eventually(async () => expect(await query.cubes.memberIds('copied')).toHaveLength(1));
    expect(await pivotLines(query, 'SELECT FROM yields')).toEqual(['20']);
    expect(await vale.cubes.memberIds('yields')).toEqual([]);
    await hill.cubes.drop('yields');
    expect(await pivotLines(query, 'SELECT FROM yields')).toEqual([]);
  });
});

describe('with a fixed list', () => {
  test('a wrong token or another application cannot join, and is told why', async () => {
    await query.cubes.createCluster('listed', { applications: ['fruit', 'grain'], token: TOKEN });
    await query.cubes.createQueryCube('crops', { cluster: 'listed', distributingLevels: FARM });
    await Promise.all([
      defineCube(hill, 'fruit', 'Hill'),
      defineCube(vale, 'weeds', 'Vale'),
      defineCube(vale, 'grain', 'Hill', 'Vale'),
    ]);
    await hill.cubes.createCluster('listed', { applications: ['fruit'], token: 'another', members: [headUrl()] });
    await vale.cubes.createCluster('listed', { applications: ['weeds'], token: TOKEN, members: [headUrl()] });
    await expect(hill.cubes.waitForMembers('fruit')).rejects.toThrow('the token is not that of cube cluster "listed"');
    await expect(vale.cubes.waitForMembers('weeds')).rejects.toThrow(
      'application "weeds" is not one of cube cluster "listed"',
    );
    expect(await lines(hill, 'SELECT cube, status FROM sys.cube_members')).toEqual(['fruit|refused']);
    expect(await lines(vale, "SELECT problem FROM sys.cubes WHERE name = 'grain'")).toEqual([
      expect.stringContaining('applications'),
    ]);
    expect(await query.cubes.memberIds('crops')).toEqual([]);
  });

  test('several applications add up, and each has its own count and measures', async () => {
    await hill.execute(`ALTER CUBE CLUSTER listed OPTIONS (token '${TOKEN}')`);
    await script(
      vale,
      "ALTER CUBE CLUSTER listed OPTIONS (applications 'grain'); ALTER CUBE grain ADD MEASURE most AS max(kilos)",
    );
    await query.cubes.waitForMembers('crops', { count: 2 });
    expect(
      await pivotLines(
        query,
        byFarm('crops', '[contributors.COUNT], [contributors.COUNT.fruit], [contributors.COUNT.grain], most'),
      ),
    ).toEqual(['Total|30|10|20|10', 'Hill|20|10|10|10', 'Vale|10||10|10']);
  });

  test('the token opens nothing else, and is never shown', async () => {
    const user = cubeLoginName({ caller: 'a test', database: 'main', cluster: 'listed' });
    const member = await connect({ url: servers.hill.url(), user, password: TOKEN, database: null });
    for (const call of [member.execute('SELECT 1'), member.mdx('SELECT FROM fruit'), member.admin.describeCluster()])
      await expect(call).rejects.toMatchObject({ code: '28000' });
    await member.close();
    expect(await failure(hill, `CREATE CUBE CLUSTER c OPTIONS (token = '${TOKEN}' '${TOKEN}')`)).not.toContain(TOKEN);
    const files = readdirSync(servers.hill.dir, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    expect(files.length).toBeGreaterThan(3);
    expect(files.filter((entry) => readFileSync(join(entry.parentPath, entry.name)).includes(TOKEN))).toEqual([]);
  });

  test('a restored copy of a data cube stays out until it is told to join', async () => {
    const copy = await folder.server('copy', PASSWORD);
    await succeed(['backup', join(folder.root, 'backups'), '--dir', servers.hill.dir]);
    await succeed(['restore', join(folder.root, 'backups'), '--dir', copy.dir]);
    const db = await connect(copy.url());
    expect(await lines(db, 'SELECT problem FROM sys.cubes')).toEqual([expect.stringContaining('ALTER CUBE CLUSTER')]);
    expect(await pivotLines(db, byFarm('fruit', 'Share'), false)).toEqual(['Hill|1']);
    expect(await query.cubes.memberIds('crops')).toHaveLength(2);
    await db.execute(`ALTER CUBE CLUSTER listed OPTIONS (token '${TOKEN}')`);
    await db.cubes.waitForMembers('fruit');
    // It tells the query cube before it stops.
    await db.execute('DROP TABLE fruit CASCADE');
    await db.close();
    await succeed(['stop', copy.dir]);
    expect(await query.cubes.memberIds('crops')).toHaveLength(2);
  });

  test('a locked database does not answer, and a member that is gone for good can be dropped', async () => {
    await hill.admin.lockDatabase('main');
    expect(await mdxFailure(query, byFarm('crops'))).toMatch(/^55000 data cube "fruit" .* is locked/);
    await succeed(['stop', servers.hill.dir]);
    const [id] = await lines(query, "SELECT member_id FROM sys.cube_members WHERE member_name = 'fruit'");
    await query.execute(`ALTER QUERY CUBE crops DROP MEMBER '${id}'`);
    expect(await pivotLines(query, 'SELECT FROM crops')).toEqual(['20']);
  });
});

test.skipIf(!postgresInstalled)('discovery through PostgreSQL is needed only to join', async () => {
  const postgres = await startPostgres();
  let stopped: Promise<void> | undefined;
  onTestFinished(() => stopped ?? postgres.stop());
  const cluster = {
    applications: ['weeds'],
    token: TOKEN,
    discovery: `postgres://postgres@127.0.0.1:${postgres.port}/postgres`,
  };
  await Promise.all([query, vale].map((db) => db.cubes.createCluster('shared', cluster)));
  await query.cubes.createQueryCube('weeds', { cluster: 'shared' });
  await vale.cubes.waitForMembers('weeds');
  stopped = postgres.stop();
  await eventually(async () =>
    expect(await lines(vale, "SELECT problem FROM sys.cubes WHERE name = 'weeds'")).toEqual([
      expect.stringMatching(/^discovery failed/),
    ]),
  );
  expect(await pivotLines(query, 'SELECT [kilos.MEAN] ON 0 FROM weeds')).toEqual([expect.stringMatching(/^5.50*$/)]);
});
