import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, renameSync, watch, writeFileSync } from 'node:fs';
import { connect as connectTcp } from 'node:net';
import { join } from 'node:path';
import { connect as connectTls } from 'node:tls';
import { promisify } from 'node:util';
import { connect } from '@colonnade/client';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { selfSign } from '../support/certificates.ts';
import { colonnade, succeed } from '../support/cluster.ts';
import { runExample } from '../support/examples.ts';
import { eventually, nodeFolder, type Server, somePort } from '../support/nodes.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { postgresUrl } from '../support/postgres-clients.ts';
import { lines } from '../support/sql.ts';

const folder = nodeFolder();
const file = (name: string) => join(folder.root, name);
let server: Server;

function makeCertificate(name: string, ...algorithm: string[]) {
  selfSign({ name, cert: file('chain.pem'), key: file('key.pem'), algorithm });
}

async function shownAt(port: number) {
  const socket = connectTls({ host: '127.0.0.1', port, rejectUnauthorized: false });
  await once(socket, 'secureConnect');
  const { CN } = socket.getPeerCertificate().subject;
  socket.destroy();
  return CN;
}

const bothShow = (name: string) =>
  eventually(async () => expect([await shownAt(server.port), await shownAt(server.port + 1)]).toEqual([name, name]));

/** The rest of a test needs no PostgreSQL. */
async function expectPsqlToConnect(options: string) {
  if (!postgresInstalled) return;
  const target = `host=127.0.0.1 port=${server.port} user=admin password=secret dbname=main ${options}`;
  expect((await promisify(execFile)('psql', [target, '-XAtc', 'SELECT 1'])).stdout).toBe('1\n');
}

beforeAll(async () => {
  server = await folder.server('node', 'secret');
});
afterAll(() => folder.remove());

test("the operator's certificate is taken and renewed while connections stay open", async () => {
  const db = await connect({ url: server.url(), tls: true });
  const session = await db.session();
  const client = new pg.Client({
    connectionString: postgresUrl(server.url()),
    ssl: { rejectUnauthorized: false },
  });
  await client.connect();
  onTestFinished(() => Promise.all([db.close(), client.end()]).then(() => {}));
  await bothShow('node');
  const verified = `sslmode=verify-full sslrootcert=${file('chain.pem')}`;

  makeCertificate('first', '-newkey', 'rsa:2048', '-sha384');
  await runExample('docs/how-to/security.md', 'own-certificate', folder.root);
  await bothShow('first');
  await expectPsqlToConnect(`${verified} channel_binding=require`);

  // The cluster's own members trust its CA alone.
  const token = await succeed(['token', '--dir', server.dir]);
  await succeed(['join', folder.dir('second'), '--token', token, '--port', `${somePort()}`, '--role', 'coordinator']);
  const later = await connect({ url: server.url(), tls: true });
  await later.close();

  makeCertificate('second', '-newkey', 'ed25519');
  await succeed(['reload', server.dir]);
  await bothShow('second');
  await expectPsqlToConnect(verified);
  expect(await lines(session, 'SELECT 1')).toEqual(['1']);
  expect((await client.query('SELECT 1 AS one')).rows).toEqual([{ one: 1 }]);
});

test('files that cannot be used are refused, and the node keeps what it has', async () => {
  renameSync(file('key.pem'), file('old.pem'));
  makeCertificate('third', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256');
  renameSync(file('old.pem'), file('key.pem'));
  expect((await colonnade(['reload', server.dir])).stderr).toMatch(/cannot use the certificate .*key does not belong/);
  writeFileSync(file('chain.pem'), 'not a certificate');
  process.kill(Number(readFileSync(join(server.dir, 'daemon.pid'), 'utf8')), 'SIGHUP');
  await eventually(() =>
    expect(readFileSync(join(server.dir, 'daemon.log'), 'utf8')).toContain('nothing was reloaded'),
  );
  await bothShow('second');
});

test('behind a proxy, a client needs TLS, and its failed logins are its own', async () => {
  await succeed(['stop', server.dir]);
  await succeed(['set', 'proxies=127.0.0.1', 'tls_certificate=', 'tls_key=', server.dir]);
  await succeed(['start', server.dir]);
  const logIn = async (
    origin: string,
    password: string,
    ssl: pg.ClientConfig['ssl'] = { rejectUnauthorized: false },
  ) => {
    const socket = connectTcp(server.port, '127.0.0.1');
    await once(socket, 'connect');
    socket.write(`PROXY TCP4 ${origin} 127.0.0.1 40000 ${server.port}\r\n`);
    const stream = () => Object.assign(socket, { connect: () => setImmediate(() => socket.emit('connect')) });
    const client = new pg.Client({ host: 'localhost', user: 'admin', database: 'main', password, ssl, stream });
    return client.connect().then(
      () => client.end().then(() => 'in'),
      (error) => error.message,
    );
  };
  expect(await logIn('127.0.0.2', 'secret', false)).toMatch(/must use TLS/);
  for (let attempt = 0; attempt < 10; attempt++) await logIn('127.0.0.2', 'wrong');
  expect(await logIn('127.0.0.2', 'secret')).toBe('too many logins from 127.0.0.2 have failed');
  expect(await logIn('127.0.0.3', 'secret')).toBe('in');
});

test('a reload that comes while the node starts is applied once it serves', async () => {
  const log = join(server.dir, 'daemon.log');
  await succeed(['stop', '--now', server.dir]);
  writeFileSync(log, '');
  // The daemon writes its process id as soon as it has the directory, and long before it serves.
  const watcher = watch(server.dir, (_, name) => {
    const pid = name === 'daemon.pid' && Number(readFileSync(join(server.dir, name), 'utf8'));
    if (pid) process.kill(pid, 'SIGHUP');
  });
  await succeed(['start', server.dir]).finally(() => watcher.close());
  await eventually(() => expect(readFileSync(log, 'utf8')).toMatch(/"serving".*"reloaded"/s));
});
