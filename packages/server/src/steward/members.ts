// The leader founds the cluster's own etcd, and has its members follow the data nodes.
import { randomInt, randomUUID } from 'node:crypto';
import {
  type ClusterState,
  dataNodes,
  drop,
  type EtcdMember,
  FAILOVER_NODES,
  type Node,
  put,
} from '@colonnade/catalog';
import { EtcdClient } from '@colonnade/log';
import { etcd, present } from '@colonnade/protocol';
import { clientUrlOf, nameOf, peerUrlOf } from '../own-etcd/addresses.ts';
import {
  canRunEtcd,
  type Ensemble,
  hostOf,
  isUnusable,
  nextChange,
  stayingOf,
  whyNoMember,
} from '../own-etcd/member-plan.ts';
import { type Progress, type Round, record, settle } from './round.ts';

type Reports = Ensemble['reports'];
type Newcomer = Pick<EtcdMember, 'id' | 'node' | 'host' | 'port'>;

export const membersOf = ({ etcdMembers }: ClusterState): EtcdMember[] => [...etcdMembers.values()];

/** Until the log is in it, etcd holds nothing. So one that goes wrong is simply founded again. */
export async function foundEtcd(round: Round, reports: Reports): Promise<Progress> {
  const [nodes, recorded] = [dataNodes(round.state), membersOf(round.state)];
  if (recorded.length > 0) {
    const down = recorded.find(({ node }) => !reports.get(node)?.memberUp);
    const unusable = recorded.find((member) => isUnusable(member, { nodes, recorded, reports }));
    if (!unusable)
      return down && `etcd is starting on node "${down.node}", and has to reach the others on port ${down.port + 1}`;
    await disband(round);
    return `etcd did not start on node "${unusable.node}": ${reports.get(unusable.node)?.memberFault ?? 'the node has moved or gone'}`;
  }
  const able = stayingOf(nodes).filter((node) => canRunEtcd(node, reports));
  if (able.length < FAILOVER_NODES) return whyNoMember(nodes, reports);
  const founders = await Promise.all(able.slice(0, FAILOVER_NODES).map((node) => enlist(round, node)));
  const shared = { ensemble: randomUUID(), peers: peersOf(founders), founder: true };
  await record(
    round,
    founders.map((founder) => put('etcdMembers', { ...founder, ...shared })),
  );
  return 'etcd is being founded';
}

export function disband(round: Round): Promise<void> {
  return record(
    round,
    membersOf(round.state).map(({ id }) => drop('etcdMembers', id)),
  );
}

/** etcd is changed first and the log second, so a round that is cut short leaves what the next one undoes or finishes. */
export async function tendMembers(round: Round, reports: Reports): Promise<Progress> {
  const keys = present(round.opened.backEnd.parts.keys);
  const { client } = keys;
  const { memberList, memberAdd, memberRemove, memberPromote } = etcd.ClusterService;
  // A member that has answered a read is up to date.
  await keys.readHead();
  const { members: listed } = await client.call(memberList, {});
  const recorded = membersOf(round.state);
  const change = nextChange({ nodes: dataNodes(round.state), recorded, listed, reports });
  round.signal.throwIfAborted();
  switch (change?.kind) {
    case undefined:
      await keepLeadersApart(round, listed, reports);
      return undefined;
    case 'wait':
      return change.reason;
    case 'remove':
      await client.call(memberRemove, change, 0);
      return 'a member of etcd is being removed';
    case 'forget':
      await record(round, [drop('etcdMembers', change.member.id)]);
      return `node "${change.member.node}" is leaving etcd`;
    case 'promote':
      await client.call(memberPromote, change, 0).catch((error: Error) => {
        if (!/in sync with leader/.test(error.message)) throw error;
      });
      return 'a new member of etcd is catching up';
    case 'add': {
      const newcomer = await enlist(round, change.node);
      await client.call(memberAdd, { peerUrls: [peerUrlOf(newcomer)], isLearner: true }, 0);
      const shared = { ensemble: present(recorded[0]).ensemble, peers: peersOf([...recorded, newcomer]) };
      await record(round, [put('etcdMembers', { ...newcomer, ...shared, founder: false })]);
      return `node "${newcomer.node}" is joining etcd`;
    }
  }
}

async function enlist(round: Round, node: Node): Promise<Newcomer> {
  const { offeredPort } = await settle(round, node, { offer: true });
  return { id: randomInt(1, 2 ** 31), node: node.name, host: hostOf(node), port: present(offeredPort) };
}

function peersOf(members: readonly Newcomer[]): string {
  return members.map((member) => `${nameOf(member)}=${peerUrlOf(member)}`).join(',');
}

/** A new leader of etcd renews every lease. So to lose both leaders with one machine would take two elections in turn. */
async function keepLeadersApart(round: Round, listed: readonly etcd.Member[], reports: Reports): Promise<void> {
  const { state, leader, credentials } = round;
  const idOf = (member: EtcdMember): string | undefined =>
    listed.find(({ peerUrls }) => peerUrls.includes(peerUrlOf(member)))?.id;
  const up = membersOf(state).filter(({ node }) => reports.get(node)?.memberUp);
  const [own, other] = [up.find(({ node }) => node === leader.name), up.find(({ node }) => node !== leader.name)];
  if (!own || !other) return;
  const client = new EtcdClient(await credentials.accessTo([clientUrlOf(own)]));
  try {
    const { status, moveLeader } = etcd.MaintenanceService;
    if ((await client.call(status, {}, 0)).leader === idOf(own))
      await client.call(moveLeader, { id: present(idOf(other)) }, 0);
  } finally {
    client.close();
  }
}
