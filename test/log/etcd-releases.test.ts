// What etcd's operators do while a cluster runs, and what its current releases refuse.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { EtcdClient } from '@colonnade/log';
import { etcd } from '@colonnade/protocol';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Etcd, etcdInstalled, startEtcd } from '../support/etcd.ts';
import { asLearner, asNotRoot, startFront } from './etcd-front.ts';
import { database, startLog } from './in-process.ts';

describe.skipIf(!etcdInstalled)('a client of etcd', () => {
  let server: Etcd;
  beforeAll(async () => {
    server = await startEtcd({ count: 1, flags: ['--bcrypt-cost=4'] });
    return server.stop;
  });
  const etcdctl = (words: string) => promisify(execFile)('etcdctl', ['--endpoints', server.urls, ...words.split(' ')]);

  async function logOn(urls: string) {
    const log = await startLog({ etcd: urls, dataNodes: ['a'] });
    onTestFinished(log.close);
    return log;
  }

  test('is told what to do if only root may compact', async () => {
    const log = await logOn(await startFront(server.urls, asNotRoot));
    const trim = async (id: number) => {
      const version = await log.commit(`t${id}`, [database(id)]);
      await log.commit(`horizon ${id}`, [{ kind: 'horizon', version }]);
      await log.leaderOn('a')!.trim({ entries: 1, bytes: Infinity });
    };
    await trim(1);
    await expect(trim(2)).rejects.toThrow(/only root .* --auto-compaction-retention/);
    await log.restart('a');
    expect(await log.databases()).toEqual([1, 2]);
  });

  test('passes over a learner', async () => {
    const log = await logOn(`${await startFront(server.urls, asLearner)},${server.urls}`);
    await log.commit('t', [database(1)]);
    expect(await log.databases()).toEqual([1]);
  });

  test('fails no call while authentication is switched on and off', async () => {
    for (const words of [
      'user add root:top',
      'user grant-role root root',
      'role add logs',
      'role grant-permission logs --prefix readwrite /colonnade/',
      'user add node:secret',
      'user grant-role node logs',
    ])
      await etcdctl(words);
    const client = new EtcdClient({ endpoints: [server.urls], user: 'node', password: 'secret' });
    onTestFinished(() => client.close());
    const write = (key = '/colonnade/key') =>
      client.call(etcd.KVService.txn, { compare: [], success: [{ put: { key, value: '', lease: 0 } }], failure: [] });
    await write();
    let switching = true;
    const switched = (async () => {
      for (const words of ['enable', 'disable', 'enable', 'disable', 'enable'])
        await etcdctl(`auth ${words}${words === 'disable' ? ' --user root:top' : ''}`);
    })().finally(() => {
      switching = false;
    });
    while (switching) await write();
    await switched;
    await write();
    await expect(write('/elsewhere')).rejects.toThrow(/permission denied/);
  });
});
