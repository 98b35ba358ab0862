// libpq is the reference: it prepares and hashes passwords by itself, both to log in and for \password.

import { createHash, createHmac, pbkdf2Sync } from 'node:crypto';
import { connect } from '@colonnade/client';
import { quoteText } from '@colonnade/protocol';
import { describe, expect, test } from 'vitest';
import { type Cluster, colonnade } from '../support/cluster.ts';
import { basic } from '../support/http.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { connectPg, postgresUrl, psql, run } from '../support/postgres-clients.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { codeOf } from '../support/sql.ts';

let cluster: Cluster;
let db;
let users = 0;

shareCluster({ nodes: 1 }, (shared) => {
  ({ cluster, db } = shared);
});

async function newUser(password: string) {
  const user = `user${++users}`;
  await db.execute(`CREATE USER ${user} PASSWORD ${quoteText(password)}`);
  return user;
}

const byHttp = async (user: string, password: string) =>
  (await fetch(`${cluster.http}/whoami`, { headers: basic(user, password) })).ok;
const bySdk = (user: string, password: string) =>
  connect({ url: cluster.url, user, password }).then(
    (connection) => connection.close().then(() => true),
    () => false,
  );

async function logins(user: string, password: string) {
  const { stdout } = await psql(cluster.url, 'SELECT 1', { PGUSER: user, PGPASSWORD: password });
  return { psql: stdout === '1\n', sdk: await bySdk(user, password), http: await byHttp(user, password) };
}

function hashed(password: string, iterations = 4096) {
  const salted = pbkdf2Sync(password, 'salt', iterations, 32, 'sha256');
  const key = (name: string) => createHmac('sha256', salted).update(name).digest();
  const storedKey = createHash('sha256').update(key('Client Key')).digest('base64');
  return `SCRAM-SHA-256$${iterations}:${btoa('salt')}$${storedKey}:${key('Server Key').toString('base64')}`;
}

const ALL = { psql: true, sdk: true, http: true };
const NONE = { psql: false, sdk: false, http: false };

describe.skipIf(!postgresInstalled)('a password', () => {
  test.each([
    ['only ASCII', 'plain'],
    ['a character that maps to nothing', 'soft\u00ADhyphen'],
    ['a space that NFKC keeps', 'a\u1680b'],
    ['nothing left after mapping', '\u00AD'],
    ['a prohibited character beside one that NFKC changes', '😀\u2168'],
    ['a character that is prohibited only before normalizing', '\u1D2Cb'],
    ['directions that mix only after normalizing', '\u05D0\u2122\u00AD\u05D1'],
    ['directions that mix', '\u05D0\uFB01'],
  ])('with %s works in every client, whether SQL or \\password set it', async (_, password) => {
    expect(await logins(await newUser(password), password)).toEqual(ALL);
    const user = await newUser('old');
    // With no terminal of its own, psql reads the password from its input.
    const change = await run(cluster.url, ['setsid', '-w', 'psql', '-X', '-c', '\\password'], {
      input: `${password}\n${password}\n`,
      env: { PGUSER: user, PGPASSWORD: 'old' },
    });
    expect(change.stderr).not.toContain('ERROR');
    expect(await logins(user, password)).toEqual(ALL);
    expect([await byHttp(user, 'old'), await byHttp(user, '')]).toEqual([false, false]);
  });

  test('is prepared by the command and by node-postgres too', async () => {
    const user = await newUser('I\u00ADX');
    const url = Object.assign(new URL(cluster.url), { username: user, password: '\u2168' }).href;
    expect((await colonnade(['sql', '--url', url, '--format', 'csv', '-c', 'SELECT 1 AS n'])).stdout).toBe('n\n1\n');
    await (await connectPg(postgresUrl(url))).end();
  });

  test('that is hashed is not itself the password, unless it is malformed', async () => {
    const user = await newUser(hashed('secret', 5000));
    expect(await logins(user, 'secret')).toEqual(ALL);
    expect(await logins(user, hashed('secret', 5000))).toEqual(NONE);
    const malformed = hashed('secret').slice(0, -5);
    expect(await logins(await newUser(malformed), malformed)).toEqual(ALL);
  });
});

test('a hash of an empty password is no password, and one that cannot serve is refused', async () => {
  expect(await byHttp(await newUser(hashed('')), '')).toBe(false);
  expect(await codeOf(newUser(`md5${'0f'.repeat(16)}`))).toBe('0A000');
  expect(await codeOf(newUser(hashed('weak', 1)))).toBe('22023');
});

test('another hash with the same salt ends the logins, and the same hash does not', async () => {
  const user = await newUser(hashed('one'));
  const connection = await connectPg(
    Object.assign(new URL(postgresUrl(cluster.url)), { username: user, password: 'one' }).href,
  );
  await db.execute(`ALTER USER ${user} PASSWORD '${hashed('one')}'`);
  expect((await connection.query('SELECT 1 AS n')).rows).toEqual([{ n: 1 }]);
  await db.execute(`ALTER USER ${user} PASSWORD '${hashed('two')}'`);
  expect(await codeOf(connection.query('SELECT 1'))).toBe('28000');
  await connection.end();
});

test("the directory's password still works once the admin's own has more iterations", async () => {
  await db.execute(`ALTER USER admin PASSWORD '${hashed('own', 10_000)}'`);
  expect([await bySdk('admin', 'own'), await bySdk('admin', new URL(cluster.url).password)]).toEqual([true, true]);
});
