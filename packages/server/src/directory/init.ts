import { randomBytes, randomUUID } from 'node:crypto';
import { EMPTY_STATE, foundCluster, put } from '@colonnade/catalog';
import { firstTermOf, foundInEtcd, LogFile, openingEntry } from '@colonnade/log';
import { ColonnadeError, type node, verifierFor } from '@colonnade/protocol';
import { etcdKeysOf } from '../network/etcd.ts';
import { requireEtcd } from '../own-etcd/program.ts';
import { makeAuthority } from '../security/certificates.ts';
import { ClusterSecret } from '../security/cluster-secret.ts';
import { checkNodeName } from '../services/membership.ts';
import { writeHome } from './log-home.ts';
import { fileIn, NodeDirectory } from './node-directory.ts';
import { advertisedAddress, parseSettings, type SettingTexts } from './settings.ts';

export interface InitOptions {
  readonly name?: string | undefined;
  readonly admin: string;
  readonly password: string;
  readonly copies: number;
  /** Without it, the log is embedded. */
  readonly etcd: node.EtcdAccess | undefined;
  /** The nodes are to run etcd themselves, once there are enough of them. */
  readonly failover?: boolean | undefined;
  readonly settings: SettingTexts;
}

/** Makes the first node of a new cluster. */
export async function initNode(
  path: string,
  { name = 'node1', admin, password, copies, etcd, failover, settings }: InitOptions,
): Promise<NodeDirectory> {
  checkNodeName(name);
  if (!/^[a-z_][a-z0-9_]{0,62}$/.test(admin) || admin === 'public') {
    throw new ColonnadeError('42602', `"${admin}" cannot name the admin`, {
      hint: 'Use lower-case letters, digits and _.',
    });
  }
  const verifier = await verifierFor(password);
  if (!verifier) throw new ColonnadeError('22023', "the admin's password is empty");
  const address = advertisedAddress(parseSettings(settings));
  const actions = foundCluster({ name, role: 'both', address, status: 'joined' }, admin, verifier, copies);
  if (failover && !etcd) {
    requireEtcd();
    actions.push(put('logWishes', { id: 1, request: randomUUID(), kind: 'own' }));
  }
  const cluster = randomUUID();
  const keys = { secret: randomBytes(32).toString('base64'), ...(await makeAuthority(cluster)) };
  NodeDirectory.prepare(path);
  const entry = openingEntry(EMPTY_STATE, firstTermOf(1), name, actions);
  if (etcd) {
    const inEtcd = etcdKeysOf({ identity: { cluster }, secret: new ClusterSecret(keys.secret) }, etcd);
    await foundInEtcd(inEtcd, entry).finally(() => inEtcd.client.close());
    writeHome(path, { generation: 0, copy: '', kind: 'etcd', access: etcd });
  } else {
    LogFile.create(fileIn(path, 'log'), entry);
  }
  return NodeDirectory.complete(path, { name, role: 'both', cluster, admin, ...keys }, settings);
}
