import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';
import { temporaryDirectory } from '../../support/cluster.ts';
import { makeHosts } from '../../support/hosts.ts';
import type { History } from '../../support/transfer-history.ts';
import type { LeaderAnswer } from './leader-history.ts';
import { HOSTS, type Host, type Mode } from './machines.ts';

export interface DriverOptions {
  mode: Mode;
  clients: Host;
  hosts: Host[];
  root: string;
  faults: number;
  seed: number;
  /** Every fault is the loss of a machine. */
  losses: boolean;
}

export interface Round {
  description: string;
  kinds: string[];
  startedAt: number;
  endedAt: number;
  /** After the loss of a machine, how long each kind of work took. */
  resumedMs?: Record<string, number>;
}

export interface Observations {
  history: History;
  leaders: LeaderAnswer[];
  rounds: Round[];
}

/** A folder for the length of a test, from which code finds the project's libraries, and `../../dist`. */
export function folderInProject() {
  const parent = join(import.meta.dirname, '../../../build');
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, 'test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The clients have to be inside a namespace too, so they run as a program of their own. */
async function bundleDriver() {
  const outdir = folderInProject();
  await build({
    entryPoints: [join(import.meta.dirname, 'driver.ts')],
    outdir,
    splitting: true,
    bundle: true,
    format: 'esm',
    platform: 'node',
    conditions: ['colonnade-source'],
    plugins: [
      {
        name: 'third-parties-stay-outside',
        setup: (bundler) =>
          bundler.onResolve({ filter: /^[^./]/ }, ({ path }) =>
            path.startsWith('@colonnade/') ? null : { external: true },
          ),
      },
    ],
  });
  return join(outdir, 'driver.js');
}

export async function runFaults(mode: Mode, faults: number, seed: number, verbose: boolean, losses = false) {
  const root = temporaryDirectory();
  onTestFinished(({ task }) => {
    if (verbose && task.result?.state === 'fail') console.error(`The nodes' logs are kept in ${root}`);
    else rmSync(root, { recursive: true });
  });
  const { hosts, remove } = makeHosts(HOSTS[mode] + 1, [50000, 50002, 50003, 2379, 2380]);
  onTestFinished(remove);
  const options: DriverOptions = { mode, clients: hosts[0]!, hosts: hosts.slice(1), root, faults, seed, losses };
  const command = ['netns', 'exec', hosts[0]!.name, process.execPath, await bundleDriver(), JSON.stringify(options)];
  const driver = spawn('ip', command, {
    env: { ...process.env, TMPDIR: root },
    stdio: ['ignore', verbose ? 'inherit' : 'ignore', 'inherit'],
  });
  const [status] = await once(driver, 'exit');
  if (status !== 0) throw new Error(`the run of seed ${seed} broke off`);
  return JSON.parse(readFileSync(join(root, 'observations.json'), 'utf8')) as Observations;
}
