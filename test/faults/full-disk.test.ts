// A cluster on a small file system of its own.
import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { type Cluster, startCluster, temporaryDirectory } from '../support/cluster.ts';
import { eventually, kill } from '../support/nodes.ts';
import { failure, lines, script } from '../support/sql.ts';

const MB = 2 ** 20;
const canMount = spawnSync('unshare', ['--mount', 'mount', '-t', 'tmpfs', 'tmpfs', '/mnt']).status === 0;
if (!canMount && process.env.CI === 'true') throw new Error('a small file system needs root');

describe.skipIf(!canMount)('a small disk', () => {
  let disk: string;
  let cluster: Cluster;
  let db: Database;
  const free = () => statfsSync(disk).bavail * statfsSync(disk).bsize;
  const KEPT = 'SELECT count(*), sum(id) FROM kept';

  beforeAll(async () => {
    disk = temporaryDirectory();
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=48m', 'tmpfs', disk]);
    vi.stubEnv('TMPDIR', disk);
    cluster = await startCluster({ nodes: 2, settings: ['disk_reserve=16MB'] });
    db = await connect(cluster.url);
    await script(
      db,
      "CREATE TABLE kept (id int) WITH (shard_key = 'id'); INSERT INTO kept SELECT generate_series(1, 100)",
    );
  });
  afterAll(async () => {
    await db?.close();
    await cluster?.stop();
    execFileSync('umount', ['--lazy', disk]);
    rmSync(disk, { recursive: true });
  });

  test('stops taking rows at its reserve, while reads and DROP go on', async () => {
    await db.execute("CREATE TABLE wide (id int, padding text) WITH (shard_key = 'id', compression = 'none')");
    const insert = 'INSERT INTO wide SELECT id, repeat(md5(id::text), 10) FROM generate_series(1, 10000) id';
    let [acknowledged, outcome] = [-1, 'it did not fail'];
    for (; outcome === 'it did not fail'; acknowledged++) outcome = await failure(db, insert);
    expect(outcome).toMatch(/^53100 .*node "data\d"/);
    expect(free()).toBeGreaterThan(8 * MB);
    const failing = await lines(db, "SELECT problem FROM sys.findings WHERE severity = 'failing'");
    expect(failing.map((problem) => /"(\w+)" is nearly full/.exec(problem)?.[1])).toEqual(['data1', 'data2']);
    expect(await lines(db, 'SELECT count(*) FROM wide')).toEqual([`${acknowledged * 10_000}`]);
    await db.execute('DROP TABLE wide');
    await eventually(() => expect(free()).toBeGreaterThan(36 * MB));
  });

  test('that something else fills loses nothing, still serves reads, and takes writes once it has room', async () => {
    const filler = join(disk, 'filler');
    expect(() => writeFileSync(filler, Buffer.alloc(48 * MB))).toThrow(/ENOSPC/);
    expect(await failure(db, 'INSERT INTO kept VALUES (1000)')).toMatch(/^53100/);
    // The log has some room in the files that it already has.
    let [created, outcome] = [-1, 'it did not fail'];
    for (; outcome === 'it did not fail'; created++) outcome = await failure(db, `CREATE SCHEMA s${created + 1}`);
    expect(outcome).toMatch(/^(08007|53000|53100|58030) .*disk is full/);
    expect(await lines(db, KEPT)).toEqual(['100|5050']);

    rmSync(filler);
    await db.execute('INSERT INTO kept VALUES (1000)');
    await kill(...cluster.nodes.map(({ pid }) => pid));
    await cluster.up();
    expect(await lines(db, KEPT)).toEqual(['101|6050']);
    for (let schema = 0; schema < created; schema++) await db.execute(`DROP SCHEMA s${schema}`);
  });

  test('takes back the room that history has, the oldest first, and all of it after it was full', async () => {
    const resize = (bytes: number) => execFileSync('mount', ['-o', `remount,size=${bytes}`, disk]);
    const used = () => statfsSync(disk).blocks * statfsSync(disk).bsize - free();
    const rows = 'SELECT id, repeat(md5(id::text), 10) FROM generate_series(1, 30000) id';
    const dropped = () =>
      lines(db, "SELECT name FROM sys.history WHERE change = 'drop' AND name LIKE '%er' ORDER BY 1");
    resize(2048 * MB);
    for (const name of ['older', 'newer'])
      await script(
        db,
        `CREATE TABLE ${name} WITH (shard_key = 'id', compression = 'none') AS ${rows}; DROP TABLE ${name}`,
      );
    const [before, held] = [used(), await lines(db, 'SELECT sum(id) FROM kept')];
    resize(before + (1024 + 16 - 1) * MB);
    await db.execute('INSERT INTO kept VALUES (0)');
    await eventually(() => expect(used()).toBeLessThan(before - 8 * MB));
    expect(await dropped()).toEqual(['newer']);
    expect(await failure(db, 'UNDROP TABLE older')).toMatch(/^42P01/);
    await db.execute('UNDROP TABLE newer');
    expect(await lines(db, 'SELECT count(*) FROM newer')).toEqual(['30000']);

    await db.execute('DROP TABLE newer');
    resize(used());
    expect(await failure(db, 'INSERT INTO kept VALUES (0)')).toMatch(/^53100/);
    // To give up history is a commit, for which the log needs a little room.
    resize(used() + MB);
    await eventually(() => expect(free()).toBeGreaterThan(8 * MB));
    expect(await failure(db, 'UNDROP TABLE newer')).toMatch(/^42P01/);
    expect(await lines(db, 'SELECT sum(id) FROM kept')).toEqual(held);
  });
});
