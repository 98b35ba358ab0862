import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Database } from '@colonnade/client';
import { tableFromArrays } from 'apache-arrow';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { type Cluster, startCluster, succeed } from '../support/cluster.ts';
import { eventually, flushed, kill } from '../support/nodes.ts';
import { failure, lines, script } from '../support/sql.ts';

let cluster: Cluster;
let db: Database;
const node = (name: string) => cluster.nodes.find((candidate) => candidate.name === name)!;
const segmentFiles = (name: string) =>
  readdirSync(join(node(name).dir, 'segments'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.arrow'))
    .map((file) => join(node(name).dir, 'segments', file));

beforeAll(async () => {
  cluster = await startCluster({ nodes: 3 });
  db = await connect(cluster.url);
  await script(
    db,
    `CREATE TABLE facts (id int) WITH (shard_key = 'id'); INSERT INTO facts SELECT generate_series(1, 1000);
     CREATE TABLE dims (id int) WITH (shard = all); INSERT INTO dims VALUES (1), (2);
     CREATE TABLE on_third (id int) WITH (shard = 3); INSERT INTO on_third VALUES (3)`,
  );
  await flushed(db);
});
beforeEach(() => cluster.up());
afterAll(async () => {
  await db?.close();
  await cluster?.stop();
});

test('killing every process loses no acknowledged row, and leaves no statement half done', async () => {
  await script(
    db,
    "CREATE TABLE sharded (batch int, id int) WITH (shard_key = 'id'); CREATE TABLE mirror (batch int, id int) WITH (shard = all)",
  );
  await db.execute('CREATE SEQUENCE batches');
  const acknowledged: string[] = [];
  for (let round = 1; round <= 3; round++) {
    const writers = ['sharded', 'sharded', 'sharded', 'mirror', 'mirror'].map(async (table, writer) => {
      for (;;) {
        // A value that was given twice would show as a batch of 60.
        const [batch] = await lines(db, "SELECT nextval('batches')");
        // The rows of a list go into the commit log, and the others into files.
        const list = `VALUES ${Array.from({ length: 30 }, (_, id) => `(${batch}, ${id})`)}`;
        await db.execute(`INSERT INTO ${table} ${writer % 2 === 0 ? list : `SELECT ${batch}, generate_series(1, 30)`}`);
        acknowledged.push(`${batch}|30`);
      }
    });
    const ended = Promise.allSettled(writers);
    await eventually(() => expect(acknowledged.length).toBeGreaterThan(round * 30));
    await kill(...cluster.nodes.map(({ pid }) => pid));
    await ended;
    await cluster.up();
  }
  const found = await lines(db, 'SELECT batch, count(*) FROM (TABLE sharded UNION ALL TABLE mirror) GROUP BY batch');
  expect(found).toEqual(expect.arrayContaining(acknowledged));
  expect(found.filter((row) => !row.endsWith('|30'))).toEqual([]);
});

test.each(['the client gives up', 'every process is killed'])('a load leaves no row when %s', async (how) => {
  await script(db, "DROP TABLE IF EXISTS loaded; CREATE TABLE loaded (id int) WITH (shard_key = 'id')");
  // By name, since the files of an earlier load may be collected meanwhile.
  const before = new Set(segmentFiles('data2'));
  async function* batches() {
    const { batches } = tableFromArrays({ id: Int32Array.from({ length: 500_000 }, (_, index) => index) });
    for (let sent = 0; sent < 24; sent++) yield* batches;
    await eventually(() => expect(segmentFiles('data2').filter((path) => !before.has(path))).not.toEqual([]));
    if (how === 'the client gives up') throw new Error('the file ended badly');
    await kill(...cluster.nodes.map(({ pid }) => pid));
  }
  await expect(db.insert('loaded', batches())).rejects.toThrow(
    how === 'the client gives up' ? 'ended badly' : /connection/,
  );
  await cluster.up();
  expect(await lines(db, 'SELECT count(*) FROM loaded')).toEqual(['0']);
});

test('with a data node down, what needs it fails and names it, and the rest goes on', async () => {
  await kill(node('data3').pid);
  expect(await failure(db, 'SELECT count(*) FROM facts')).toMatch(/^0800\d .*node "data3"/);
  expect(await failure(db, 'INSERT INTO on_third VALUES (4)')).toMatch(/^0800\d .*node "data3"/);
  await db.execute('INSERT INTO dims VALUES (3)');
  const concurrent = Array.from({ length: 8 }, () => lines(db, 'SELECT sum(id) FROM dims'));
  expect((await Promise.all(concurrent)).flat()).toEqual(Array(8).fill('6'));
  expect(await succeed(['status', node('coordinator').dir])).toMatch(/data3.*down/);
  await cluster.up();
  expect(await lines(db, 'SELECT count(*) FROM facts')).toEqual(['1000']);
  expect(await lines(db, 'SELECT id FROM on_third JOIN dims USING (id)')).toEqual(['3']);
});

test('a data node that hangs is named too', async () => {
  const { pid } = node('data2');
  process.kill(pid, 'SIGSTOP');
  const outcome = await failure(db, 'SELECT count(*) FROM facts').finally(() => process.kill(pid, 'SIGCONT'));
  expect(outcome).toMatch(/^0800\d .*node "data2"/);
  expect(await lines(db, 'SELECT count(*) FROM facts')).toEqual(['1000']);
});

test('a commit is refused without a second disk, and nothing is served without the leader', async () => {
  await kill(node('data2').pid, node('data3').pid);
  // A leader that has not yet seen a connection close sends the entry on it, and cannot know that it never arrived.
  expect(await failure(db, 'CREATE TABLE never (id int)')).toMatch(
    /^(53000|08007) .*needs a second data node.*"data2".*"data3"/,
  );
  await kill(node('data1').pid);
  expect(await failure(db, 'SELECT count(*) FROM dims')).toMatch(/^0800\d .*node "data1"/);
  expect((await fetch(`${cluster.http}/ready`)).status).toBe(503);
  await cluster.up();
  expect(await failure(db, 'TABLE never')).toMatch(/^42P01/);
});

test('a coordinator serves again with nothing but its identity and settings', async () => {
  const { dir, pid } = node('coordinator');
  await kill(pid);
  for (const name of readdirSync(dir))
    if (!['node.json', 'settings.json'].includes(name)) rmSync(join(dir, name), { recursive: true });
  await succeed(['start', dir]);
  expect(await lines(db, 'SELECT count(*), sum(id) FROM facts')).toEqual(['1000|500500']);
});

test('a write is seen at once through every coordinator, and concurrent changes to the catalog all succeed', async () => {
  const others = await Promise.all(cluster.nodes.map(({ url }) => connect(url)));
  await Promise.all(
    others.flatMap((other, index) =>
      [0, 1, 2].map((n) => other.insert(`made_${index}_${n}`, [{ id: '1' }], { create: {} })),
    ),
  );
  expect(await lines(db, "SELECT count(*) FROM sys.tables WHERE name LIKE 'made%'")).toEqual(['12']);
  for (const [index, writer] of others.entries()) {
    await writer.execute("INSERT INTO made_0_0 VALUES ('2')");
    for (const reader of others) expect(await lines(reader, 'SELECT count(*) FROM made_0_0')).toEqual([`${index + 2}`]);
  }
  await Promise.all(others.map((other) => other.close()));
});

test('a damaged segment is an error that names its node, never rows', async () => {
  const before = new Set(segmentFiles('data2'));
  await script(
    db,
    'CREATE TABLE fragile (id bigint) WITH (shard = 2); INSERT INTO fragile SELECT generate_series(1, 500000)',
  );
  await kill(node('data2').pid);
  const file = segmentFiles('data2').find((path) => !before.has(path))!;
  const bytes = readFileSync(file);
  bytes[statSync(file).size >> 1]! ^= 1;
  writeFileSync(file, bytes);
  await cluster.up();
  expect(await failure(db, 'SELECT sum(id) FROM fragile')).toMatch(/^XX001 on node "data2"/);
});
