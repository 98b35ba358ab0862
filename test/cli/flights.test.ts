import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryDirectory } from '../support/cluster.ts';

function startDemo() {
  const directory = temporaryDirectory();
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const env = { ...process.env, TMPDIR: directory };
  const demo = spawn(process.execPath, ['build/demo.js'], { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  return { demo, leftovers: () => readdirSync(directory).filter((name) => name.startsWith('colonnade-')) };
}

test('the demo answers the star join over three million flights on the data nodes, and leaves nothing behind', async () => {
  const { demo, leftovers } = startDemo();
  const [output, [status]] = await Promise.all([text(demo.stdout), once(demo, 'close')]);
  expect(output.replaceAll(' ', '')).toContain(
    '-\nCA|370248|2725407|73\nTX|355905|2219746|123\nFL|202119|1480239|68\n',
  );
  expect(output).toMatch(/on data1, data2\n[^=]*Join/);
  expect(Number(/Total: ([\d,]+) rows moved/.exec(output)![1]!.replaceAll(',', ''))).toBeLessThan(10_000);
  expect(output).toMatch(
    /The web console.*: http:\/\/127\.0\.0\.1:\d+\/\nThe user is admin, and the password is \w+\n/,
  );
  expect([status, leftovers()]).toEqual([0, []]);
});

test('Ctrl-C while the demo is starting its cluster leaves nothing behind', async () => {
  const { demo, leftovers } = startDemo();
  await expect.poll(leftovers, { timeout: 60_000 }).toHaveLength(1);
  process.kill(-demo.pid!, 'SIGINT');
  expect([(await once(demo, 'close'))[0], leftovers()]).toEqual([130, []]);
});
