// PostgreSQL's own clients, for either kind of server.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createConnection } from 'node:net';
import pg from 'pg';
import { outcomeOf } from './processes.ts';

export const postgresUrl = (url: string) => url.replace(/^colonnade:/, 'postgres:');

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

export function run(
  url: string,
  [program, ...args]: string[],
  { input = '' as string | Buffer, env = {}, cwd = undefined as string | undefined } = {},
) {
  const child = spawn(program!, args, {
    cwd,
    env: { PATH: process.env.PATH, LC_ALL: 'C.UTF-8', ...variablesOf(url), ...env },
  });
  return outcomeOf(child, input);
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

/** Sends cancel requests until the work ends, since one that comes before its statement is ignored. */
export async function cancelUntil(client: pg.Client, work: Promise<unknown>) {
  const { processID, secretKey } = client as unknown as Record<string, number>;
  const request = Buffer.from(Int32Array.of(16, 80_877_102, processID!, secretKey!).buffer).swap32();
  let ended = false;
  void Promise.allSettled([work]).then(() => {
    ended = true;
  });
  while (!ended) await once(createConnection(client.port, client.host).end(request).resume(), 'close');
}
