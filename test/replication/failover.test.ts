import { expect, onTestFinished, test } from 'vitest';
import { startCluster, succeed } from '../support/cluster.ts';
import { etcdInstalled, startEtcd } from '../support/etcd.ts';
import { eventually, kill } from '../support/nodes.ts';
import { arrives, reach } from './servers.ts';

test.skipIf(!etcdInstalled)(
  'a new leader takes a subscription over, and pinned rows outlive the nodes that held them',
  async () => {
    const etcd = await startEtcd({ count: 1 });
    onTestFinished(etcd.stop);
    const cluster = await startCluster({ nodes: 4, copies: 2, flags: ['--etcd', etcd.urls] });
    onTestFinished(cluster.stop);
    const command = (...args: string[]) => succeed([...args, '--url', cluster.url]);
    await command('create', 'replica');
    const { port, password } = new URL(cluster.url);
    const [publisher, subscriber] = ['main', 'replica'].map((name) =>
      reach(Number(port), 'admin', name, decodeURIComponent(password)),
    );
    onTestFinished(async () => void (await Promise.all([publisher!.pool.end(), subscriber!.pool.end()])));

    const table = "CREATE TABLE t (id int) WITH (shard_key = 'id')";
    await publisher!.run(table, "CREATE PUBLICATION p FOR TABLE t WITH (publish = 'insert')");
    await subscriber!.run(
      table,
      `CREATE SUBSCRIPTION s CONNECTION '${cluster.url}' PUBLICATION p WITH (enabled = false)`,
    );
    await publisher!.run('INSERT INTO t SELECT generate_series(1, 1000)', 'TRUNCATE t');

    // The first shard is on these two, so one of them is drained, and the other dies.
    const [leader, second] = cluster.nodes;
    await command('node', 'remove', second!.name);
    await kill(leader!.pid);
    await eventually(async () =>
      expect(await publisher!.lines('SELECT name FROM sys.nodes WHERE keeper AND up')).toHaveLength(1),
    );
    await subscriber!.run('ALTER SUBSCRIPTION s ENABLE');
    await publisher!.run('INSERT INTO t VALUES (1001)');
    await arrives(subscriber!, 'SELECT count(*), sum(id) FROM t', ['1001|501501']);
  },
);
