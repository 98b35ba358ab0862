import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createConnection, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Database, encodeBatches, parseUrl } from '@colonnade/client';
import { admin, flight, node, Peer, query } from '@colonnade/protocol';
import { Client, credentials, Metadata, status } from '@grpc/grpc-js';
import { tableFromArrays } from 'apache-arrow';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sqlCommand } from '../../packages/server/src/flight-sql/commands.ts';
import { type Cluster, temporaryDirectory } from '../support/cluster.ts';
import { example } from '../support/examples.ts';
import { eventually } from '../support/nodes.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { lines } from '../support/sql.ts';
import { clientsInstalled, GRPCURL, loginOf } from './clients.ts';

const { handshake, doPut, doAction } = flight.FlightServiceService;
const NOTHING = Buffer.alloc(0);

let cluster: Cluster;
let db: Database;

shareCluster({ nodes: 1 }, (shared) => {
  ({ cluster, db } = shared);
});

/** Sends one empty message, which is a valid one of every type. */
async function callWith(path: string, authorization: string | undefined, url = cluster.url) {
  const client = new Client(loginOf(url).address, credentials.createInsecure());
  const same = (bytes: Buffer) => bytes;
  const call = client.makeBidiStreamRequest(path, same, same, Metadata.fromHttp2Headers({ authorization }));
  const reply = { code: status.OK, headers: new Metadata(), messages: [] as Buffer[] };
  call.on('error', () => {}).on('data', (message) => reply.messages.push(message));
  call.on('metadata', (headers) => Object.assign(reply, { headers })).end(NOTHING);
  reply.code = await new Promise((resolve) => call.on('status', ({ code }) => resolve(code)));
  client.close();
  return reply;
}

function basic() {
  const { user, password } = loginOf(cluster.url);
  return `Basic ${btoa(`${user}:${password}`)}`;
}

const bearer = async () => String((await callWith(handshake.path, basic())).headers.get('authorization')[0]);
const pathsOf = (...modules: object[]) =>
  modules
    .flatMap((module) => Object.entries(module).filter(([name]) => name.endsWith('Service')))
    .flatMap(([, service]) => Object.values<{ path: string }>(service).map(({ path }) => path));

test('health needs no login, and every other call does', async () => {
  const { url } = cluster.nodes[0]!;
  const SERVING = Buffer.from([8, 1]);
  expect(await callWith('/grpc.health.v1.Health/Check', undefined, url)).toMatchObject({
    code: 0,
    messages: [SERVING],
  });
  const reflection = ['v1', 'v1alpha'].map((v) => `/grpc.reflection.${v}.ServerReflection/ServerReflectionInfo`);
  const forUsers = [...pathsOf(flight, query, admin).filter((path) => path !== handshake.path), ...reflection];
  expect(forUsers.length).toBeGreaterThan(15);
  for (const authorization of [undefined, `${await bearer()}x`, basic()]) {
    for (const path of forUsers) {
      expect(await callWith(path, authorization, url), path).toMatchObject({
        code: status.UNAUTHENTICATED,
        messages: [],
      });
    }
  }
  for (const authorization of [undefined, await bearer()]) {
    for (const path of pathsOf(node)) {
      const { code, messages } = await callWith(path, authorization, url);
      expect([code === status.OK, messages], path).toEqual([false, []]);
    }
  }
});

test('a message that is no command gets a clear error', async () => {
  const authorization = await bearer();
  for (const path of pathsOf(flight).filter((path) => !/Handshake|ListActions/.test(path))) {
    expect([status.FAILED_PRECONDITION, status.UNIMPLEMENTED], path).toContain(
      (await callWith(path, authorization)).code,
    );
  }
});

describe('an ingest that has not ended', () => {
  async function startIngest(table: string, address: string, transactionId?: Uint8Array) {
    const peer = new Peer('the server', address, credentials.createInsecure(), { authorization: await bearer() });
    onTestFinished(() => peer.close());
    const tableDefinitionOptions = { ifNotExist: 1, ifExists: 1 } as const;
    const command = { table, tableDefinitionOptions, temporary: false, options: {}, transactionId };
    const flightDescriptor = { type: 2 as const, path: [], cmd: sqlCommand('CommandStatementIngest').pack(command) };
    async function* requests() {
      for await (const { header, body } of encodeBatches(tableFromArrays({ n: Int32Array.of(1, 2) }).batches)) {
        yield flight.FlightData.create({ flightDescriptor, dataHeader: header, dataBody: body });
      }
      await new Promise(() => {});
    }
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    const replies = peer.duplex(doPut, requests(), stop);
    const outcome = replies.next().catch((error) => error);
    await eventually(async () => expect(await running(table)).toBe(true));
    return { outcome };
  }

  const running = async (table: string) =>
    (await db.rows('SELECT * FROM sys.queries')).some((row) => Object.values(row).join().includes(`"${table}"`));

  test.for(['end', 'resetAndDestroy'] as const)('commits nothing if its socket is cut by %s', async (cut) => {
    let upstream: Socket | undefined;
    const relay = createServer((client) => {
      upstream = createConnection(parseUrl(cluster.url).hosts[0]!).on('close', () => client.destroy());
      client.pipe(upstream.on('error', () => {})).pipe(client.on('error', () => {}));
    });
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void relay.close());
    const { outcome } = await startIngest(cut, `127.0.0.1:${(relay.address() as AddressInfo).port}`);
    upstream![cut]();
    expect(await outcome).toMatchObject({ code: '08006' });
    await eventually(async () => expect(await running(cut)).toBe(false));
    expect(await lines(db, `SELECT name FROM sys.tables WHERE name = '${cut}'`)).toEqual([]);
  });

  test('keeps its transaction from committing', async () => {
    const { address } = loginOf(cluster.url);
    const peer = new Peer('the server', address, credentials.createInsecure(), { authorization: await bearer() });
    onTestFinished(() => peer.close());
    const act = async (type: string, body: Uint8Array) => (await peer.stream(doAction, { type, body }).next()).value;
    const begun = await act('BeginTransaction', sqlCommand('ActionBeginTransactionRequest').pack({}));
    const { transactionId } = sqlCommand('ActionBeginTransactionResult').unpack(begun.body);
    await startIngest('unfinished', address, transactionId);
    const commit = sqlCommand('ActionEndTransactionRequest').pack({ transactionId, action: 1 });
    await expect(act('EndTransaction', commit)).rejects.toMatchObject({ code: '55006' });
  });
});

test.skipIf(!clientsInstalled)('grpcurl runs the example of the manual', async () => {
  const tools = temporaryDirectory();
  onTestFinished(() => rmSync(tools, { recursive: true }));
  writeFileSync(join(tools, 'grpcurl'), `#!/bin/sh\nexec ${GRPCURL.join(' ')} "$@"\n`, { mode: 0o755 });
  const { address, password } = loginOf(cluster.url);
  const env = { PATH: `${tools}:${process.env.PATH}`, ADDRESS: address, PASSWORD: password };
  const cwd = join(import.meta.dirname, '../..');
  const { stdout } = await promisify(execFile)('bash', ['-ec', example('docs/reference/grpc.md', 'commands')], {
    cwd,
    env,
  });
  expect(stdout).toBe(example('docs/reference/grpc.md', 'output'));
});
