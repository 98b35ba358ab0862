import { EtcdClient, EtcdKeys } from '@colonnade/log';
import { ColonnadeError, type node } from '@colonnade/protocol';
import { readHome, writeHome } from '../directory/log-home.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import type { ClusterSecret } from '../security/cluster-secret.ts';

/** The caller closes its client. */
export function etcdKeysOf(
  { identity, secret }: { readonly identity: { readonly cluster: string }; readonly secret: ClusterSecret },
  access: node.EtcdAccess,
  copy = '',
): EtcdKeys {
  return new EtcdKeys(new EtcdClient(access), identity.cluster, secret, copy);
}

/** Refuses an etcd in which the cluster's log cannot be read. */
export async function changeEtcdAccess(directory: NodeDirectory, access: node.EtcdAccess): Promise<void> {
  const home = readHome(directory.path);
  if (home.kind !== 'etcd') {
    const message = home.kind === 'own' ? 'this cluster runs its own etcd' : 'this cluster has an embedded commit log';
    throw new ColonnadeError('55000', message, {
      hint: 'To move the log to yours: colonnade failover on --etcd URL,…',
    });
  }
  const keys = etcdKeysOf(directory, access, home.copy);
  await keys.readHead().finally(() => keys.client.close());
  writeHome(directory.path, { ...home, access });
}
