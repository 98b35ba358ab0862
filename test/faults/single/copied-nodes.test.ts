import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { colonnade, succeed } from '../../support/cluster.ts';
import { somePort } from '../../support/nodes.ts';
import { startScene, TOTALS } from './scene.ts';

test('a copy of a cluster replaces none of its nodes, until it is forked into one of its own', async () => {
  const { cluster, dir, sql, stop, start } = await startScene({ nodes: 2, copies: 2 });
  const copy = `${cluster.dir}-copy`;
  await succeed(['local', 'down', cluster.dir]);
  execFileSync('cp', ['-a', cluster.dir, copy]);
  onTestFinished(async () => {
    await succeed(['local', 'down', copy]);
    rmSync(copy, { recursive: true });
  });
  await cluster.up();
  expect((await colonnade(['local', 'up', copy])).stderr).toMatch(/"data1" is already running[\s\S]*colonnade fork/);
  for (const name of ['data1', 'data2', 'coordinator']) {
    await succeed(['set', `port=${somePort()}`, join(copy, name)]);
    expect((await colonnade(['start', join(copy, name)])).stderr).toMatch(`"${name}" is already running`);
  }
  await sql('INSERT INTO t VALUES (101)');
  for (const name of ['data1', 'data2']) {
    await stop(name);
    expect((await colonnade(['start', join(copy, name)])).stderr).toMatch(
      `is an old copy of node "${name}", which has since run in ${dir(name)}`,
    );
    await start(name);
  }

  await succeed(['fork', copy]);
  await succeed(['local', 'up', copy]);
  const inCopy = (statement: string) => succeed(['sql', '--dir', copy, '--format', 'csv', '-c', statement]);
  await inCopy('INSERT INTO t VALUES (1000)');
  expect(await inCopy(TOTALS)).toMatch('101,6050');
  await inCopy('DROP TABLE t');
  expect(await sql(TOTALS)).toBe('101,5151');
});

test('a directory that has moved is the node, and the one that it left behind no longer is', async () => {
  const { cluster, dir, sql, stop } = await startScene({ nodes: 2 });
  await stop('data2');
  const moved = join(cluster.dir, 'moved');
  execFileSync('cp', ['-a', dir('data2'), moved]);
  await succeed(['set', `port=${somePort()}`, moved]);
  await succeed(['start', moved]);
  try {
    expect(await sql(TOTALS)).toBe('100,5050');
  } finally {
    await succeed(['stop', moved]);
  }
  expect((await colonnade(['start', dir('data2')])).stderr).toMatch(`has since run in ${moved}`);
});
