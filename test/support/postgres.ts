import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import pg from 'pg';
import { freePort } from './ports.ts';

const AS_TEXT = { getTypeParser: () => (text: string) => text };
const KEPT_LOG = 200_000;
const DEBIAN = '/usr/lib/postgresql';
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort().reverse() : [];
const programs = [
  ...versions.map((version) => join(DEBIAN, version, 'bin')),
  ...(process.env.PATH ?? '').split(delimiter),
].find((directory) => existsSync(join(directory, 'initdb')));

export const postgresProgram = (name: string): string => join(programs!, name);
export const postgresInstalled = programs !== undefined;
if (!postgresInstalled && process.env.CI === 'true') throw new Error('PostgreSQL is not installed, and CI needs it');

/** PostgreSQL refuses to run as root. */
export function unprivilegedUser() {
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  return process.getuid!() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined;
}

/** Makes the files of a new PostgreSQL, in the locale C.UTF-8. `bin` has the programs of its version. */
export function initPostgres(bin = programs!): string {
  const directory = mkdtempSync(join(tmpdir(), 'colonnade-postgres-'));
  const user = unprivilegedUser();
  if (user) chownSync(directory, user.uid, user.gid);
  const setup = ['-D', directory, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C.UTF-8', '--no-sync'];
  execFileSync(join(bin, 'initdb'), setup, { ...user, cwd: directory });
  return directory;
}

/** Serves those files on loopback, in UTC. `halt` takes one of PostgreSQL's three signals for shutting down. */
export async function servePostgres(directory: string, port: number, overrides: object, bin = programs!) {
  const settings = { port, listen_addresses: '127.0.0.1', unix_socket_directories: '', timezone: 'UTC' };
  const flags = Object.entries({ ...settings, fsync: 'off', jit: 'off', log_min_messages: 'log', ...overrides });
  const server = spawn(join(bin, 'postgres'), ['-D', directory, ...flags.map(([key, value]) => `--${key}=${value}`)], {
    ...unprivilegedUser(),
    cwd: directory,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(server, 'exit');
  const kill = () => server.kill('SIGQUIT');
  process.once('exit', kill);
  let log = '';
  server.stderr.on('data', (data) => {
    log = (log + data).slice(-KEPT_LOG);
  });
  await new Promise<void>((resolve, reject) => {
    const ready = () => {
      if (!/ready to accept (read-only )?connections/.test(log)) return;
      server.stderr.off('data', ready);
      resolve();
    };
    server.stderr.on('data', ready);
    exited.then(() => reject(new Error(`PostgreSQL did not start: ${log}`)), reject);
  });
  async function halt(signal: 'SIGTERM' | 'SIGINT' | 'SIGQUIT') {
    server.kill(signal);
    await exited;
    process.off('exit', kill);
  }
  return { log: () => log, halt };
}

/** A new PostgreSQL. Its client gives every value as text. */
export async function startPostgres(
  overrides: Record<string, string> = {},
): Promise<{ client: pg.Client; port: number; directory: string; log(): string; stop(): Promise<void> }> {
  const directory = initPostgres();
  const port = await freePort();
  const { log, halt } = await servePostgres(directory, port, overrides);
  const client = new pg.Client({ host: '127.0.0.1', port, user: 'postgres', database: 'postgres', types: AS_TEXT });
  await client.connect();
  async function stop() {
    await client.end();
    await halt('SIGQUIT');
    rmSync(directory, { recursive: true, force: true });
  }
  return { client, port, directory, log, stop };
}

/** Makes a database that sorts as English does, where `a` comes before `B`, and gives a client of it. */
export async function linguisticDatabase({ client, port }: { client: pg.Client; port: number }, name: string) {
  await client.query(`CREATE DATABASE ${name} LOCALE_PROVIDER icu ICU_LOCALE 'en-US' TEMPLATE template0`);
  const own = new pg.Client({ host: '127.0.0.1', port, user: 'postgres', database: name, types: AS_TEXT });
  await own.connect();
  return own;
}
