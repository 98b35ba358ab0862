import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { type Cluster, colonnade, startCluster, succeed } from '../support/cluster.ts';
import { canMakeHosts, makeHosts } from '../support/hosts.ts';
import { walk } from '../support/walk.ts';

let cluster: Cluster;

beforeAll(async () => {
  cluster = await startCluster();
});
afterAll(() => cluster?.stop());

test.each([
  ['how-to', 'shard-keys'],
  ['how-to', 'star-joins'],
  ['learn', 'coming-from'],
])('docs/%s/%s.md does what it says', async (folder, name) => {
  await succeed(['create', name, '--url', cluster.url]);
  await walk(`docs/${folder}/${name}.md`, (sql) => succeed(['sql', '--url', cluster.url, '-d', name, '-c', sql]));
});

test('docs/how-to/history.md recovers from a mistaken UPDATE', async () => {
  let found = '';
  await walk('docs/how-to/history.md', async (sql) => {
    const printed = await succeed(['sql', '--url', cluster.url, '-c', sql.replace(/(?<=AS OF ')[^']+/, found)]);
    found = /\d{4}-\d\d-\d\d [\d:.]+\+00/.exec(printed)?.[0] ?? found;
    return printed;
  });
});

test('a command for one node says so when it is given the folder of a local cluster', async () => {
  const { status, stderr } = await colonnade(['stop', cluster.dir]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/whole local cluster.*\n.*data1, .*local down/)]);
});

test.skipIf(!canMakeHosts)(
  'the tutorial does what it says, on a machine of its own',
  async () => {
    const { hosts, remove } = makeHosts(1);
    onTestFinished(remove);
    await walk('docs/learn/tutorial.md', (commands) => hosts[0]!.run(commands));
  },
  400_000,
);
