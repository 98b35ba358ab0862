// Single nodes, for tests that make, stop and break them one by one.
import { randomInt } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '@colonnade/client';
import { expect, vi } from 'vitest';
import { colonnade, succeed, temporaryDirectory } from './cluster.ts';

/** An even port below those that `local up --port 0` picks. */
export const somePort = () => 2 * randomInt(3000, 5000);

export const pidOf = (dir: string) => Number(readFileSync(join(dir, 'daemon.pid'), 'utf8'));

export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 30_000, interval: 50 });

/** Waits until the rows of small writes have left the commit log, and are in files on the data nodes. */
export const flushed = (db: Pick<Database, 'query'>) =>
  eventually(async () => expect((await db.query("SELECT id FROM sys.segments WHERE holders = ''")).numRows).toBe(0));

/** As `kill -9`, and waits until the process is gone. */
export async function kill(...pids: number[]) {
  for (const pid of pids) process.kill(pid, 'SIGKILL');
  const alive = (pid: number) => {
    try {
      return readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]![0] !== 'Z';
    } catch {
      return false;
    }
  };
  while (pids.some(alive)) await sleep(20);
}

/** A folder for nodes' directories. `remove` stops whichever of them run. */
export function nodeFolder() {
  const root = temporaryDirectory();
  const dirs = new Set<string>();
  const dir = (name: string) => {
    dirs.add(join(root, name));
    return join(root, name);
  };
  return {
    root,
    dir,
    /** Makes and starts a cluster of one node. */
    async server(name: string, password: string) {
      const port = somePort();
      const file = join(root, `${name}.password`);
      writeFileSync(file, `${password}\n`);
      await succeed(['init', dir(name), '--name', name, '--port', `${port}`, '--admin-password-file', file]);
      rmSync(file);
      await succeed(['start', dir(name)]);
      const url = (user = 'admin', secret = password, database = 'main') =>
        `colonnade://${user}:${secret}@127.0.0.1:${port}/${database}`;
      return { dir: dir(name), port, url };
    },
    async remove() {
      await Promise.all([...dirs].filter((path) => existsSync(path)).map((path) => colonnade(['stop', path])));
      rmSync(root, { recursive: true });
    },
  };
}

export type Server = Awaited<ReturnType<ReturnType<typeof nodeFolder>['server']>>;
