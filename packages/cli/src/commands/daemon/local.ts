import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ColonnadeError, hasCode, type node } from '@colonnade/protocol';
import {
  advertisedAddress,
  defaultMemory,
  initNode,
  isNodeDirectory,
  isRunning,
  joinNode,
  LOCAL_COORDINATOR,
  type LocalCluster,
  type LocalNode,
  localNodes,
  makeJoinToken,
  NodeDirectory,
  readHome,
  readLocalCluster,
  requireEtcd,
  runningPid,
  writeLocalCluster,
} from '@colonnade/server';
import { withAdmin } from '../../target/options.ts';
import { awaitFailover } from '../cluster/failover.ts';
import { type EtcdFlags, etcdAccessOf } from './etcd.ts';
import { generatePassword } from './make-node.ts';
import { freePorts } from './ports.ts';
import { spawnDaemon, stopDaemon } from './process.ts';

const MAX_NODES = 64;
const ANNOUNCE_TIMEOUT_MS = 30_000;

interface UpFlags extends EtcdFlags {
  readonly nodes?: number;
  readonly spares?: number;
  readonly copies?: number;
  readonly port: number;
  readonly failover: boolean;
  readonly json: boolean;
}

export async function up(dir: string, flags: UpFlags): Promise<void> {
  const etcd = etcdAccessOf(flags);
  const runsEtcd = flags.failover && !etcd;
  if (runsEtcd) requireEtcd();
  const cluster = await openOrPlan(dir, flags);
  const started: NodeDirectory[] = [];
  const start = async (directory: NodeDirectory): Promise<readonly string[]> => {
    if (isRunning(directory)) return [];
    const warnings = await spawnDaemon(directory);
    started.push(directory);
    return warnings;
  };
  const paths = localNodes(cluster).map(({ name }) => join(dir, name));
  const directories = (): NodeDirectory[] => paths.filter(isNodeDirectory).map((path) => new NodeDirectory(path));
  const existing = directories();
  let unannounced = false;
  try {
    if (etcd) for (const directory of existing) requireSameEtcd(directory, etcd);
    // A node that starts before those that it needs warns of that, but they are about to start too.
    for (const directory of existing) if ((await start(directory).catch(skipRemoved))?.length) unannounced = true;
    const absent = localNodes(cluster).filter(({ name }) => !isNodeDirectory(join(dir, name)));
    if (cluster.made) for (const { name } of absent) console.error(`WARNING: the directory of node "${name}" is gone`);
    // One at a time, so that the data nodes become shards in the order of their names.
    for (const node of cluster.made ? [] : absent) {
      const directory = await makeNode(join(dir, node.name), node, { ...cluster, etcd }, directories());
      for (const warning of await start(directory)) console.error(`WARNING: ${warning}`);
    }
  } catch (error) {
    await Promise.all(started.map(stopDaemon));
    throw error;
  }
  if (!cluster.made) writeLocalCluster(dir, { ...cluster, made: true });
  if (unannounced) await awaitAddresses(dir, started);
  if (runsEtcd)
    await withAdmin({ dir }, async (admin) => {
      await admin.setFailover(true);
      await awaitFailover(admin, { dir });
    });
  describe(
    dir,
    flags.json && (cluster.made || runsEtcd) ? await leaderFirst(dir, directories()) : directories(),
    flags.json,
  );
}

/** Until the log has a moved node's new address, statements would look for it at the old one. */
async function awaitAddresses(dir: string, started: readonly NodeDirectory[]): Promise<void> {
  const addresses = started.map((directory) => advertisedAddress(directory.settings()));
  await withAdmin({ dir }, async (admin) => {
    for (const deadline = Date.now() + ANNOUNCE_TIMEOUT_MS; Date.now() < deadline; await sleep(100)) {
      const known = (await admin.describeCluster()).nodes.map(({ address }) => address);
      if (addresses.every((address) => known.includes(address))) return;
    }
    console.error('WARNING: the cluster does not know yet where all of its nodes are');
  }).catch((error: Error) => console.error(`WARNING: ${error.message}`));
}

async function leaderFirst(dir: string, directories: readonly NodeDirectory[]): Promise<NodeDirectory[]> {
  let leader: string | undefined;
  await withAdmin({ dir }, async (admin) => {
    leader = (await admin.describeCluster()).nodes.find((node) => node.keeper)?.name;
  }).catch((error: Error) => console.error(`WARNING: ${error.message}`));
  const rank = ({ identity }: NodeDirectory): number => (identity.name === leader ? 0 : 1);
  return directories.toSorted((a, b) => rank(a) - rank(b));
}

function skipRemoved(error: unknown): undefined {
  if (!hasCode(error, '57P03')) throw error;
  console.error(`WARNING: ${error.message}. ${error.hint}`);
}

function requireSameEtcd({ path }: NodeDirectory, wanted: node.EtcdAccess): void {
  if (readHome(path).access?.endpoints.join() === wanted.endpoints.join()) return;
  throw new ColonnadeError('22023', `the node in ${path} does not keep its commit log in that etcd`, {
    hint: 'Leave out --etcd to start the cluster as it is.',
  });
}

export async function down(dir: string): Promise<void> {
  const cluster = readLocalCluster(dir);
  if (!cluster) throw new ColonnadeError('58P01', `${dir} was not made by colonnade local up`);
  const paths = localNodes(cluster).map(({ name }) => join(dir, name));
  await Promise.all(paths.filter(isNodeDirectory).map((path) => stopDaemon(new NodeDirectory(path))));
  console.error('The cluster has stopped. Its data is kept.');
}

async function openOrPlan(dir: string, flags: UpFlags): Promise<LocalCluster> {
  const existing = readLocalCluster(dir);
  const usual = existing ?? (flags.failover ? { nodes: 3, spares: 0, copies: 2 } : { nodes: 2, spares: 0, copies: 1 });
  const { nodes = usual.nodes, spares = usual.spares, copies = usual.copies } = flags;
  if (existing) {
    if (nodes === existing.nodes && spares === existing.spares && copies === existing.copies) return existing;
    throw new ColonnadeError(
      '22023',
      `the cluster in ${dir} was made with --nodes ${existing.nodes} --spares ${existing.spares} --copies ${existing.copies}`,
      {
        hint: 'Leave those out to start it as it is.',
      },
    );
  }
  if (nodes < 1 || nodes + spares > MAX_NODES)
    throw new ColonnadeError('22023', `a local cluster has from 1 to ${MAX_NODES} data nodes`);
  const cluster = { nodes, spares, copies, made: false, port: await freePorts(flags.port, 2 * (nodes + spares + 1)) };
  NodeDirectory.prepare(dir);
  writeLocalCluster(dir, cluster);
  return cluster;
}

function makeNode(
  path: string,
  { port, ...node }: LocalNode,
  cluster: LocalCluster & { readonly etcd: node.EtcdAccess | undefined },
  others: readonly NodeDirectory[],
): Promise<NodeDirectory> {
  // The data nodes share the cores. The coordinator mostly works while they wait.
  const threads = String(Math.ceil(availableParallelism() / cluster.nodes));
  const settings = { port: String(port), memory: defaultMemory(cluster.nodes + 1), threads };
  const [first] = others;
  if (!first)
    return initNode(path, {
      name: node.name,
      admin: 'admin',
      password: generatePassword(),
      copies: cluster.copies,
      etcd: cluster.etcd,
      settings,
    });
  return joinNode(path, {
    ...node,
    token: makeJoinToken(
      first.identity,
      others.map((other) => advertisedAddress(other.settings())),
    ),
    settings,
  });
}

function describe(dir: string, directories: readonly NodeDirectory[], json: boolean): void {
  const running = directories.filter(isRunning);
  const coordinator = running.find(({ identity }) => identity.name === LOCAL_COORDINATOR) ?? running[0];
  if (!coordinator) throw new ColonnadeError('58P01', `no node is left in ${dir}`);
  const http = `http://127.0.0.1:${coordinator.settings().port + 1}`;
  if (!json) {
    console.error(`${running.length} nodes are serving. Open a shell with: colonnade sql --dir ${dir}`);
    // A URL on a screen gets pasted into browsers and commands, whose histories keep it. A script needs the login.
    const url = new URL(coordinator.url());
    console.error(`The console is at ${http}/`);
    if (process.stdout.isTTY) {
      console.error(`The user is ${url.username}, and the password is ${url.password}`);
      url.password = '';
    }
    console.log(url.href);
    return;
  }
  const nodes = directories.map((directory) => {
    const { name, role } = directory.identity;
    return { name, role, dir: directory.path, pid: runningPid(directory), url: directory.url() };
  });
  console.log(JSON.stringify({ url: coordinator.url(), http, nodes }, null, 2));
}
