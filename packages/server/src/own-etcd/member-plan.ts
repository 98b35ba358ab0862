// The next change to the members of the cluster's own etcd. There is one at a time, and none costs etcd its majority.
import { type EtcdMember, FAILOVER_NODES, type Node } from '@colonnade/catalog';
import { type etcd, parseAddress, type steward } from '@colonnade/protocol';
import { peerUrlOf } from './addresses.ts';

const MOST_MEMBERS = 5;

export interface Ensemble {
  /** The data nodes. */
  readonly nodes: readonly Node[];
  /** The members as the log has them, and as etcd does. */
  readonly recorded: readonly EtcdMember[];
  readonly listed: readonly etcd.Member[];
  /** Of the nodes that answer, by name. */
  readonly reports: ReadonlyMap<string, steward.Settled>;
}

export type MemberChange =
  | { readonly kind: 'remove' | 'promote'; readonly id: string }
  | { readonly kind: 'forget'; readonly member: EtcdMember }
  | { readonly kind: 'add'; readonly node: Node }
  | { readonly kind: 'wait'; readonly reason: string };

export const hostOf = ({ address }: Node): string => parseAddress(address).host;

/** Those that should have members, as far as there are enough of them. */
export function stayingOf(nodes: readonly Node[]): readonly Node[] {
  const staying = nodes.filter(({ status }) => status !== 'leaving');
  return staying.length >= FAILOVER_NODES ? staying : nodes;
}

export function canRunEtcd({ name }: Node, reports: Ensemble['reports']): boolean {
  return reports.has(name) && reports.get(name)?.unable === undefined;
}

export function whyNoMember(nodes: readonly Node[], reports: Ensemble['reports']): string {
  const reasons = nodes
    .filter((node) => !canRunEtcd(node, reports))
    .map(({ name }) => `node "${name}" ${reports.get(name)?.unable ?? 'does not answer'}`);
  return `another data node has to run etcd, and ${reasons.join(', and ')}`;
}

/** A member that only is down is kept, since it may come back. */
export function isUnusable({ node, host }: EtcdMember, { nodes, reports }: Omit<Ensemble, 'listed'>): boolean {
  const own = nodes.find(({ name }) => name === node);
  return !own || hostOf(own) !== host || reports.get(node)?.memberFault !== undefined;
}

export function nextChange(ensemble: Ensemble): MemberChange | undefined {
  const { nodes, recorded, listed, reports } = ensemble;
  const recordOf = ({ peerUrls }: etcd.Member): EtcdMember | undefined =>
    recorded.find((member) => peerUrls.includes(peerUrlOf(member)));
  const reportOf = (member: etcd.Member): steward.Settled | undefined => reports.get(recordOf(member)?.node ?? '');
  const remove = (member: etcd.Member): MemberChange => {
    const left = listed.filter((other) => other !== member && !other.isLearner);
    if (member.isLearner || left.filter((other) => reportOf(other)?.memberUp).length > left.length / 2)
      return { kind: 'remove', id: member.id };
    return { kind: 'wait', reason: 'a member of etcd is to be removed once the others are up' };
  };

  const removed = recorded.find((member) => !listed.some((some) => recordOf(some) === member));
  if (removed) return { kind: 'forget', member: removed };
  const unusable = listed.find((member) => {
    const record = recordOf(member);
    return !record || isUnusable(record, ensemble) || (member.isLearner && !reportOf(member));
  });
  if (unusable) return remove(unusable);
  const learner = listed.find(({ isLearner }) => isLearner);
  if (learner) return { kind: 'promote', id: learner.id };

  const staying = stayingOf(nodes);
  const hasMember = ({ name }: Node): boolean => recorded.some(({ node }) => node === name);
  const others = staying.filter((node) => !hasMember(node));
  const able = others.filter((node) => canRunEtcd(node, reports));
  const kept = staying.length - others.length;
  const wanted = kept + able.length >= MOST_MEMBERS ? MOST_MEMBERS : FAILOVER_NODES;
  if (kept < wanted)
    return able[0] ? { kind: 'add', node: able[0] } : { kind: 'wait', reason: whyNoMember(others, reports) };
  if (listed.length <= wanted) return undefined;
  const leaving = listed.find((member) => !staying.some(({ name }) => name === recordOf(member)?.node));
  const surplus = leaving ?? listed.find((member) => !reportOf(member)?.memberUp) ?? listed[0];
  return surplus && remove(surplus);
}
