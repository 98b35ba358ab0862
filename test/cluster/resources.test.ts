import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type Database } from '@colonnade/client';
import { expect, test } from 'vitest';
import { type Cluster, type LocalNode, succeed } from '../support/cluster.ts';
import { eventually, kill } from '../support/nodes.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { failure, lines, script } from '../support/sql.ts';

const ROWS = 4_000_000;
/** Shuffles both sides, and then runs for hours. */
const ENDLESS = 'SELECT count(*) FROM a JOIN b ON a.k % 50 = b.k % 50 AND a.id + b.id = a.k + b.k';
const SHUFFLED = 'SELECT count(*), sum(a.id) FROM a JOIN b ON a.k = b.k';

let cluster: Cluster;
let db: Database;
/** The kernel also keeps an empty file there, to mark the folder as its own. */
const spillFiles = () =>
  cluster.nodes.flatMap(({ dir }) =>
    readdirSync(join(dir, 'spill'), { recursive: true, withFileTypes: true }).filter(
      (entry) => entry.isFile() && !entry.name.endsWith('_owner'),
    ),
  );
const cpuTicks = () =>
  cluster.nodes.reduce((sum, { pid }) => {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ');
    return sum + Number(fields[11]) + Number(fields[12]);
  }, 0);
const others = (columns: string, from: Database = db) =>
  lines(from, `SELECT ${columns} FROM sys.queries WHERE query NOT LIKE '%sys.queries%'`);

async function expectIdle() {
  const before = cpuTicks();
  await sleep(200);
  expect(cpuTicks() - before).toBeLessThan(4);
}

async function expectAllFreed() {
  await eventually(async () => {
    expect(await others('query')).toEqual([]);
    expect(spillFiles()).toEqual([]);
    await expectIdle();
  });
  // It needs all of each node's memory, so it would wait in the queue if any were still taken.
  expect(await lines(db, SHUFFLED)).toEqual([`${ROWS}|${(ROWS * (ROWS + 1)) / 2}`]);
}

shareCluster({ nodes: 2, settings: ['memory=64MB', 'query_memory=64MB', 'queue_timeout=20s'] }, async (shared) => {
  ({ cluster, db } = shared);
  await script(
    db,
    `CREATE TABLE a (id bigint, k bigint) WITH (shard_key = 'id'); CREATE TABLE b (id bigint, k bigint) WITH (shard_key = 'id');
     INSERT INTO a SELECT n, n * 1000003 FROM generate_series(1::bigint, ${ROWS}) n;
     INSERT INTO b SELECT id + 7, k FROM a`,
  );
});

test('a query cancelled by its id, from another coordinator, frees every node', async () => {
  const outcome = failure(db, ENDLESS);
  await eventually(() => expect(spillFiles()).not.toEqual([]));
  const elsewhere = await connect(cluster.nodes[1]!.url);
  const [id] = await others('id', elsewhere);
  await elsewhere.execute(`CANCEL QUERY '${id}'`);
  await elsewhere.close();
  expect(await outcome).toBe('57014 canceling statement due to user request');
  await expectAllFreed();
});

test('a query that times out frees every node', async () => {
  const session = await db.session();
  await session.execute("SET statement_timeout = '1500ms'");
  expect(await failure(session, ENDLESS)).toBe('57014 canceling statement due to statement timeout');
  await session.close();
  await expectAllFreed();
});

const LONG_CALL = "SELECT regexp_replace(repeat('a', 1000000), 'a*b|a', 'x', 'g')";

test.each([
  LONG_CALL,
  "SELECT max(regexp_count(repeat('a', 1000000 + (id % 2)::int), 'a*b|a')) FROM a WHERE id < 9",
  `SELECT repeat('a', 2000000) LIKE '%${'_'.repeat(100_000)}b'`,
])('a call that times out stops computing (%#)', async (sql) => {
  const session = await db.session();
  await session.execute("SET statement_timeout = '500ms'");
  expect(await failure(session, sql)).toBe('57014 canceling statement due to statement timeout');
  await session.close();
  await eventually(expectIdle);
});

test("a function whose values do not fit in a node's memory is refused", async () => {
  const sql = "SELECT max(length(lpad(id::text, 200000, 'ab'))) FROM a WHERE id < 5000";
  expect(await failure(db, sql)).toMatch(/^53200/);
});

test('a text that doubles in each subquery is computed', async () => {
  const doubled = Array.from({ length: 24 }).reduce(
    (from) => `(SELECT x || x AS x FROM ${from} t)`,
    "(SELECT 'a'::text x)",
  );
  expect(await lines(db, `SELECT length(x) FROM ${doubled} t`)).toEqual([`${2 ** 24}`]);
});

test('a query whose client goes away frees every node', async () => {
  const leaving = await connect(cluster.url);
  const rows = leaving.stream('SELECT * FROM a JOIN b USING (k)');
  await rows.next();
  expect(spillFiles()).not.toEqual([]);
  await leaving.close();
  await expectAllFreed();
});

test('a query waits for a full node, and runs when it has room', async () => {
  const first = db.stream('SELECT * FROM a JOIN b USING (k)');
  await first.next();
  const second = lines(db, 'SELECT count(DISTINCT k) FROM a');
  await eventually(async () => expect(await others('state')).toContain('queued'));
  await first.return(undefined);
  expect(await second).toEqual([`${ROWS}`]);
});

test('stop --now ends a node that is in the middle of a call', async () => {
  const [{ dir, url }] = cluster.nodes.slice(1) as [LocalNode];
  const client = await connect(url);
  const before = cpuTicks();
  const outcome = failure(client, LONG_CALL);
  await eventually(() => expect(cpuTicks() - before).toBeGreaterThan(30));
  await succeed(['stop', dir, '--now']);
  expect(await outcome).toMatch(/^(57|08)/);
  await client.close();
  await cluster.up();
});

test('killing a node during a shuffle is an error that names it', async () => {
  const outcome = failure(db, ENDLESS);
  await eventually(() => expect(spillFiles()).not.toEqual([]));
  await kill(cluster.nodes[1]!.pid);
  expect(await outcome).toMatch(/^0800\d .*"data2"/);
  await cluster.up();
  await expectAllFreed();
});
