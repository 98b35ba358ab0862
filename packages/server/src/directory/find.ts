// How a command with no URL finds a cluster on this machine.
import { join } from 'node:path';
import { LOCAL_COORDINATOR, readLocalCluster } from './local-cluster.ts';
import { NodeDirectory } from './node-directory.ts';
import { runningDirectories } from './registry.ts';

/** `path` is a node's directory, or one that `local up` made. */
export async function directoryUrl(path: string): Promise<string> {
  return new NodeDirectory(readLocalCluster(path) ? join(path, LOCAL_COORDINATOR) : path).url();
}

/** One directory for each cluster of which this Unix user runs a node: a coordinator's, if there is one. */
export async function runningNodes(): Promise<string[]> {
  const preference = ({ identity }: NodeDirectory): number => ['data', 'both', 'coordinator'].indexOf(identity.role);
  const running = runningDirectories().sort((a, b) => preference(a) - preference(b));
  return [...new Map(running.map(({ identity, path }) => [identity.cluster, path])).values()];
}
