// Debian's MariaDB on loopback, and data sources for it.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './ports.ts';

const SERVER = '/usr/sbin/mariadbd';

function hasOdbc() {
  try {
    return Boolean(createRequire(import.meta.url)('odbc'));
  } catch {
    return false;
  }
}

export const mariaDbInstalled = existsSync(SERVER) && hasOdbc();
if (!mariaDbInstalled && process.env.CI === 'true') throw new Error('MariaDB or the package odbc is not installed');

/** It takes any login. Its text ignores case and trailing spaces, and its zone is not UTC. */
export async function startMariaDb() {
  const [directory, port] = [mkdtempSync(join(tmpdir(), 'colonnade-mariadb-')), await freePort()];
  mkdirSync(join(directory, 'data'));
  const flags = [
    ...[
      '--no-defaults',
      `--datadir=${directory}/data`,
      `--socket=${directory}/socket`,
      `--user=${userInfo().username}`,
    ],
    ...['--bind-address=127.0.0.1', `--port=${port}`, '--skip-grant-tables', '--skip-name-resolve'],
    ...['--skip-innodb', '--default-storage-engine=MyISAM', '--default-time-zone=+09:00'],
    ...['--character-set-server=utf8mb4', '--collation-server=utf8mb4_general_ci'],
  ];
  const server = spawn(SERVER, flags, { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(server, 'exit');
  const kill = () => server.kill('SIGKILL');
  process.once('exit', kill);
  await new Promise<void>((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (chunk) => {
      log = (log + chunk).slice(-4000);
      if (log.includes('ready for connections')) resolve();
    });
    exited.then(() => reject(new Error(`MariaDB did not start: ${log}`)), reject);
  });
  return {
    /** The lines of odbc.ini. */
    dataSource: (name: string) => `[${name}]\nDriver=MariaDB Unicode\nSERVER=127.0.0.1\nPORT=${port}\n`,
    async execute(sql: string) {
      const words = ['--no-defaults', `--socket=${directory}/socket`, '--default-character-set=utf8mb4'];
      const running = promisify(execFile)('mariadb', words);
      running.child.stdin!.end(`SET sql_mode = 'NO_BACKSLASH_ESCAPES';\n${sql}`);
      await running;
    },
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
      rmSync(directory, { recursive: true, force: true });
    },
  };
}
