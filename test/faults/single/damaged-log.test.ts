import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { colonnade, succeed } from '../../support/cluster.ts';
import { eventually } from '../../support/nodes.ts';
import { flipAfter, LOG, startScene, TOTALS } from './scene.ts';

const DATA_NODES = ['data1', 'data2', 'data3'];

test('three nodes repair whichever log is damaged, and lose no commit and no segment', async () => {
  const { cluster, dir, sql, start, stop, kill, status, isSound } = await startScene({ nodes: 3, copies: 2 });
  const agree = async (totals: string) => {
    for (const name of DATA_NODES) expect(await sql(TOTALS, name), name).toBe(totals);
    await isSound();
  };
  const log = join(dir('data1'), LOG);
  await stop('data1');
  flipAfter(log, /"segments":\[\{"id":"\d+-/g);
  await start('data1');
  await agree('100,5050');
  expect(await status()).toMatch(/Node "data1" has replaced what was damaged.*commit-log\.sqlite\.damaged-/);

  await sql('DELETE FROM t WHERE id = 7');
  await stop('data1');
  flipAfter(log, /"deleteRows".*?"ids":(\[|")/g);
  await start('data1');
  await agree('99,5043');

  await sql('CREATE VIEW newest AS SELECT 1');
  await kill(...DATA_NODES);
  flipAfter(`${log}-wal`, /"newest/g);
  await cluster.up();
  expect(await sql('TABLE newest')).toBe('1');

  await stop('data2');
  flipAfter(join(dir('data2'), LOG), /"newest/g);
  await stop('data3');
  rmSync(join(dir('data3'), LOG));
  await cluster.up();
  await sql('INSERT INTO t VALUES (7)');
  await agree('100,5050');

  flipAfter(log, /"newest/g);
  expect(await succeed(['check', '--dir', cluster.dir])).toMatch(
    `Repaired: on node "data1", the commit log ${log} is damaged`,
  );
});

test('a lone node whose log is cut short names the file, and keeps its segments even if the loss is accepted', async () => {
  const { dir, sql, start, kill, stop } = await startScene({ nodes: 1 });
  const log = join(dir('data1'), LOG);
  await sql('CREATE TABLE later AS SELECT md5(id::text) FROM generate_series(1, 10000) id');
  const files = join(dir('data1'), 'segments/files');
  const [segment] = readdirSync(files);
  await kill('data1');
  flipAfter(`${log}-wal`, /"later/g);
  const damaged = readFileSync(`${log}-wal`);
  const { stderr } = await colonnade(['start', dir('data1')]);
  expect(stderr).toMatch(`the commit log ${log} lacks entry`);
  expect(stderr).toMatch(/restore a backup.*--accept-loss/);
  expect(readFileSync(`${log}-wal`).equals(damaged)).toBe(true);
  expect((await colonnade(['promote', dir('data1')])).status).toBe(1);

  await stop('coordinator');
  await succeed(['promote', dir('data1'), '--accept-loss']);
  await start('data1');
  await start('coordinator');
  expect(await sql(TOTALS)).toBe('100,5050');
  await eventually(async () => {
    await sql('INSERT INTO t VALUES (0)');
    expect(readdirSync(files)).toEqual([]);
  });
  expect(existsSync(join(dir('data1'), 'segments/set-aside', segment!))).toBe(true);
});

test('a leader that starts from a snapshot waits for the node that has the later commits', async () => {
  const { cluster, sql, refusal, start, stop, kill, snapshot, isSound } = await startScene({ nodes: 3, copies: 2 });
  await stop('data1');
  const putBack = snapshot('data1');
  await stop('data3');
  // Its directory is the one that it last ran in, so one other node will do.
  await start('data1');
  await sql('INSERT INTO t VALUES (101)');
  await kill('data1', 'data2');
  putBack();
  await start('data3');
  await start('data1');
  expect(await refusal('INSERT INTO t VALUES (102)', 'data1')).toMatch(
    /may be an old copy.*node "data2"[\s\S]*--lost data2/,
  );
  await start('data2');
  await sql('INSERT INTO t VALUES (103)');
  expect(await sql('SELECT sum(id) FROM t WHERE id > 100')).toBe('204');
  await succeed(['check', '--repair', '--dir', cluster.dir]);
  await isSound();
});
