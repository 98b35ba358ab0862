// A cluster with rows in it, and the harm that these tests do to its files.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { colonnade, startCluster, succeed } from '../../support/cluster.ts';
import { eventually, kill, pidOf } from '../../support/nodes.ts';

export const LOG = 'commit-log.sqlite';
export const TOTALS = 'SELECT count(*), sum(id) FROM t';

/** Table `t` has the ids from 1 to 100. */
export async function startScene(shape: Parameters<typeof startCluster>[0]) {
  const cluster = await startCluster(shape);
  onTestFinished(() => cluster.stop());
  const dir = (name: string) => join(cluster.dir, name);
  const sqlArguments = (through: string, sql: string) => ['sql', '--dir', dir(through), '--format', 'csv', '-c', sql];
  const scene = {
    cluster,
    dir,
    /** Gives the last line of the result. */
    sql: async (sql: string, through = 'coordinator') =>
      (await succeed(sqlArguments(through, sql))).trim().split('\n').at(-1),
    refusal: async (sql: string, through = 'coordinator') => (await colonnade(sqlArguments(through, sql))).stderr,
    start: (name: string) => succeed(['start', dir(name)]),
    stop: (name: string) => succeed(['stop', '--now', dir(name)]),
    kill: (...names: string[]) => kill(...names.map((name) => pidOf(dir(name)))),
    status: () => succeed(['status', '--dir', dir('coordinator')]),
    isSound: () =>
      eventually(async () => expect(await succeed(['check', '--dir', dir('coordinator')])).toMatch('all sound')),
    /** Gives the function that puts it back. */
    snapshot(name: string) {
      const copy = `${dir(name)}.snapshot`;
      execFileSync('cp', ['-a', dir(name), copy]);
      return () => {
        rmSync(dir(name), { recursive: true });
        execFileSync('mv', [copy, dir(name)]);
      };
    },
  };
  await scene.sql("CREATE TABLE t (id int) WITH (shard_key = 'id'); INSERT INTO t SELECT generate_series(1, 100)");
  return scene;
}

/** Flips the lowest bit of the byte after each match. */
export function flipAfter(path: string, pattern: RegExp) {
  const bytes = readFileSync(path);
  const matches = [...bytes.toString('latin1').matchAll(pattern)];
  expect(matches.length, `${pattern} in ${path}`).toBeGreaterThan(0);
  for (const { index, 0: text } of matches) bytes[index + text.length] ^= 1;
  writeFileSync(path, bytes, { flag: 'r+' });
}
