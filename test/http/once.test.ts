// Request ids and the console's sessions, across coordinators as behind a balancer.
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { connect } from '@colonnade/client';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { inTerminal, terminalInstalled } from '../cli/terminal.ts';
import { type Cluster, COMMAND, colonnade, startCluster, succeed } from '../support/cluster.ts';
import { basic, httpOf } from '../support/http.ts';
import { eventually } from '../support/nodes.ts';
import { lines, script } from '../support/sql.ts';

const INSERT = 'INSERT INTO t VALUES (1)';
const ANN = basic('ann', 'ann');

let cluster: Cluster;
let db;

beforeAll(async () => {
  cluster = await startCluster({ nodes: 1 });
  db = await connect(cluster.url);
  await script(
    db,
    "CREATE TABLE t (n int); GRANT ALL ON t TO PUBLIC; CREATE USER ann PASSWORD 'ann'; CREATE USER bob PASSWORD 'bob'",
  );
});
beforeEach(() => db.execute('TRUNCATE t'));
afterAll(async () => {
  await db?.close();
  await cluster?.stop();
});

/** Every request names one host, whichever node it goes to. */
async function post(node: number, path: string, body: object, headers: Record<string, string> = ANN) {
  const sent = request(httpOf(cluster.nodes[node]!) + path, {
    method: 'POST',
    headers: { host: 'balancer:8443', ...headers },
    agent: false,
  });
  const [response] = await once(sent.end(JSON.stringify(body)), 'response');
  return { status: response.statusCode, headers: response.headers, body: await json(response) };
}

async function logIn(user: string) {
  const { headers, body } = await post(0, '/login', { user, password: user }, {});
  return { authorization: `Session ${body.key}`, cookie: headers['set-cookie'][0].split(';')[0] };
}

const count = async () => Number(await lines(db, 'SELECT count(*) FROM t'));
const statusOf = async (node: number, headers) => (await post(node, '/sql', { sql: 'SELECT 1' }, headers)).status;

describe('a request with an id', () => {
  test('is answered again by its coordinator, and refused by another', async () => {
    const sent = { id: 'again', sql: `SELECT 1; ${INSERT} RETURNING n; SELECT nope` };
    const first = await post(0, '/sql', sent);
    expect(first.body).toMatchObject({ results: [{}, { tag: 'INSERT 0 1' }], error: { code: '42703' } });
    expect((await post(0, '/sql', sent)).body).toEqual(first.body);
    expect(await post(1, '/sql', sent)).toMatchObject({ status: 409, body: { error: { code: '55000' } } });
    expect((await post(0, '/sql', { ...sent, sql: INSERT })).body.error.code).toBe('22023');
    expect(await count()).toBe(1);
  });

  test('is cancelled only by its own user on its own coordinator, and says how far it came', async () => {
    const reply = post(0, '/sql', { id: 'slow', sql: `${INSERT}; SELECT pg_sleep(600); ${INSERT}` });
    const cancel = async (node: number, user = ANN) => (await post(node, '/cancel', { id: 'slow' }, user)).body;
    await eventually(async () =>
      expect(await lines(db, 'SELECT query FROM sys.queries')).toContain('SELECT pg_sleep(600)'),
    );
    const answers = [await cancel(1), await cancel(0, basic('bob', 'bob')), await cancel(0)];
    expect(answers.map(({ cancelled }) => cancelled)).toEqual([false, false, true]);
    const { error, statements } = (await reply).body;
    expect([error.code, ...statements.map(({ outcome }) => outcome)]).toEqual(['57014', 'done', 'failed', 'skipped']);
  });

  test('writes once when it reaches several coordinators at the same time', async () => {
    for (const id of ['a', 'b', 'c'])
      await Promise.all([0, 1, 0, 1].map((node) => post(node, '/sql', { id, sql: `BEGIN; ${INSERT}; COMMIT` })));
    expect(await count()).toBe(3);
  });

  test("is its user's own, and a read does not use it up", async () => {
    const sent = { id: 'shared', sql: INSERT };
    await post(0, '/sql', { ...sent, sql: 'TABLE t' });
    for (const user of ['ann', 'bob']) await post(0, '/sql', sent, basic(user, user));
    expect(await count()).toBe(2);
  });
});

test('a script that outlives its login does not ask the client to send it again', async () => {
  await db.execute("CREATE USER brief PASSWORD 'brief'");
  const sql = `${INSERT}; ALTER USER brief PASSWORD 'new'; SELECT 1`;
  const { status, headers, body } = await post(0, '/sql', { sql }, basic('brief', 'brief'));
  expect([status, headers['www-authenticate'], body.results.length, body.error.code]).toEqual([
    403,
    undefined,
    2,
    '28000',
  ]);
});

describe('a session', () => {
  test('is good at every coordinator until it logs out at any, and other sessions go on', async () => {
    const [session, other] = [await logIn('ann'), await logIn('ann')];
    expect(await statusOf(1, session)).toBe(200);
    await post(1, '/logout', {}, session);
    expect([await statusOf(0, session), await statusOf(1, session), await statusOf(0, other)]).toEqual([401, 401, 200]);
  });

  test("needs both its halves, and is of no use to another site's page", async () => {
    const [session, other] = [await logIn('ann'), await logIn('bob')];
    const { cookie, authorization } = session;
    for (const headers of [{ cookie }, { authorization }, { cookie, authorization: other.authorization }])
      expect(await statusOf(0, headers)).toBe(401);
    for (const path of ['/sql', '/login', '/logout'])
      expect((await post(0, path, {}, { ...session, 'sec-fetch-site': 'same-site' })).status).toBe(403);
    const { headers } = await post(0, '/login', { user: 'ann', password: 'ann' }, {});
    expect(headers['set-cookie']).toEqual([
      expect.stringMatching(/^colonnade-8443=[\w-]+; HttpOnly; SameSite=Strict$/),
    ]);
  });

  test.each([
    "ALTER USER gone PASSWORD 'new'",
    'ALTER USER gone NOLOGIN',
    "DROP USER gone; CREATE USER gone PASSWORD 'gone'",
  ])('ends at %s', async (sql) => {
    await script(db, "DROP USER IF EXISTS gone; CREATE USER gone PASSWORD 'gone'");
    const session = await logIn('gone');
    await script(db, sql);
    expect(await statusOf(1, session)).toBe(401);
  });

  test('is not had by guessing, and a browser is never asked for Basic', async () => {
    const guess = () => post(0, '/login', { user: 'guessed', password: 'wrong' }, {});
    for (let tries = 0; tries < 10; tries++) expect((await guess()).body.error.code).toBe('28P01');
    for (const { status, headers, body } of [
      await guess(),
      await post(0, '/sql', {}, { 'sec-fetch-site': 'same-origin' }),
    ])
      expect([status, body.error.code, headers['www-authenticate']]).toEqual([
        401,
        '28000',
        expect.stringMatching(/^Session /),
      ]);
  });
});

test('ids and logouts outlast a restart, which prints no password in a URL', async () => {
  const [kept, ended] = [await logIn('ann'), await logIn('ann')];
  await post(0, '/sql', { id: 'restart', sql: INSERT });
  await post(0, '/logout', {}, ended);
  await succeed(['local', 'down', cluster.dir]);
  const { stdout, stderr } = await colonnade(['local', 'up', cluster.dir]);
  const { host, password } = new URL(cluster.url);
  expect(stdout).toBe(`colonnade://admin:${password}@${host}/main\n`);
  expect(stderr).not.toContain(password);
  expect((await post(0, '/sql', { id: 'restart', sql: INSERT })).status).toBe(409);
  expect([await statusOf(0, kept), await statusOf(0, ended), await count()]).toEqual([200, 401, 1]);
});

test.runIf(terminalInstalled)('on a terminal, local up shows the password apart from the URL', async () => {
  const { host, password } = new URL(cluster.url);
  const terminal = inTerminal([process.execPath, COMMAND, 'local', 'up', cluster.dir]);
  await terminal.shown(
    `${cluster.http}/\nThe user is admin, and the password is ${password}\ncolonnade://admin@${host}/main\n`,
  );
  expect(await terminal.status).toBe(0);
});
