// Colonnade and PostgreSQL side by side, so that what a client gets from one can be checked against the other.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import pg from 'pg';
import { startCluster } from '../support/cluster.ts';
import { startPostgres } from '../support/postgres.ts';

export const postgresUrl = (url: string) => url.replace(/^colonnade:/, 'postgres:');

export async function startBoth() {
  const [cluster, postgres] = await Promise.all([startCluster(), startPostgres()]);
  const urls = {
    ours: postgresUrl(cluster.url),
    theirs: `postgres://postgres:none@127.0.0.1:${postgres.port}/postgres`,
  };
  return {
    cluster,
    ...urls,
    /** Gives our result, then PostgreSQL's. */
    onBoth: <T>(work: (url: string) => Promise<T>) => Promise.all([work(urls.ours), work(urls.theirs)]),
    stop: () => Promise.all([cluster.stop(), postgres.stop()]),
  };
}

export type Both = Awaited<ReturnType<typeof startBoth>>;

/** libpq's variables for a URL. */
export function variablesOf(url: string) {
  const { hostname, port, username, password, pathname } = new URL(url);
  return {
    PGHOST: hostname,
    PGPORT: port,
    PGUSER: username,
    PGPASSWORD: decodeURIComponent(password),
    PGDATABASE: pathname.slice(1),
  };
}

export async function run(
  url: string,
  [program, ...args]: string[],
  { input = '' as string | Buffer, env = {}, cwd = undefined as string | undefined } = {},
) {
  const child = spawn(program!, args, {
    cwd,
    env: { PATH: process.env.PATH, LC_ALL: 'C.UTF-8', ...variablesOf(url), ...env },
  });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}

/** Errors are shown by their SQLSTATE alone. */
export const psql = (url: string, input: string | Buffer, env = {}) =>
  run(url, ['psql', '-XAt', '-v', 'VERBOSITY=sqlstate', '-P', 'null=<null>'], { input, env });

export async function connectPg(url: string, options: pg.ClientConfig = {}) {
  const client = new pg.Client({ connectionString: url, ...options });
  client.on('error', () => {});
  await client.connect();
  return client;
}
