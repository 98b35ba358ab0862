// Real clusters of real processes, driven through the built command.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { outcomeOf } from './processes.ts';

export const COMMAND = join(import.meta.dirname, '../../dist/colonnade.js');

export interface RunOptions {
  input?: string | Buffer;
  env?: Record<string, string | undefined>;
  /** Goes before the command, such as `ip netns exec NAME`. */
  prefix?: string[];
  /** Another build of the command. */
  command?: string;
}

export async function colonnade(args: string[], { input = '', env, prefix = [], command = COMMAND }: RunOptions = {}) {
  const [program, ...words] = [...prefix, process.execPath, command, ...args];
  const child = spawn(program!, words, {
    env: { ...process.env, COLONNADE_URL: undefined, COLONNADE_PASSWORD: undefined, ...env },
  });
  return outcomeOf(child, input);
}

/** Gives stdout, or throws with stderr. */
export async function succeed(args: string[], options?: RunOptions) {
  const { status, stdout, stderr } = await colonnade(args, options);
  if (status !== 0) throw new Error(`colonnade ${args[0]} failed: ${stderr || stdout}`);
  return stdout;
}

export function temporaryDirectory() {
  return mkdtempSync(join(tmpdir(), 'colonnade-test-'));
}

export interface LocalNode {
  name: string;
  role: string;
  dir: string;
  pid: number;
  url: string;
}

/** `flags` go to `local up`, and `settings` are set on every node, as KEY=VALUE. */
export async function startCluster({
  nodes = 2,
  copies = 1,
  spares = 0,
  flags = [] as string[],
  settings = [] as string[],
  command = COMMAND,
} = {}) {
  const dir = temporaryDirectory();
  const cluster = {
    dir,
    url: '',
    http: '',
    nodes: [] as LocalNode[],
    /** Starts the nodes that are not running. */
    async up() {
      const shape = ['--nodes', `${nodes}`, '--copies', `${copies}`, '--spares', `${spares}`, ...flags];
      Object.assign(
        cluster,
        JSON.parse(await succeed(['local', 'up', dir, ...shape, '--port', '0', '--json'], { command })),
      );
    },
    async stop() {
      await succeed(['local', 'down', dir]);
      rmSync(dir, { recursive: true });
    },
  };
  await cluster.up();
  if (settings.length > 0) {
    await Promise.all([
      succeed(['local', 'down', dir]),
      ...cluster.nodes.map((node) => succeed(['set', ...settings, node.dir])),
    ]);
    await cluster.up();
  }
  return cluster;
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
