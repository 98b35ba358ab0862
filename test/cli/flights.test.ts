import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { AIRPORTS, FLIGHTS, STAR_JOIN } from '../../scripts/flights.ts';
import { startCluster, succeed, temporaryDirectory } from '../support/cluster.ts';

function startDemo() {
  const directory = temporaryDirectory();
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const env = { ...process.env, TMPDIR: directory };
  const demo = spawn(process.execPath, ['build/demo.js'], { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  return { demo, leftovers: () => readdirSync(directory).filter((name) => name.startsWith('colonnade-')) };
}

test('the star join over three million flights is right, and runs on the data nodes', async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  const run = (...args: string[]) => succeed([...args, '--url', cluster.url]);
  await run('load', 'flights', FLIGHTS, '--create');
  await run('load', 'airports', AIRPORTS, '--create', '--shard', 'all');

  const rows = (await run('sql', '--format', 'csv', '-c', STAR_JOIN)).split('\n');
  expect(rows.slice(1, 4)).toEqual(['CA,370248,2725407,73', 'TX,355905,2219746,123', 'FL,202119,1480239,68']);
  const plan = await run('sql', '--format', 'json', '-c', `EXPLAIN (ANALYZE, FORMAT JSON) ${STAR_JOIN}`);
  expect(Number(/rowsMoved\\?": ?(\d+)/.exec(plan)![1])).toBeLessThan(10_000);
  for (const shard of JSON.parse(await run('shard', 'list', '--json'))) expect(shard.rows).toBeGreaterThan(1_000_000);
});

test('the demo shows the join and its plan, and leaves nothing behind', async () => {
  const { demo, leftovers } = startDemo();
  const [output, [status]] = await Promise.all([text(demo.stdout), once(demo, 'close')]);
  expect(output).toMatch(/CA +\| +370248 \| +2725407 \| +73\n[\s\S]*Gather/);
  expect([status, leftovers()]).toEqual([0, []]);
});

test('Ctrl-C while the demo is starting its cluster leaves nothing behind', async () => {
  const { demo, leftovers } = startDemo();
  await expect.poll(leftovers, { timeout: 60_000 }).toHaveLength(1);
  process.kill(-demo.pid!, 'SIGINT');
  expect([(await once(demo, 'close'))[0], leftovers()]).toEqual([130, []]);
});
