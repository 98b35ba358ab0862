import { join } from 'node:path';
import { connect } from '@colonnade/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { colonnade, succeed } from '../support/cluster.ts';
import { example } from '../support/examples.ts';
import { canMakeHosts, makeHosts } from '../support/hosts.ts';
import { kill, nodeFolder, pidOf, somePort } from '../support/nodes.ts';
import { lines, script } from '../support/sql.ts';

describe.skipIf(!canMakeHosts)('the manual', () => {
  test('replaces a leader that has died', async () => {
    const { hosts, remove } = makeHosts(1);
    onTestFinished(remove);
    expect(await hosts[0]!.run(example('docs/how-to/failover.md', 'promote'))).toContain(
      example('docs/how-to/failover.md', 'promoted'),
    );
  });
});

test('a node that holds data only takes over, the leader moves, and the first node cannot come back once lost', async () => {
  const folder = nodeFolder();
  onTestFinished(folder.remove);
  const first = await folder.server('first', 'a-password');
  const add = async (name: string, role: string, through: string) => {
    const token = (await succeed(['token', '--dir', through])).trim();
    await succeed([
      'join',
      folder.dir(name),
      '--name',
      name,
      '--role',
      role,
      '--token',
      token,
      '--port',
      `${somePort()}`,
    ]);
    await succeed(['start', folder.dir(name)]);
    return join(folder.root, name);
  };
  const second = await add('second', 'data', first.dir);
  const db = await connect(first.url());
  onTestFinished(() => db.close());
  await script(db, 'CREATE TABLE t (id int); INSERT INTO t VALUES (1)');

  await succeed(['promote', second]);
  const front = await add('front', 'coordinator', first.dir);
  await db.execute('INSERT INTO t VALUES (2)');
  expect(await lines(db, 'SELECT name FROM sys.nodes WHERE keeper')).toEqual(['second']);
  expect((await colonnade(['promote', front])).stderr).toMatch(/only a data node/);

  await succeed(['stop', second]);
  await succeed(['set', `port=${somePort()}`, second]);
  await succeed(['start', second]);
  const sql = (statement: string) => succeed(['sql', '--dir', front, '--format', 'csv', '-c', statement]);
  await sql('INSERT INTO t VALUES (3)');

  await succeed(['promote', first.dir]);
  await kill(pidOf(first.dir), pidOf(second));
  expect((await colonnade(['promote', second])).stderr).toMatch(/must reach every data node[\s\S]*--lost first/);
  expect((await colonnade(['promote', second, '--lost', 'first'])).stderr).toMatch(/is the leader.*\nStart it with/);
  await succeed(['start', second]);
  await sql('CREATE VIEW total AS SELECT sum(id) FROM t');
  expect((await colonnade(['start', first.dir])).stderr).toMatch(/node "first" has been removed/);
  expect(await sql('TABLE total')).toBe('sum\n6\n');
});
