import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '@colonnade/client';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { type Cluster, succeed } from '../support/cluster.ts';
import { eventually, kill } from '../support/nodes.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { failure, lines, script } from '../support/sql.ts';

let cluster: Cluster;
let db: Database;
const files = () => cluster.nodes.slice(0, 2).flatMap(({ dir }) => readdirSync(join(dir, 'segments/files')));
const segments = (table: string) =>
  lines(db, `SELECT count(*), sum(rows), sum(deleted) FROM sys.segments WHERE table_name = '${table}'`);

shareCluster({ nodes: 2 }, async (shared) => {
  ({ cluster, db } = shared);
  await db.execute('ALTER DATABASE main SET history = 0');
});

test('small segments are merged in sort_key order, under a transaction that then deletes from them', async () => {
  await db.execute("CREATE TABLE small (n int) WITH (shard = 1, sort_key = 'n')");
  const session = await db.session();
  await db.execute('INSERT INTO small VALUES (50), (7)');
  await script(session, 'BEGIN; DELETE FROM small WHERE n = 50');
  for (const n of [9, 3, 8, 1, 6, 2]) await db.execute(`INSERT INTO small VALUES (${n})`);
  await eventually(async () => expect(await segments('small')).toEqual(['1|8|0']));
  await session.execute('COMMIT');
  expect(await lines(db, 'TABLE small')).toEqual(['1', '2', '3', '6', '7', '8', '9']);
  await db.execute('DELETE FROM small WHERE n < 5');
  await eventually(async () => expect(await segments('small')).toEqual(['1|4|0']));
});

test.each(['none', 'zstd'])('rows that shrink on disk are not merged over and over (compression %s)', async (kind) => {
  const ids = () => lines(db, "SELECT id FROM sys.segments WHERE table_name = 'wide' ORDER BY 1");
  await db.execute(`CREATE TABLE wide (note text) WITH (shard = 1, compression = '${kind}')`);
  // Together they overflow a segment, though each takes a few kilobytes.
  const insert = "INSERT INTO wide SELECT repeat('x', 1000) || n % 2 FROM generate_series(1, 55000) n";
  await script(db, `${insert}; ${insert}; CREATE TABLE clock (n int) WITH (shard = 1); INSERT INTO clock VALUES (0)`);
  const seen = [];
  for (let round = 1; round <= 4; round++) {
    await db.execute('INSERT INTO clock VALUES (0)');
    await eventually(async () => expect(await segments('clock')).toEqual([`1|${round + 1}|0`]));
    seen.push(await ids());
  }
  expect(seen[3]).toEqual(seen[1]);
  expect(await lines(db, 'SELECT count(*), sum(length(note)) FROM wide')).toEqual(['110000|110110000']);
  await script(db, 'DROP TABLE wide; DROP TABLE clock');
});

test('the files of a dropped table stay for a snapshot that reads them, and then go, as do those of a failed write', async () => {
  await script(db, 'CREATE TABLE big (n bigint) WITH (shard = all); INSERT INTO big SELECT generate_series(1, 300000)');
  await script(db, 'CREATE TABLE witness (n bigint) WITH (shard = 2); INSERT INTO witness TABLE big');
  const [reader, writer] = await Promise.all([db.session(), db.session()]);
  await db.execute('DROP TABLE witness');
  await script(reader!, 'BEGIN; SELECT 1');
  await script(writer!, 'BEGIN; INSERT INTO big TABLE big; ROLLBACK');
  await db.execute('DROP TABLE big');
  // The table that was dropped before the snapshot shows that garbage collection has run.
  await eventually(() => expect(files()).toHaveLength(4));
  expect(await lines(reader!, 'SELECT sum(n) FROM big')).toEqual(['45000150000']);
  await reader!.execute('COMMIT');
  await eventually(() => expect(files()).toEqual([]));
});

test('a trimmed log restarts the cluster with its rows, deletes, keys and counters', async () => {
  await script(
    db,
    'CREATE TABLE kept (id serial PRIMARY KEY, n int); INSERT INTO kept (n) SELECT generate_series(1, 100); DELETE FROM kept WHERE id = 7',
  );
  for (let commit = 0; commit < 2000; commit++) await db.admin.releaseDatabase('main');
  const entries = (dir: string) => {
    const log = new Sqlite(join(dir, 'commit-log.sqlite'), { readonly: true });
    const count = log.prepare('SELECT count(*) FROM entries').pluck().get();
    log.close();
    return count;
  };
  await eventually(async () => {
    await db.admin.releaseDatabase('main');
    for (const { dir } of cluster.nodes.slice(0, 2)) expect(entries(dir)).toBeLessThan(1000);
  });
  await kill(...cluster.nodes.map(({ pid }) => pid));
  await cluster.up();
  expect(await lines(db, 'SELECT count(*), sum(n) FROM kept')).toEqual(['99|5043']);
  expect(await lines(db, 'INSERT INTO kept (n) VALUES (0) RETURNING id')).toEqual(['101']);
  expect(await failure(db, 'INSERT INTO kept VALUES (8, 0)')).toMatch(/^23505/);
});

test('a node that is short of disk refuses rows, and still reads and drops', async () => {
  await script(db, 'CREATE TABLE last (n int) WITH (shard = 2); INSERT INTO last SELECT generate_series(1, 1)');
  const { dir } = cluster.nodes[1]!;
  await succeed(['set', 'disk_reserve=1000TB', dir]);
  await succeed(['stop', dir]);
  await cluster.up();
  expect(await failure(db, 'INSERT INTO last SELECT generate_series(2, 3)')).toMatch(
    /^53100 .*node "data2" is nearly full/,
  );
  expect(await lines(db, 'TABLE last')).toEqual(['1']);
  await db.execute('DROP TABLE last');
});
