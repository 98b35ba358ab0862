import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { colonnade, succeed } from '../../support/cluster.ts';
import { eventually } from '../../support/nodes.ts';
import { flipAfter, startScene, TOTALS } from './scene.ts';

test('a node with last copies that is declared lost is named, and taken back with its rows', async () => {
  const { dir, sql, refusal, start, kill, status } = await startScene({ nodes: 2 });
  await kill('data1');
  const { stderr } = await colonnade(['promote', dir('data2'), '--lost', 'data1']);
  expect(stderr).toMatch(/node "data1" has the last copy of \d+ rows of main\.public\.t[\s\S]*Keep its directory/);
  expect(await refusal(TOTALS)).toMatch(/ERROR.*\nHINT: Start node "data1" again/);
  const checked = await colonnade(['check', '--discard-lost', '--dir', dir('data2')]);
  expect(checked.stdout).toMatch(/Not checked: .*Start node "data1" again/);
  expect(await status()).toMatch(/FAILING: No copy is left.*\n {2}Start node "data1" again/);
  await start('data1');
  await eventually(async () => expect(await sql(TOTALS)).toBe('100,5050'));
});

test('status shows a last copy whose file has vanished, or is damaged', async () => {
  const { dir, sql, refusal, status } = await startScene({ nodes: 1 });
  await sql('CREATE TABLE wide AS SELECT md5(id::text) FROM generate_series(1, 10000) id');
  const files = join(dir('data1'), 'segments/files');
  const path = join(files, readdirSync(files)[0]!);
  const failing = /FAILING: On node "data1", the files of 10,000 rows of main\.public\.wide are missing or damaged/;
  renameSync(path, `${path}.away`);
  expect(await status()).toMatch(failing);
  renameSync(`${path}.away`, path);
  expect(await status()).not.toMatch('FAILING');
  flipAfter(path, /^ARROW1/g);
  expect(await refusal('SELECT max(md5) FROM wide')).toMatch('XX001');
  expect(await status()).toMatch(failing);
});

test('a damaged segment store is rebuilt from the other copies, and a damaged identity is named', async () => {
  const { dir, sql, start, stop, isSound } = await startScene({ nodes: 2, copies: 2 });
  await stop('data2');
  flipAfter(join(dir('data2'), 'segments/store.sqlite'), /^SQLite/g);
  flipAfter(join(dir('data2'), 'known-nodes.json'), /127\.0\.0\./g);
  const identity = join(dir('data2'), 'node.json');
  const sound = readFileSync(identity);
  flipAfter(identity, /"name": "data/g);
  expect((await colonnade(['start', dir('data2')])).stderr).toMatch(`${identity} is damaged`);
  writeFileSync(identity, sound);
  await start('data2');
  await isSound();
  expect(await sql(TOTALS, 'data2')).toBe('100,5050');
});

test('after a restart without one of two data nodes, mirror tables are read and writes are refused', async () => {
  const { cluster, sql, refusal, start } = await startScene({ nodes: 2 });
  await sql('CREATE TABLE mirror (n int) WITH (shard = all); INSERT INTO mirror VALUES (4), (5)');
  await succeed(['local', 'down', cluster.dir]);
  await start('data1');
  await start('coordinator');
  expect(await sql('SELECT sum(n) FROM mirror')).toBe('9');
  expect(await refusal(TOTALS)).toMatch('node "data2"');
  expect(await refusal('DROP TABLE mirror')).toMatch('53000');
});
