// A cluster with a network namespace for each of its processes.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync } from 'node:fs';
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
  colonnade(...args: string[]): Promise<string>;
}

const NODES = ['data1', 'data2', 'data3', 'coordinator'];
export const HOSTS = { embedded: NODES.length, etcd: NODES.length + 3 };

const within = ({ name }: Host) => ['ip', 'netns', 'exec', name];

function firewallOf(host: Host) {
  return (script: string) => void execFileSync('ip', [...within(host).slice(1), 'nft', '-f', '-'], { input: script });
}

/** One that can be filled. It is mounted in the namespace of this process, and so goes with the last node. */
function ownDisk(path: string) {
  mkdirSync(path);
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=400m', 'tmpfs', path]);
  return path;
}

/** The hosts beyond those of the nodes run etcd. */
export async function startMachines(hosts: Host[], root: string) {
  const etcdHosts = hosts.slice(NODES.length);
  const places = etcdHosts.map((host) => ({ address: host.address, prefix: within(host) }));
  const etcd = places.length > 0 ? await startEtcd({ places }) : undefined;
  const nodes = NODES.map((name, index): NodeMachine => {
    const [host, dir] = [hosts[index]!, join(ownDisk(join(root, name)), 'node')];
    const colonnade = (...args: string[]) => succeed(args, { prefix: within(host), env: { HOME: root } });
    const pid = () => pidOf(dir);
    const start = () => colonnade('start', dir);
    return { name, address: host.address, dir, pid, colonnade, start, kill: () => kill(pid()), nft: firewallOf(host) };
  });
  let token = '';
  for (const { name, address, dir, colonnade, start } of nodes) {
    const flags = [dir, '--name', name, '--listen', address];
    if (token) await colonnade('join', ...flags, '--token', token, '--role', name === 'coordinator' ? name : 'both');
    else await colonnade('init', ...flags, ...(etcd ? ['--etcd', etcd.urls] : []));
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
    keepLogs,
    nodes,
    dataNodes: nodes.slice(0, -1),
    coordinator: nodes.at(-1)!,
    members,
    stop: async () => etcd?.stop(),
  };
}

export type Machines = Awaited<ReturnType<typeof startMachines>>;
