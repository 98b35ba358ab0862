import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';

export const COMMAND = 'dist/colonnade.js';

export interface LocalNode {
  readonly name: string;
  readonly role: string;
  readonly dir: string;
  readonly pid: number;
}

/** A cluster on loopback, which is stopped however this process ends, short of SIGKILL. */
export class LocalCluster {
  url = '';
  console = { address: '', user: '', password: '' };
  nodes: readonly LocalNode[] = [];
  readonly directory: string;
  readonly #shape: readonly string[];
  #child: ChildProcess | undefined;

  /** A given directory is kept, and any other removed. */
  constructor(size: number, directory?: string, copies = 1) {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(signal, () => process.exit(128 + constants.signals[signal]));
    }
    this.#shape = ['--nodes', `${size}`, '--copies', `${copies}`];
    this.directory = directory ?? mkdtempSync(join(tmpdir(), 'colonnade-'));
    process.on('exit', () => {
      this.#child?.kill();
      // If it cannot be stopped, its directory is the only way to stop it later.
      if (runWhole('local', 'down', this.directory) === undefined) process.exitCode = 1;
      else if (directory === undefined) rmSync(this.directory, { recursive: true, force: true });
    });
    this.#up();
  }

  /** Frees its memory before this process ends. */
  stop(): void {
    mustRun('local', 'down', this.directory);
  }

  /** Starts every node again, with these settings. */
  restart(...settings: string[]): void {
    this.stop();
    for (const { dir } of this.nodes) for (const setting of settings) mustRun('set', setting, dir);
    this.#up();
  }

  /** Runs the command on the cluster, at this process's terminal. If it fails it has said why, and this process ends. */
  async run(...args: string[]): Promise<void> {
    const env = { ...process.env, COLONNADE_URL: this.url };
    this.#child = spawn(process.execPath, [COMMAND, ...args], { env, stdio: 'inherit' });
    const [status] = await once(this.#child, 'exit');
    if (status !== 0) process.exit(1);
  }

  #up(): void {
    const started = JSON.parse(mustRun('local', 'up', this.directory, ...this.#shape, '--port', '0', '--json'));
    const { username, password } = new URL(started.url);
    this.url = started.url;
    this.console = { address: `${started.http}/`, user: username, password };
    this.nodes = started.nodes;
  }
}

/** Out of the terminal's reach, since a Ctrl-C halfway through starting or stopping would leave nodes behind. */
function runWhole(...args: string[]): string | undefined {
  const options = { detached: true, encoding: 'utf8' } as const;
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], options);
  // A Ctrl-C can reach it only before it has left the terminal, and so before it has done anything.
  if (signal === 'SIGINT') return runWhole(...args);
  if (status === 0) return stdout;
  process.stderr.write(stderr);
  return undefined;
}

function mustRun(...args: string[]): string {
  return runWhole(...args) ?? process.exit(1);
}
