// What is particular to etcd: its certificates and users, its quota and its history.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { selfSign } from '../support/certificates.ts';
import { colonnade, succeed } from '../support/cluster.ts';
import { type EtcdOptions, etcdInstalled, startEtcd } from '../support/etcd.ts';
import { eventually, nodeFolder, somePort } from '../support/nodes.ts';
import { database, startLog } from './in-process.ts';

const run = async (program: string, ...words: string[]) =>
  (await promisify(execFile)(program, words, { maxBuffer: 2 ** 26 })).stdout;

async function oneMember(options: EtcdOptions, ...flags: string[]) {
  const etcd = await startEtcd({ count: 1, ...options });
  onTestFinished(etcd.stop);
  return {
    url: etcd.urls,
    etcdctl: (words: string) => run('etcdctl', '--endpoints', etcd.urls, ...flags, ...words.split(' ')),
  };
}

async function logOn(url: string, dataNodes = ['a']) {
  const log = await startLog({ etcd: url, dataNodes });
  onTestFinished(log.close);
  return log;
}

describe.skipIf(!etcdInstalled)('a log on etcd', () => {
  test('goes over TLS, with a client certificate and a user who may touch only its own keys', async () => {
    const folder = nodeFolder();
    const file = (name: string) => join(folder.root, name);
    for (const name of ['etcd', 'other'])
      selfSign({ name: 'root', cert: file(`${name}.pem`), key: file(`${name}.key`) });
    const [pem, key] = [file('etcd.pem'), file('etcd.key')];
    const flags = [
      '--cert-file',
      pem,
      '--key-file',
      key,
      '--trusted-ca-file',
      pem,
      '--client-cert-auth',
      '--bcrypt-cost=4',
    ];
    const { url, etcdctl } = await oneMember({ scheme: 'https', flags }, '--cacert', pem, '--cert', pem, '--key', key);
    onTestFinished(folder.remove);
    for (const words of [
      'user add root:unused',
      'user grant-role root root',
      'role add logs',
      'role grant-permission logs --prefix readwrite /colonnade/',
      'user add leader:first-secret',
      'user grant-role leader logs',
      'auth enable',
    ])
      await etcdctl(words);
    const access = (password: string, ca = pem, at = url) => {
      writeFileSync(file('password'), `${password}\n`);
      return [
        '--etcd',
        at,
        '--etcd-ca',
        ca,
        '--etcd-cert',
        pem,
        '--etcd-key',
        key,
        '--etcd-user',
        'leader',
        '--etcd-password-file',
        file('password'),
      ];
    };
    const dir = folder.dir('node');
    const init = async (...words: string[]) =>
      (await colonnade(['init', dir, '--port', `${somePort()}`, ...words])).stderr;
    expect(await init(...access('wrong'))).toMatch(/authentication failed/);
    expect(await init(...access('first-secret', file('other.pem')))).toMatch(/self-signed certificate/);
    expect(await init(...access('first-secret', pem, url.replace('127.0.0.1', 'localhost')))).toMatch(/does not match/);
    expect(await init(...access('first-secret'))).toMatch(/Made node/);
    await succeed(['start', dir]);
    const sql = (statement: string) => succeed(['sql', '--dir', dir, '--format', 'csv', '-c', statement]);
    await sql('CREATE TABLE confidential AS SELECT 1 AS id');
    expect(await etcdctl('get --prefix /colonnade/')).not.toContain('confidential');

    await succeed(['stop', dir]);
    await etcdctl('user delete leader');
    for (const words of ['user add leader:second-secret', 'user grant-role leader logs']) await etcdctl(words);
    expect((await colonnade(['set-etcd', dir, ...access('first-secret')])).stderr).toMatch(/authentication failed/);
    await succeed(['set-etcd', dir, ...access('second-secret')]);
    await succeed(['start', dir]);
    // Any change to etcd's users outdates the node's token.
    await etcdctl('role add bystander');
    await sql('INSERT INTO confidential VALUES (2)');
    expect(await sql('SELECT sum(id) FROM confidential')).toBe('sum\n3\n');
    expect(readFileSync(join(dir, 'daemon.log'), 'utf8')).not.toMatch(/-secret/);
  });

  test("refuses commits at etcd's quota and tells the truth of each, serves reads, and goes on once there is room", async () => {
    const { url, etcdctl } = await oneMember({ flags: ['--quota-backend-bytes', `${12 * 2 ** 20}`] });
    // etcd notices its size late, so the log may overshoot by megabytes. The filler must free more than that.
    for (let part = 0; part < 80; part++) await etcdctl(`put /filler/${part} ${'x'.repeat(100_000)}`);
    const log = await logOn(url);
    const stored: number[] = [];
    const commit = (id: number) =>
      log.commit(`t${id}`, [database(id, 'x'.repeat(id % 2 ? 10_000 : 500_000))]).then(() => stored.push(id));
    const fill = async () => {
      for (let id = 0; id < 500; id++) await commit(id);
    };
    await expect(fill()).rejects.toMatchObject({ code: '53100' });
    expect(await log.databases()).toEqual(stored);
    const { revision } = JSON.parse(await etcdctl('del --prefix /filler -w json')).header;
    for (const words of [`compact --physical ${revision}`, 'defrag', 'alarm disarm']) await etcdctl(words);
    await commit(501);
    await log.restart('a');
    await log.restart('z');
    expect(await log.databases()).toEqual(stored);
  });

  test('a leader that has lost etcd, and nothing else, goes on as any other node', async () => {
    const log = await logOn((await oneMember({})).url, ['a', 'b']);
    const old = await log.leader();
    log.fate = (from, to) => (from === old && to === 'etcd' ? 'refused' : 'carried');
    await log.succeed(old);
    await log.commit('t', [database(1)]);
    expect(await log.databases(old)).toEqual([1]);
  });

  test('a leader that has etcd and no other node gives way', async () => {
    const log = await logOn((await oneMember({})).url, ['a', 'b']);
    const old = await log.leader();
    log.fate = (from, to) => ((from === old || to === old) && to !== 'etcd' ? 'refused' : 'carried');
    await log.commit('t', [database(1)]);
    const { leader, epoch } = await log.on('z').status();
    expect(leader).not.toBe(old);
    log.heal();
    expect(await log.databases(old)).toEqual([1]);
    expect(await log.on(old).status()).toMatchObject({ leader, epoch });
  });

  test('a leader that calls out, but that nobody can call, gives way', async () => {
    const log = await logOn((await oneMember({})).url, ['a', 'b', 'c']);
    const old = await log.leader();
    log.fate = (_, to) => (to === old ? 'refused' : 'carried');
    await log.commit('t', [database(1)]);
    expect(await log.leader()).not.toBe(old);
  });

  test('a leader stays if the node that cannot reach it reaches no more nodes than it does', async () => {
    const { url, etcdctl } = await oneMember({});
    const log = await logOn(url, ['a', 'b']);
    const { leader, epoch } = await log.on('z').status();
    let counts = 0;
    log.fate = (from, to) => {
      if (from === leader && to === 'z') counts++;
      return from !== 'z' && to !== 'z' && to !== 'etcd' ? 'refused' : 'carried';
    };
    await eventually(() => expect(counts).toBeGreaterThan(1));
    expect(await etcdctl(`get --prefix /colonnade/${log.cluster}/bids/`)).toMatch(/\/[ab]\n1\n$/);
    expect(await log.on('z').status()).toMatchObject({ leader, epoch });
  });

  test('a leader whose lease has ended stays the leader if no other has been elected', async () => {
    const { url, etcdctl } = await oneMember({});
    const log = await logOn(url);
    const leader = log.leaderOn('a');
    await etcdctl(`lease revoke ${(await etcdctl('lease list')).trim().split('\n').at(-1)}`);
    await eventually(async () => expect(await etcdctl(`get /colonnade/${log.cluster}/keeper`)).toMatch(/\na\n/));
    await log.commit('t', [database(1)]);
    expect(log.leaderOn('a')).toBe(leader);
  });

  test('stops if etcd has lost a commit that one node saw, although that was down at the election', async () => {
    const { url, etcdctl } = await oneMember({});
    const log = await logOn(url, ['a', 'b']);
    const witness = await log.leader();
    const other = witness === 'a' ? 'b' : 'a';
    await Promise.all([other, 'z'].map(log.stop));
    const key = `/colonnade/${log.cluster}/head`;
    const earlier = (await etcdctl(`get --print-value-only ${key}`)).trim();
    await log.commit('lost', [database(1)], witness);
    await log.stop(witness);
    await etcdctl(`put ${key} ${earlier}`);
    await log.start(other);
    await log.commit('later', [database(2)], other);
    await log.start(witness);
    await expect(log.databases(witness)).rejects.toThrow(/lacks entry/);
    await eventually(() => expect(log.obstacleOn(other)?.message).toMatch(`which node "${witness}" saw commit`));
    expect([log.leaderOn('a'), log.leaderOn('b')]).toEqual([undefined, undefined]);
  });

  test('keeps only what follows its checkpoint, and has etcd drop old revisions unless it is shared', async () => {
    const { url, etcdctl } = await oneMember({});
    const log = await logOn(url);
    const trim = async (id: number) => {
      const version = await log.commit(`t${id}`, [database(id)]);
      await log.commit(`horizon ${id}`, [{ kind: 'horizon', version }]);
      await eventually(() => log.leaderOn('a')!.trim({ entries: 1, bytes: Infinity }));
    };
    await trim(0);
    for (const [at, key] of ['/colonnade', '/registry/pods'].entries()) {
      const { revision } = JSON.parse(await etcdctl(`put ${key} old -w json`)).header;
      await etcdctl(`put ${key} new`);
      for (const id of [1, 2]) await trim(2 * at + id);
      expect(await etcdctl(`get ${key} --rev ${revision}`)).toBe(`${key}\nold\n`);
      await etcdctl(`del ${key}`);
    }
    await trim(5);
    const keys = (await etcdctl('get --prefix --keys-only /colonnade/')).split(/\n+/).filter(Boolean);
    expect(keys.map((name) => name.split('/')[3])).toEqual(['checkpoint', 'head', 'keeper', 'log']);
    await expect(etcdctl('get --prefix --rev 3 /colonnade/')).rejects.toThrow('has been compacted');
  });
});
