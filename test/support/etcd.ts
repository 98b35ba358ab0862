// Real etcd members, on loopback or on a test's own machines.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryDirectory } from './cluster.ts';
import { freePort } from './ports.ts';

/** etcd 3.4 runs on arm64 only if it is told to. */
const env = { ...process.env, ETCD_UNSUPPORTED_ARCH: process.arch === 'arm64' ? 'arm64' : undefined };

export const etcdInstalled = spawnSync('etcd', ['--version'], { env }).status === 0;
if (!etcdInstalled && process.env.CI === 'true') throw new Error('etcd is not installed, and CI needs it');

export interface EtcdPlace {
  address: string;
  /** Goes before the command, such as `ip netns exec NAME`. */
  prefix: string[];
}

export interface EtcdOptions {
  count?: number;
  /** By default every member is on loopback. */
  places?: EtcdPlace[];
  scheme?: 'http' | 'https';
  flags?: string[];
}

export async function startEtcd({ count = 3, places, scheme = 'http', flags = [] }: EtcdOptions = {}) {
  const root = temporaryDirectory();
  const planned = [];
  for (const [index, place] of (
    places ?? Array<EtcdPlace>(count).fill({ address: '127.0.0.1', prefix: [] })
  ).entries()) {
    const [clientPort, peerPort] = places ? [2379, 2380] : [await freePort(), await freePort()];
    const urls = { url: `${scheme}://${place.address}:${clientPort}`, peerUrl: `http://${place.address}:${peerPort}` };
    planned.push({ name: `etcd${index + 1}`, prefix: place.prefix, ...urls });
  }
  const cluster = planned.map(({ name, peerUrl }) => `${name}=${peerUrl}`).join(',');
  const members = planned.map(({ name, prefix, url, peerUrl }) => {
    let child: ChildProcess | undefined;
    const isRunning = () => child !== undefined && child.exitCode === null && child.signalCode === null;
    const settings = {
      name,
      'data-dir': join(root, name),
      'listen-client-urls': url,
      'advertise-client-urls': url,
      'listen-peer-urls': peerUrl,
      'initial-advertise-peer-urls': peerUrl,
      'initial-cluster': cluster,
      'pre-vote': true,
    };
    return {
      name,
      url,
      get pid() {
        return child!.pid!;
      },
      /** Resolves once it serves, which takes a majority. */
      async start() {
        if (isRunning()) return;
        const own = Object.entries(settings).map(([key, value]) => `--${key}=${value}`);
        const [program, ...words] = [...prefix, 'etcd', ...own, ...flags];
        child = spawn(program!, words, { env, stdio: ['ignore', 'ignore', 'pipe'] });
        await serving(child);
      },
      async kill() {
        if (isRunning() && child!.kill('SIGKILL')) await once(child!, 'exit');
      },
    };
  });
  const killAll = () => Promise.all(members.map((member) => member.kill()));
  async function stop() {
    process.off('exit', killAll);
    await killAll();
    rmSync(root, { recursive: true, force: true });
  }
  process.once('exit', killAll);
  await Promise.all(members.map((member) => member.start())).catch(async (error) => {
    await stop();
    throw error;
  });
  return { members, urls: members.map(({ url }) => url).join(','), stop };
}

export type Etcd = Awaited<ReturnType<typeof startEtcd>>;

function serving(child: ChildProcess) {
  return new Promise<void>((resolve, reject) => {
    let log: string | undefined = '';
    child.stderr!.on('data', (data) => {
      if (log === undefined) return;
      log += data;
      if (!/serving (insecure )?client/.test(log)) return;
      log = undefined;
      resolve();
    });
    child.once('exit', () => reject(new Error(`etcd did not start: ${log}`)));
  });
}

/** The member of etcd that a node runs, which is its daemon's only child. */
export function etcdPidOf(daemon: number) {
  return Number(readFileSync(`/proc/${daemon}/task/${daemon}/children`, 'utf8').split(' ')[0]) || undefined;
}
