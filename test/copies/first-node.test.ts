// The first node is no different from the others, once another keeps the log.
import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { colonnade, succeed } from '../support/cluster.ts';
import { etcdInstalled, startEtcd } from '../support/etcd.ts';
import { eventually, kill, nodeFolder, somePort } from '../support/nodes.ts';
import { failure, lines, script } from '../support/sql.ts';
import { openCluster } from './clients.ts';

const COUNTS = 'SELECT count(*), sum(id), (SELECT count(*) FROM kinds) FROM things';

async function clusterWithRows(shape: Parameters<typeof openCluster>[0]) {
  const it = await openCluster({ copies: 2, ...shape });
  onTestFinished(it.close);
  await script(
    it.db,
    `CREATE TABLE things WITH (shard_key = 'id') AS SELECT generate_series(1, 1000) AS id;
     CREATE TABLE kinds WITH (shard = all) AS SELECT generate_series(1, 5) AS id`,
  );
  return it;
}

test('of two data nodes the first is gone for good, and a spare replaces it', async () => {
  const it = await clusterWithRows({ nodes: 2, spares: 1 });
  expect((await colonnade(it.command('node remove data1'))).stderr).toContain('colonnade promote');
  await kill(it.node('data1').pid);
  rmSync(it.node('data1').dir, { recursive: true });
  const { stdout, stderr } = await colonnade(['status', it.node('data2').dir]);
  expect(stdout + stderr).toMatch(/"data1"[\s\S]*colonnade promote/);

  await succeed(['promote', it.node('data2').dir, '--lost', 'data1']);
  expect(await lines(it.db, COUNTS)).toEqual(['1000|500500|5']);
  expect(await failure(it.db, 'INSERT INTO things VALUES (0)')).toMatch(/^53000/);
  expect(await it.run('status')).toContain('colonnade node replace data1 spare1');
  expect(await it.run('node replace data1 spare1')).toContain('no rows were lost');
  await it.db.execute('INSERT INTO things VALUES (0)');

  await succeed(['local', 'down', it.cluster.dir]);
  await it.cluster.up();
  expect(it.cluster.nodes.map(({ name }) => name)).toEqual(['data2', 'coordinator', 'spare1']);
  expect(await lines(it.db, COUNTS)).toEqual(['1001|500500|5']);
  expect(await it.run('check')).toContain('all sound and equal');
  expect(await it.run('status')).toContain('All is well');
  await kill(it.node('coordinator').pid);
  expect(await succeed(['status', it.cluster.dir])).toMatch(/Node "coordinator" at \S+ is down/);
});

test.skipIf(!etcdInstalled)('on etcd the leader is drained while it keeps the log, and the next is lost', async () => {
  const etcd = await startEtcd({ count: 1 });
  onTestFinished(etcd.stop);
  const it = await clusterWithRows({ nodes: 3, flags: ['--etcd', etcd.urls] });
  const leader = async () => (await lines(it.db, 'SELECT name FROM sys.nodes WHERE keeper'))[0]!;
  expect(await leader()).toBe('data1');
  expect(await it.run('node remove data1')).toContain('no rows were lost');
  await succeed(['stop', it.node('data1').dir]);
  await eventually(async () => expect(await leader()).toMatch(/data[23]/));

  const second = await leader();
  await kill(it.node(second).pid);
  expect(await it.run(`node remove ${second} --lost`)).toContain('no rows were lost');
  await it.db.execute('INSERT INTO things VALUES (0)');
  expect(await lines(it.db, COUNTS)).toEqual(['1001|500500|5']);
  expect(await it.run('status')).toContain('There is one copy of each shard');

  // A removed node stays out, though a new one has its name.
  const folder = nodeFolder();
  onTestFinished(folder.remove);
  const [token, port] = [(await it.run('token')).trim(), somePort()];
  await succeed(['join', folder.dir('new'), '--token', token, '--name', second, '--port', `${port}`]);
  await succeed(['start', folder.dir('new')]);
  expect((await colonnade(['start', it.node(second).dir])).stderr).toMatch(/has been removed from its cluster/);
  const recorded = await lines(it.db, `SELECT address, up FROM sys.nodes WHERE name = '${second}'`);
  expect(recorded).toEqual([`127.0.0.1:${port}|t`]);
});
