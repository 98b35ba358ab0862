import { execFile } from 'node:child_process';
import { connect as connectSocket } from 'node:net';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { connect } from '@colonnade/client';
import { describe, expect, test } from 'vitest';
import { type Cluster, succeed } from '../support/cluster.ts';
import { example } from '../support/examples.ts';
import { asAdmin, basic } from '../support/http.ts';
import { eventually } from '../support/nodes.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { lines, script } from '../support/sql.ts';

let cluster: Cluster;
let db;

shareCluster({ nodes: 1, settings: ['login_timeout=5s'] }, async (shared) => {
  ({ cluster, db } = shared);
  await script(db, "CREATE USER ann PASSWORD 'a:b c'; CREATE USER guessed PASSWORD 'right'; CREATE TABLE t (n int)");
});

async function post(body, headers = {}, signal?: AbortSignal) {
  const response = await fetch(`${cluster.http}/sql`, {
    method: 'POST',
    headers: { ...asAdmin(cluster), ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
    signal,
  });
  return { status: response.status, ...(await response.json()) };
}

const refusal = (status: number, code: string) => ({ status, error: { code } });
const shell = async (command: string, variables) =>
  (await promisify(execFile)('bash', ['-ec', command], { env: { PATH: process.env.PATH, ...variables } })).stdout;

describe('the login', () => {
  test.each(['/whoami', '/metrics'])('is asked for at %s', async (path) => {
    const response = await fetch(cluster.http + path);
    expect([response.status, response.headers.get('www-authenticate')]).toEqual([
      401,
      expect.stringMatching(/^Basic /),
    ]);
    expect((await fetch(cluster.http + path, { headers: basic('ann', 'a:b c') })).status).toBe(200);
  });

  test('is not lent to another password on the same connection, and ends with its user', async () => {
    await db.execute("CREATE USER brief PASSWORD 'one'");
    const as = (password: string) => post({ sql: 'SELECT current_user' }, basic('brief', password));
    expect((await as('one')).results[0].rows).toEqual([['brief']]);
    expect(await as('two')).toMatchObject(refusal(401, '28P01'));
    expect((await as('one')).status).toBe(200);
    await db.execute("ALTER USER brief PASSWORD 'two'");
    expect((await as('one')).status).toBe(401);
    expect((await as('two')).status).toBe(200);
  });

  test('shares its limit on failures with the other protocols', async () => {
    for (let guess = 0; guess < 10; guess++) await post({ sql: '' }, basic('guessed', `${guess}`));
    expect(await post({ sql: '' }, basic('guessed', 'right'))).toMatchObject(refusal(401, '28000'));
    const url = cluster.url.replace(/admin:\w+/, 'guessed:right');
    await expect(connect(url)).rejects.toThrow('too many logins');
  });

  test("gives a user's own privileges", async () => {
    const ann = basic('ann', 'a:b c');
    await succeed(['create', 'closed', '--url', cluster.url]);
    expect(await post({ sql: 'TABLE t' }, ann)).toMatchObject(refusal(403, '42501'));
    expect(await post({ sql: 'SELECT 1', database: 'closed' }, ann)).toMatchObject(refusal(409, '55000'));
    const me = await (await fetch(`${cluster.http}/whoami`, { headers: ann })).json();
    expect(me).toMatchObject({ user: 'ann', admin: false, databases: ['main'] });
  });

  test("works by HTTPS, under the cluster's CA", async () => {
    const variables = { CA: await succeed(['ca', '--url', cluster.url]), URL: cluster.http.replace('http', 'https') };
    const reply = await shell('curl -sS --cacert <(echo "$CA") -u "ann:a:b c" "$URL/whoami"', variables);
    expect(JSON.parse(reply).user).toBe('ann');
  });
});

describe('a request', () => {
  test.each([
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ])("from another site's page is refused: %o", async (headers) => {
    expect(await post({ sql: 'DROP TABLE t' }, headers)).toMatchObject(refusal(403, '42501'));
    expect((await post({ sql: 'TABLE t' }, { origin: cluster.http })).status).toBe(200);
  });

  test.each([
    ['{', 400, '22P02'],
    ['{"sql": 1}', 400, '22023'],
    ['{"sql": "", "maxRows": 10001}', 400, '22023'],
    ['{"sql": "", "readonly": true}', 400, '22023'],
  ])('with the body %s is refused', async (body, status, code) => {
    expect(await post(body)).toMatchObject(refusal(status, code));
  });

  test('to the wrong path, or by the wrong method, is told so', async () => {
    const [lost, wrong] = await Promise.all(['/nowhere', '/sql'].map((path) => fetch(cluster.http + path)));
    expect([lost!.status, wrong!.status, wrong!.headers.get('allow')]).toEqual([404, 405, 'POST']);
  });

  test('that is too large or too slow is ended', async () => {
    const send = (bytes: string) => {
      const socket = connectSocket(Number(new URL(cluster.http).port), '127.0.0.1');
      socket.write(bytes);
      return text(socket);
    };
    const head = `POST /sql HTTP/1.1\r\nhost: x\r\nauthorization: ${asAdmin(cluster).authorization}\r\n`;
    const replies = await Promise.all([
      send(`${head}content-length: 9999999\r\n\r\n${' '.repeat(2 ** 20 + 1)}`),
      send(`${head}content-length: 10\r\n\r\n{`),
      send(head),
    ]);
    expect(replies.map((reply) => reply.slice(0, 12))).toEqual(['HTTP/1.1 413', 'HTTP/1.1 408', '']);
  });
});

describe('POST /sql', () => {
  test("runs the manual's example", async () => {
    const variables = { ADDRESS: cluster.http, PASSWORD: new URL(cluster.url).password };
    const { results, statements } = JSON.parse(example('docs/reference/http.md', 'reply'));
    const reply = JSON.parse(await shell(example('docs/reference/http.md', 'sql'), variables));
    expect(reply).toEqual({ results: [{ ...results[0], milliseconds: expect.any(Number) }], statements });
  });

  test('runs a script in one session up to its first error, whose position is in the script', async () => {
    const sql =
      "SET TIME ZONE 'Asia/Tokyo'; SELECT timestamptz '2020-01-01 00:00Z', true, ''; SELECT nope; DROP TABLE t";
    const reply = await post({ sql });
    expect(reply).toMatchObject({ status: 400, error: { code: '42703', position: sql.indexOf('nope') + 1 } });
    expect(reply.results.map(({ rows }) => rows)).toEqual([[], [['2020-01-01 09:00:00+09', 't', '']]]);
  });

  test('refuses a parameter that reading the JSON may have rounded', async () => {
    const echo = (value: unknown) => post({ sql: 'SELECT $1::bigint', parameters: [value] });
    expect(await echo(2 ** 53)).toMatchObject(refusal(400, '22023'));
    expect(await echo(-(2 ** 53))).toMatchObject(refusal(400, '22023'));
    expect((await echo(2 ** 53 - 1)).results[0].rows).toEqual([['9007199254740991']]);
    expect((await echo('9007199254740993')).results[0].rows).toEqual([['9007199254740993']]);
  });

  test('commits nothing that it should not', async () => {
    const insert = 'INSERT INTO t VALUES (1)';
    expect(await post({ sql: `BEGIN; ${insert}` })).toMatchObject(refusal(400, '25001'));
    expect(await post({ sql: insert, readOnly: true })).toMatchObject(refusal(400, '25006'));
    expect(await post({ sql: `${insert}; ${insert}`, parameters: [] })).toMatchObject(refusal(400, '42601'));
    expect(await post({ sql: `${insert};`.repeat(1001) })).toMatchObject(refusal(400, '54000'));
    expect(await lines(db, 'SELECT count(*) FROM t')).toEqual(['0']);
  });

  test('says when it has left rows out, and cuts no write short', async () => {
    const first = async (sql: string) => (await post({ sql, maxRows: 2 })).results[0];
    expect(await first('SELECT generate_series(1, 2)')).toMatchObject({ rows: [['1'], ['2']], truncated: false });
    expect(await first('SELECT generate_series(1, 3)')).toMatchObject({ rows: [['1'], ['2']], truncated: true });
    expect(await first('INSERT INTO t SELECT 7 FROM generate_series(1, 5) RETURNING n')).toMatchObject({
      rows: [['7'], ['7']],
      truncated: true,
      tag: 'INSERT 0 5',
    });
    const wide = (await post({ sql: "SELECT repeat('x', 1000000 + n) FROM generate_series(1, 20) n" })).results[0];
    expect([wide.rows.length, wide.truncated]).toEqual([8, true]);
  });

  test('cancels the statement of a client that leaves', async () => {
    const endless = 'SELECT count(*) FROM generate_series(1, 1000000000000) n WHERE n % 7 = 9';
    const running = () => lines(db, `SELECT count(*) FROM sys.queries WHERE query = '${endless}'`);
    const client = new AbortController();
    const reply = post({ sql: endless }, {}, client.signal).catch(() => {});
    await eventually(async () => expect(await running()).toEqual(['1']));
    client.abort();
    await reply;
    await eventually(async () => expect(await running()).toEqual(['0']));
  });
});
