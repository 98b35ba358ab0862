// A cluster with a network namespace for each of its processes.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeDirectory } from '@colonnade/server';
import { succeed } from '../../support/cluster.ts';
import { startEtcd } from '../../support/etcd.ts';
import { kill, pidOf } from '../../support/nodes.ts';

export interface Host {
  name: string;
  address: string;
}

export interface Machine {
  name: string;
  address: string;
  pid(): number;
  kill(): Promise<void>;
  start(): Promise<unknown>;
  /** Runs a script of nftables there. */
  nft(script: string): void;
}

export interface NodeMachine extends Machine {
  dir: string;
  url: string;
  colonnade(...args: string[]): Promise<string>;
}

const NODES = ['data1', 'data2', 'data3', 'coordinator'];
/** With failover, the one etcd of the user's is only a place for the log to move to. */
export const HOSTS = { embedded: NODES.length, etcd: NODES.length + 3, failover: NODES.length + 1 };
export type Mode = keyof typeof HOSTS;

/** A directory's password would not outlast a rotation. */
const PASSWORD = 'the-password-of-the-fault-test';

const within = ({ name }: Host) => ['ip', 'netns', 'exec', name];

function firewallOf(host: Host) {
  return (script: string) => void execFileSync('ip', [...within(host).slice(1), 'nft', '-f', '-'], { input: script });
}

/** One that can be filled. It is mounted in the namespace of this process, and so goes with the last node. */
function ownDisk(path: string, megabytes: number) {
  mkdirSync(path);
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', path]);
  return path;
}

/** The hosts beyond those of the nodes run etcd. */
export async function startMachines(hosts: Host[], root: string, mode: Mode) {
  const etcdHosts = hosts.slice(NODES.length);
  const places = etcdHosts.map((host) => ({ address: host.address, prefix: within(host) }));
  const etcd = places.length > 0 ? await startEtcd({ places }) : undefined;
  const nodes = NODES.map((name, index): NodeMachine => {
    const [host, dir] = [hosts[index]!, join(ownDisk(join(root, name), mode === 'failover' ? 700 : 400), 'node')];
    const colonnade = (...args: string[]) => succeed(args, { prefix: within(host), env: { HOME: root } });
    const pid = () => pidOf(dir);
    const start = () => colonnade('start', dir);
    const url = `colonnade://admin:${PASSWORD}@${host.address}/main`;
    return {
      name,
      address: host.address,
      dir,
      url,
      pid,
      colonnade,
      start,
      kill: () => kill(pid()),
      nft: firewallOf(host),
    };
  });
  const passwordFile = join(root, 'password');
  writeFileSync(passwordFile, PASSWORD);
  const log = { embedded: [], etcd: ['--etcd', `${etcd?.urls}`], failover: ['--failover'] }[mode];
  let token = '';
  for (const { name, address, dir, colonnade, start } of nodes) {
    const flags = [dir, '--name', name, '--listen', address];
    if (token) await colonnade('join', ...flags, '--token', token, '--role', name === 'coordinator' ? name : 'both');
    else await colonnade('init', ...flags, '--admin-password-file', passwordFile, ...log);
    new NodeDirectory(dir).changeSettings({ memory: '512MB', threads: '1', disk_reserve: '16MB' });
    await start();
    token ||= (await colonnade('token', '--dir', dir)).trim();
  }
  const members = (etcd?.members ?? []).map((member, index): Machine => {
    const host = etcdHosts[index]!;
    return { ...member, address: host.address, pid: () => member.pid, nft: firewallOf(host) };
  });
  const keepLogs = () => {
    for (const { name, dir } of nodes) copyFileSync(join(dir, 'daemon.log'), join(root, `${name}.log`));
  };
  return {
    mode,
    keepLogs,
    etcdUrls: etcd?.urls.split(',') ?? [],
    nodes,
    dataNodes: nodes.slice(0, -1),
    coordinator: nodes.at(-1)!,
    members,
    stop: async () => etcd?.stop(),
  };
}

export type Machines = Awaited<ReturnType<typeof startMachines>>;
