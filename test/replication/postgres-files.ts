import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { freePort } from '../support/ports.ts';
import { servePostgres } from '../support/postgres.ts';
import { PUBLISHING, reach } from './servers.ts';

/** A PostgreSQL that one test stops, copies and starts. It takes over the directory, and is not running at first. */
export async function postgresIn(directory: string, { port = 0, bin = undefined as string | undefined } = {}) {
  const reached = reach(port || (await freePort()), 'postgres', 'postgres');
  let running: Awaited<ReturnType<typeof servePostgres>> | undefined;
  let copies = 0;
  onTestFinished(async () => {
    await reached.pool.end();
    await running?.halt('SIGQUIT');
    rmSync(directory, { recursive: true, force: true });
  });
  return {
    ...reached,
    directory,
    async start(settings = {}) {
      running = await servePostgres(directory, reached.port, { ...PUBLISHING, ...settings }, bin);
    },
    halt: async (signal: 'SIGTERM' | 'SIGINT' | 'SIGQUIT' = 'SIGINT') => running?.halt(signal),
    /** Of its files, while it is not running. The copy has the same port unless it is given another. */
    copy(to = reached.port) {
      const copy = `${directory}-${++copies}`;
      execFileSync('cp', ['-a', directory, copy]);
      return postgresIn(copy, { port: to, bin });
    },
  };
}

export type PostgresFiles = Awaited<ReturnType<typeof postgresIn>>;
