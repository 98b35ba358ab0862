import type { node } from '@colonnade/protocol';
import type { Daemon } from './daemon/daemon.ts';
import type { InitOptions } from './directory/init.ts';
import type { JoinOptions } from './directory/join.ts';
import type { NodeDirectory } from './directory/node-directory.ts';

export type { Daemon } from './daemon/daemon.ts';
export { checkEtcdAccess } from './directory/etcd-access.ts';
export * from './directory/find.ts';
export { forkNode } from './directory/fork.ts';
export { JsonFile } from './directory/json-file.ts';
export * from './directory/local-cluster.ts';
export { alreadyRunning, isRunning, lockFile, runningPid } from './directory/lock.ts';
export { readHome } from './directory/log-home.ts';
export { isNodeDirectory, NodeDirectory } from './directory/node-directory.ts';
export {
  advertisedAddress,
  checkSettingName,
  defaultMemory,
  formatContact,
  RELOADED,
  type SettingTexts,
  withDefaults,
} from './directory/settings.ts';
export { NODE_PROTOCOL } from './network/node-protocol.ts';
export { requireEtcd } from './own-etcd/program.ts';
export { ClusterSecret } from './security/cluster-secret.ts';
export { makeJoinToken } from './security/join-token.ts';

// These load when called, so that a command that only reads a directory starts quickly.

export async function initNode(path: string, options: InitOptions): Promise<NodeDirectory> {
  return (await import('./directory/init.ts')).initNode(path, options);
}

export async function joinNode(path: string, options: JoinOptions): Promise<NodeDirectory> {
  return (await import('./directory/join.ts')).joinNode(path, options);
}

export async function promoteNode(
  directory: NodeDirectory,
  promotion: node.Promotion,
): Promise<node.Promoted | undefined> {
  return (await import('./directory/promote.ts')).promoteNode(directory, promotion);
}

export async function changeEtcdAccess(directory: NodeDirectory, access: node.EtcdAccess): Promise<void> {
  return (await import('./network/etcd.ts')).changeEtcdAccess(directory, access);
}

/** Throws if the settings name a certificate that cannot be used. */
export async function checkOwnCertificate(directory: NodeDirectory): Promise<void> {
  (await import('./security/node-certificates.ts')).ownCertificate(directory);
}

export async function startDaemon(directory: NodeDirectory): Promise<Daemon> {
  return (await import('./daemon/daemon.ts')).startDaemon(directory);
}
