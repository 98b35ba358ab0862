// From the log's record of a home to a node's way of reaching it.
import type { ClusterState, LogHome } from '@colonnade/catalog';
import type { EtcdKeys } from '@colonnade/log';
import { type node, present } from '@colonnade/protocol';
import type { Home } from '../directory/log-home.ts';
import { etcdKeysOf } from '../network/etcd.ts';
import { clientUrlOf } from '../own-etcd/addresses.ts';
import { membersOf } from './members.ts';
import type { StewardParts } from './round.ts';

export type Place = Pick<LogHome, 'kind' | 'sealedAccess'>;

export async function accessTo(
  { directory, credentials }: StewardParts,
  state: ClusterState,
  { kind, sealedAccess }: Place,
): Promise<node.EtcdAccess | undefined> {
  if (kind === 'embedded') return undefined;
  if (kind === 'etcd') return JSON.parse(directory.secret.unseal(present(sealedAccess))) as node.EtcdAccess;
  // Its own member is up whenever this node is.
  const rank = ({ node }: { readonly node: string }): number => (node === directory.identity.name ? 0 : 1);
  const members = membersOf(state).sort((a, b) => rank(a) - rank(b));
  return credentials.accessTo(members.map(clientUrlOf));
}

/** The state must have a record of one. */
export async function homeIn(parts: StewardParts, state: ClusterState): Promise<Home> {
  const recorded = present(state.logHomes.get(1));
  const { generation, copy, kind } = recorded;
  return { generation, copy, kind, access: await accessTo(parts, state, recorded) };
}

/** Where the log is now, as this node reaches it. */
export function presentPlace({ directory, opened }: StewardParts): Place {
  const { kind, access } = opened.backEnd.home;
  return { kind, sealedAccess: kind === 'etcd' ? directory.secret.seal(JSON.stringify(access)) : undefined };
}

export async function withKeys<T>(
  { directory }: Pick<StewardParts, 'directory'>,
  access: node.EtcdAccess,
  copy: string,
  work: (keys: EtcdKeys) => Promise<T>,
): Promise<T> {
  const keys = etcdKeysOf(directory, access, copy);
  return work(keys).finally(() => keys.client.close());
}
