// Debian's ClickHouse server, or with CLICKHOUSE=chdb, today's engine from .ci/install-chdb.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { EMULATOR } from './emulator.ts';
import { freePort } from './ports.ts';

const DEBIAN = '/usr/sbin/clickhouse-server';
const CHDB = join(homedir(), '.cache/colonnade/chdb');

export const isChdb = process.env.CLICKHOUSE === 'chdb';
export const clickHouseInstalled = existsSync(isChdb ? CHDB : DEBIAN);
if (!clickHouseInstalled && (isChdb || process.env.CI === 'true')) throw new Error('ClickHouse is not installed');

export const READER = { user: 'reader', password: 'pa:ss ü' };

export type Profile = Record<string, string | number>;

interface Options {
  timeZone?: string;
  /** More of the server's configuration. */
  extra?: string;
  /** For each, a user of its name with no password. Only Debian's server has users. */
  profiles?: Record<string, Profile>;
  /** For its native protocol, which a Distributed table speaks. */
  tcpPort?: number;
}

function configuration(directory: string, port: number, { timeZone, extra = '', profiles, tcpPort }: Options) {
  const all: Record<string, Profile> = { default: {}, [READER.user]: { readonly: 1, log_queries: 1 }, ...profiles };
  const tags = <T>(items: Record<string, T>, content: (item: T, name: string) => unknown) =>
    Object.entries(items)
      .map(([name, item]) => `<${name}>${content(item, name)}</${name}>`)
      .join('');
  const user = (_: unknown, name: string) =>
    `<password>${name === READER.user ? READER.password : ''}</password><networks><ip>127.0.0.1</ip></networks><profile>${name}</profile><quota>default</quota>`;
  return `<yandex>
    <logger><level>error</level><console>1</console></logger>
    <listen_host>127.0.0.1</listen_host><http_port>${port}</http_port>${tcpPort ? `<tcp_port>${tcpPort}</tcp_port>` : ''}
    <path>${directory}/</path><tmp_path>${directory}/tmp/</tmp_path>
    <mark_cache_size>5368709120</mark_cache_size><timezone>${timeZone}</timezone>
    <query_log><flush_interval_milliseconds>100</flush_interval_milliseconds></query_log>
    <profiles>${tags(all, (profile) => tags(profile, String))}</profiles>
    <users>${tags(all, user)}</users>
    <quotas><default/></quotas>${extra}
  </yandex>`;
}

/** A new ClickHouse on loopback. Its user `default` has no password, and READER's queries are logged. */
export async function startClickHouse({ timeZone = 'UTC', ...options }: Options = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'colonnade-clickhouse-'));
  const port = await freePort();
  const file = join(directory, 'config.xml');
  writeFileSync(file, configuration(directory, port, { timeZone, ...options }));
  const front = [...EMULATOR, join(CHDB, 'node/bin/node'), join(import.meta.dirname, 'chdb-server.cjs')];
  const [program, ...words] = isChdb ? [...front, CHDB, directory, `${port}`] : [DEBIAN, `--config-file=${file}`];
  const server = spawn(program!, words, { cwd: directory, stdio: 'ignore', env: { ...process.env, TZ: timeZone } });
  const exited = once(server, 'exit');
  // It may ignore SIGTERM for long.
  const kill = () => server.kill('SIGKILL');
  process.once('exit', kill);

  /** Gives the result as tab-separated lines. */
  async function query(sql: string, database = 'default') {
    const reply = await fetch(`http://127.0.0.1:${port}/?database=${database}`, { method: 'POST', body: sql });
    const text = await reply.text();
    if (!reply.ok) throw new Error(text);
    return text.split('\n').slice(0, -1);
  }
  while (!(await query('SELECT 1').catch(() => undefined))) {
    if (server.exitCode !== null || server.signalCode) throw new Error('ClickHouse did not start');
    await setTimeout(50);
  }
  async function stop() {
    process.off('exit', kill);
    kill();
    await exited;
    rmSync(directory, { recursive: true, force: true });
  }
  return { port, pid: server.pid!, query, stop };
}

export type ClickHouse = Awaited<ReturnType<typeof startClickHouse>>;
