import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  advertisedAddress,
  alreadyRunning,
  forkNode,
  formatContact,
  isNodeDirectory,
  isRunning,
  type LocalCluster,
  localNodes,
  NodeDirectory,
  readLocalCluster,
  writeLocalCluster,
} from '@colonnade/server';
import { freePorts } from './ports.ts';

interface ForkFlags {
  readonly name?: string;
  readonly port?: number;
}

export async function fork(dir: string, { name, port }: ForkFlags): Promise<void> {
  const local = readLocalCluster(dir);
  if (local) await forkLocal(dir, local, name ?? randomUUID(), port ?? 0);
  else forkOne(new NodeDirectory(dir), name, port);
  console.error(`${dir} now belongs to a cluster of its own, whose subscriptions are disabled.`);
  console.error(`Start it with: colonnade ${local ? 'local up' : 'start'} ${dir}`);
}

function forkOne(directory: NodeDirectory, name: string | undefined, port: number | undefined): void {
  if (name === undefined && directory.knownNodes().length > 1) {
    throw new ColonnadeError('22023', `node "${directory.identity.name}" is one of several`, {
      hint: 'Run this on the copy of each, with the same --name.',
    });
  }
  forkNode(directory, name ?? randomUUID());
  if (port !== undefined) directory.changeSettings({ port: String(port) });
}

async function forkLocal(dir: string, old: LocalCluster, name: string, port: number): Promise<void> {
  const cluster = { ...old, port: await freePorts(port, 2 * localNodes(old).length) };
  const nodes = localNodes(cluster)
    .filter((node) => isNodeDirectory(join(dir, node.name)))
    .map((node) => ({ ...node, directory: new NodeDirectory(join(dir, node.name)) }));
  for (const { directory } of nodes) if (isRunning(directory)) throw alreadyRunning(directory);
  for (const { directory, port: own } of nodes) {
    forkNode(directory, name);
    directory.changeSettings({ port: String(own) });
  }
  const known = nodes.map(({ directory, ...node }) => ({ ...node, address: advertisedAddress(directory.settings()) }));
  for (const { directory } of nodes) {
    directory.rememberNodes(known);
    directory.changeSettings({ contact: formatContact(present(known[0])) });
  }
  writeLocalCluster(dir, cluster);
}
