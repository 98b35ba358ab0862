import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Database, encodeBatches } from '@colonnade/client';
import { flight, flightSql, Peer } from '@colonnade/protocol';
import { Client, credentials, Metadata } from '@grpc/grpc-js';
import { tableFromArrays } from 'apache-arrow';
import pg from 'pg';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { sqlCommand } from '../../packages/server/src/flight-sql/commands.ts';
import { type Cluster, type LocalNode, startCluster, succeed } from '../support/cluster.ts';
import { eventually } from '../support/nodes.ts';
import { postgresUrl } from '../support/postgres-clients.ts';
import { lines, script } from '../support/sql.ts';

/** More than a connection's buffers hold. */
const LARGE = "SELECT id, repeat('x', 400) FROM t";
const ROWS = 300_000;
let cluster: Cluster;
let db: Database;

const named = (name: string) => cluster.nodes.find((node) => node.name === name)!;
const addressOf = ({ url }: LocalNode) => new URL(url).host;
const readiness = async ({ url }: LocalNode) =>
  (await fetch(`http://127.0.0.1:${Number(new URL(url).port) + 1}/ready`)).status;
const logOf = ({ dir }: LocalNode) =>
  readFileSync(join(dir, 'daemon.log'), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

async function configure(node: LocalNode, ...settings: string[]) {
  const reloads = () => logOf(node).filter(({ msg }) => msg === 'reloaded').length;
  const before = reloads();
  await succeed(['set', ...settings, node.dir]);
  await succeed(['reload', node.dir]);
  await eventually(() => expect(reloads()).toBe(before + 1));
}

async function postgres({ url }: LocalNode) {
  const client = new pg.Client(postgresUrl(url));
  const ended = new Promise((resolve) => client.on('error', resolve));
  await client.connect();
  return { client, ended };
}

async function flightSqlClient(node: LocalNode) {
  const { handshake, doAction, doPut } = flight.FlightServiceService;
  const { username, password } = new URL(node.url);
  const client = new Client(addressOf(node), credentials.createInsecure());
  const basic = Metadata.fromHttp2Headers({ authorization: `Basic ${btoa(`${username}:${password}`)}` });
  const login = client.makeBidiStreamRequest(handshake.path, handshake.requestSerialize, () => ({}), basic);
  const [headers] = await once(login.on('error', () => {}).end(), 'metadata');
  client.close();
  const authorization = headers.get('authorization')[0];
  const peer = new Peer('the server', addressOf(node), credentials.createInsecure(), { authorization });
  onTestFinished(() => peer.close());
  return {
    act: async (type: string, body: Uint8Array) => (await peer.stream(doAction, { type, body }).next()).value?.body,
    async put(cmd: Uint8Array, columns: Record<string, Int32Array>) {
      const flightDescriptor = { type: flight.FlightDescriptor_DescriptorType.CMD, cmd, path: [] };
      async function* messages() {
        for await (const { header, body } of encodeBatches(tableFromArrays(columns).batches))
          yield flight.FlightData.create({ flightDescriptor, dataHeader: header, dataBody: body });
      }
      for await (const _ of peer.duplex(doPut, messages()));
    },
  };
}

async function startReading(on: Database) {
  const batches = on.stream(LARGE);
  const { value: first } = await batches.next();
  return async () => {
    let rows = first.numRows;
    for await (const batch of batches) rows += batch.numRows;
    return rows;
  };
}

beforeAll(async () => {
  cluster = await startCluster({ nodes: 3, copies: 2 });
  db = await connect(named('data1').url);
  await script(
    db,
    `CREATE TABLE t (id int) WITH (shard_key = 'id'); INSERT INTO t SELECT generate_series(1, ${ROWS}); CREATE TABLE w (n int)`,
  );
});
afterEach(() => cluster.up());
afterAll(async () => {
  await db?.close();
  await cluster?.stop();
});

describe('a node that is told to stop', () => {
  test('is not ready first, and still takes work', async () => {
    const node = named('coordinator');
    await configure(node, 'drain_delay=1h');
    process.kill(node.pid, 'SIGTERM');
    await eventually(async () => expect(await readiness(node)).toBe(503));
    expect(await succeed(['sql', '--url', node.url, '--format', 'csv', '-c', 'SELECT count(*) FROM t'])).toBe(
      `count\n${ROWS}\n`,
    );
    await succeed(['stop', '--now', node.dir]);
    await succeed(['set', 'drain_delay=', node.dir]);
  });

  test('finishes results and transactions, and sends new work elsewhere', async () => {
    const node = named('coordinator');
    const both = await connect({ url: node.url, hosts: [addressOf(node), addressOf(named('data1'))] });
    onTestFinished(() => both.close());
    const [idle, busy, session] = await Promise.all([postgres(node), postgres(node), both.session()]);
    await busy.client.query('BEGIN; INSERT INTO w VALUES (1)');
    await script(session, 'BEGIN; INSERT INTO w VALUES (2)');
    const readRest = await startReading(both);

    const stopped = succeed(['stop', node.dir]);
    expect(await idle.ended).toMatchObject({ code: '57P01' });
    await expect(postgres(node)).rejects.toMatchObject({ code: '57P01' });
    await both.execute('INSERT INTO w VALUES (3)');
    await busy.client.query('COMMIT');
    expect(await busy.ended).toMatchObject({ code: '57P01' });
    await script(session, 'INSERT INTO w VALUES (4); COMMIT');
    await expect(session.execute('SELECT 1')).rejects.toThrow(/shutting down/);
    expect(await readRest()).toBe(ROWS);
    await stopped;
    expect(await lines(both, 'SELECT n FROM w ORDER BY 1')).toEqual(['1', '2', '3', '4']);
    expect(logOf(node).filter(({ msg }) => msg.includes('drain_timeout'))).toEqual([]);
  });

  test('finishes a transaction of Flight SQL, which no call holds open', async () => {
    const node = named('coordinator');
    await db.execute('CREATE TABLE flown (n int)');
    const [idle, { act, put }] = await Promise.all([postgres(node), flightSqlClient(node)]);
    const begin = () => act('BeginTransaction', sqlCommand('ActionBeginTransactionRequest').pack({}));
    const { transactionId } = sqlCommand('ActionBeginTransactionResult').unpack(await begin());

    const stopped = succeed(['stop', node.dir]);
    expect(await idle.ended).toMatchObject({ code: '57P01' });
    await expect(begin()).rejects.toThrow(/it is shutting down/);
    const request = { query: 'INSERT INTO flown VALUES ($1)', transactionId };
    const { preparedStatementHandle } = sqlCommand('ActionCreatePreparedStatementResult').unpack(
      await act('CreatePreparedStatement', sqlCommand('ActionCreatePreparedStatementRequest').pack(request)),
    );
    await put(sqlCommand('CommandPreparedStatementUpdate').pack({ preparedStatementHandle }), {
      n: Int32Array.of(1, 2),
    });
    const action = flightSql.ActionEndTransactionRequest_EndTransaction.END_TRANSACTION_COMMIT;
    await act('EndTransaction', sqlCommand('ActionEndTransactionRequest').pack({ transactionId, action }));
    await stopped;
    expect(await lines(db, 'TABLE flown ORDER BY n')).toEqual(['1', '2']);
  });

  test("finishes another coordinator's fragments, while new queries read other copies", async () => {
    const coordinator = await connect(cluster.url);
    onTestFinished(() => coordinator.close());
    const node = named('data3');
    await configure(node, 'drain_timeout=1h');
    // No buffer holds this one, so its fragments run until it is given up.
    const endless = `${LARGE}, spread`;
    await db.execute('CREATE TABLE spread WITH (shard = all) AS SELECT generate_series(1, 1000) AS n');
    await eventually(async () => expect((await lines(coordinator, `EXPLAIN ${endless}`)).join()).toContain('data3'));
    const unread = coordinator.stream(endless);
    await unread.next();
    const readRest = await startReading(coordinator);
    const stopped = succeed(['stop', node.dir]);
    await eventually(async () =>
      expect(await lines(coordinator, "SELECT up FROM sys.nodes WHERE name = 'data3'")).toEqual(['f']),
    );
    expect(await lines(db, 'SELECT count(*) FROM t WHERE id % 2 = 0')).toEqual([`${ROWS / 2}`]);
    await db.execute('INSERT INTO w SELECT id FROM t WHERE id < 100');
    expect(await readRest()).toBe(ROWS);
    expect(await readiness(node)).toBe(503);
    await unread.return(undefined);
    await stopped;
  });

  test('waits no longer than its limit', async () => {
    const node = named('coordinator');
    await configure(node, 'drain_timeout=100ms');
    const { client } = await postgres(node);
    await client.query('BEGIN; INSERT INTO w VALUES (-1)');
    await succeed(['stop', node.dir]);
    expect(logOf(node).at(-2)).toMatchObject({ level: 40, msg: expect.stringContaining('drain_timeout') });
    expect(await lines(db, 'SELECT n FROM w WHERE n < 0')).toEqual([]);
  });
});

test('a slow query is logged under one id on each of its nodes, without its values', async () => {
  await Promise.all(cluster.nodes.map((node) => configure(node, 'slow_query=1ms')));
  const coordinator = await connect(cluster.url);
  onTestFinished(() => coordinator.close());
  await coordinator.query("SELECT max(md5(id || 'sesame')) /* open */ FROM t WHERE id <> 424242 AND id::text <> $1", [
    'hush',
  ]);
  await coordinator.execute("CREATE USER ann WITH PASSWORD 'sesame'");
  await expect(coordinator.query("SELECT ('sesame' || id)::int FROM t")).rejects.toThrow(/sesame/);
  await coordinator.execute('CREATE TABLE said AS SELECT id::text AS word FROM t');
  await coordinator.execute('CREATE CUBE words ON said');
  const mdx = 'SELECT [Measures].[contributors.COUNT] ON COLUMNS FROM [words] WHERE [said].[word].&[sesame]';
  await succeed(['mdx', '--url', cluster.url, '-c', mdx]);
  await eventually(() => {
    const statements = logOf(named('coordinator')).filter(({ msg, sql }) => msg === 'slow statement' && sql);
    expect(statements).toMatchObject([
      {
        user: 'admin',
        database: 'main',
        rows: 1,
        sql: 'SELECT max(md5(id || ?)) FROM t WHERE id <> ? AND id::text <> $1',
      },
      { sql: 'CREATE or ALTER of a user or role' },
      { sqlstate: '22P02' },
      { sql: 'CREATE TABLE said AS SELECT id::text AS word FROM t' },
      { sql: 'CREATE CUBE words ON said' },
      { sql: 'an MDX query' },
    ]);
    const fragments = cluster.nodes
      .flatMap(logOf)
      .filter(({ query, msg }) => query === statements[0].query && msg === 'slow fragment');
    expect(new Set(fragments.map(({ node }) => node)).size).toBeGreaterThan(1);
  });
  expect(JSON.stringify(cluster.nodes.map(logOf))).not.toMatch(/sesame|424242|hush/);
});
