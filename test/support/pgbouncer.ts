import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from './ports.ts';

const PROGRAM = '/usr/sbin/pgbouncer';

export const pgbouncerInstalled = existsSync(PROGRAM);
if (!pgbouncerInstalled && process.env.CI === 'true') throw new Error('pgbouncer is not installed, and CI needs it');

/** In transaction mode, with one connection to a database of a PostgreSQL that trusts its users. */
export async function startPgbouncer(postgres: { port: number; directory: string }, database: string) {
  const port = await freePort();
  const file = join(postgres.directory, `pgbouncer-${port}.ini`);
  const settings = [
    '[databases]',
    `${database} = host=127.0.0.1 port=${postgres.port} user=postgres`,
    '[pgbouncer]',
    ...['listen_addr = 127.0.0.1', `listen_port = ${port}`, 'unix_socket_dir =', 'auth_type = any'],
    ...['pool_mode = transaction', 'default_pool_size = 1', 'query_wait_timeout = 0'],
  ];
  writeFileSync(file, `${settings.join('\n')}\n`);
  chmodSync(file, 0o644);
  // It refuses to run as root.
  const user = process.getuid!() === 0 ? ['--user', 'nobody'] : [];
  const server = spawn(PROGRAM, [...user, file], { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(server, 'exit');
  const kill = () => server.kill('SIGKILL');
  process.once('exit', kill);
  await new Promise<void>((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (data) => {
      log += data;
      if (log.includes('process up')) resolve();
    });
    exited.then(() => reject(new Error(`pgbouncer did not start: ${log}`)), reject);
  });
  async function stop() {
    process.off('exit', kill);
    kill();
    await exited;
  }
  return { port, stop };
}
