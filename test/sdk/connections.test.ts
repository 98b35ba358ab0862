import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createConnection, createServer, type Server, type Socket } from 'node:net';
import { connect as connectTls, createServer as createTlsServer } from 'node:tls';
import { promisify } from 'node:util';
import { connect, type Database, parseUrl } from '@colonnade/client';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { issueCertificate, makeAuthority } from '../../packages/server/src/security/certificates.ts';
import { type Cluster, startCluster, succeed } from '../support/cluster.ts';

let cluster: Cluster;

beforeAll(async () => {
  cluster = await startCluster({ nodes: 1 });
});

afterAll(() => cluster?.stop());

const coordinator = () => parseUrl(cluster.url).hosts[0]!;
const scalar = async (db: Pick<Database, 'query'>, sql: string) => (await db.query(sql)).getChildAt(0)!.get(0);

async function open(options: object) {
  const db = await connect({ url: cluster.url, ...options });
  onTestFinished(() => db.close());
  return db;
}

async function listening(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

function join(client: Socket, server: Socket) {
  for (const socket of [client, server]) socket.on('error', () => {});
  client.on('close', () => server.destroy());
  server.on('close', () => client.destroy());
  client.pipe(server);
}

/** Passes everything on, but breaks the connection once instead of passing on a reply that contains `reply`. */
function losing(reply: string) {
  let lost = false;
  return listening(
    createServer((client) => {
      const server = createConnection(coordinator());
      join(client, server);
      server.on('data', (bytes) => {
        if (lost || !bytes.includes(reply)) return void client.write(bytes);
        lost = true;
        client.destroy();
      });
    }),
  );
}

async function restartCoordinator() {
  await succeed(['stop', cluster.nodes.find(({ role }) => role === 'coordinator')!.dir]);
  await cluster.up();
}

test('a host that is down is passed over, and named if no other answers', async () => {
  const server = createServer();
  const down = await listening(server);
  server.close();
  expect(await scalar(await open({ hosts: [down, coordinator()] }), 'SELECT 1')).toBe(1);
  for (const tls of [false, true]) {
    const failure = { code: '08001', message: expect.stringContaining(down) };
    await expect(open({ hosts: [down], tls })).rejects.toMatchObject(failure);
  }
});

test('a write whose reply is lost is 08007, and is not sent again', async () => {
  const direct = await open({});
  await direct.execute('CREATE TABLE once (n integer)');
  const statement = (await open({ hosts: [await losing('INSERT 0 1')] })).execute('INSERT INTO once VALUES (1)');
  await expect(statement).rejects.toMatchObject({ code: '08007' });
  const rows = (await open({ hosts: [await losing('INSERT 0 1')] })).insert('once', [{ n: 2 }]);
  await expect(rows).rejects.toMatchObject({ code: '08007' });
  expect(await scalar(direct, 'SELECT array_agg(n ORDER BY n)::text FROM once')).toBe('{1,2}');
});

test('a read whose reply is lost is sent again', async () => {
  const db = await open({ hosts: [await losing('marker')] });
  expect(await scalar(db, 'SELECT 5 AS marker')).toBe(5);
});

test('after a restart, with a new certificate, a database logs in again but a session is over', async () => {
  const [plain, secure] = [await open({}), await open({ tls: true })];
  const session = await secure.session();
  await restartCoordinator();
  async function* rows() {
    yield { a: 'x' };
  }
  expect((await secure.insert('later', rows(), { create: {} })).rowCount).toBe(1);
  expect(await scalar(plain, 'SELECT a FROM later')).toBe('x');
  await expect(session.query('SELECT 1')).rejects.toMatchObject({ code: '08003' });
});

test('a login does not pass through a relay that has a certificate of its own', async () => {
  const identity = await issueCertificate(await makeAuthority('other'), 'relay', ['127.0.0.1']);
  const relay = createTlsServer({ ...identity, ALPNProtocols: ['h2'] }, (client) => {
    const server = connectTls({ ...coordinator(), ALPNProtocols: ['h2'], rejectUnauthorized: false });
    join(client, server);
    server.pipe(client);
  });
  await expect(open({ hosts: [await listening(relay)], tls: true })).rejects.toMatchObject({ code: '28P01' });
});

test('the built package lets its process end, with a session and a stream left open at close', async () => {
  const program = `import { connect } from '@colonnade/client';
    const db = await connect(process.argv[1]);
    await db.session();
    const { value } = await db.stream('SELECT * FROM generate_series(7, 100000000000)').next();
    console.log(value.getChildAt(0).get(0));
    await db.close();`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program, cluster.url]);
  expect(stdout).toBe('7n\n');
});
