// How the leader takes a node's word that it has started.
import { randomUUID } from 'node:crypto';
import { alreadyLive, type ClusterState, isMoving } from '@colonnade/catalog';
import type { Peers } from '@colonnade/executor';
import { type Leader, requireLeader } from '@colonnade/log';
import { ColonnadeError, hasCode, type node } from '@colonnade/protocol';
import type { OpenLog } from '../daemon/open-log.ts';
import { admissionRefusal, announcement } from './membership.ts';

const PROBE_MS = 3000;

export async function admitStarted(peers: Peers, opened: OpenLog, started: node.Member): Promise<node.Nothing> {
  const { self, leadership, book } = opened;
  const leader = requireLeader(self.name, leadership);
  const rival = await findRival(opened, leader.latest, started);
  if (rival) throw alreadyLive(rival);
  // Its address must not be taken for that of a node which has its name now.
  const welcome = !admissionRefusal(leader.latest, started);
  // The first call may meet a connection to the node's last run.
  const reached = welcome && ((await peers.ping(started)) || (await peers.ping(started)));
  if (reached) book.learn(started);
  const state = await leader.head();
  const refusal = admissionRefusal(state, started);
  if (refusal) throw refusal;
  const { address, status } = state.nodes.get(started.name) ?? {};
  // A node that is where it was has been reached before, and must not stay down for a passing fault.
  if (!reached && (address !== started.address || status === 'joined')) {
    throw new ColonnadeError('08004', `the leader cannot reach node "${started.name}" at ${started.address}`, {
      hint: 'Check its settings listenaddr and advertise, and any firewall between the two.',
    });
  }
  await record(leader, started);
  return {};
}

/** Another process that answers where the log has this node. */
async function findRival(
  { self, transport }: OpenLog,
  state: ClusterState,
  started: node.Member,
): Promise<node.NodeAddress | undefined> {
  const known = state.nodes.get(started.name);
  if (!known || known.id !== started.id || !isMoving(state, started)) return undefined;
  const answer = await transport(known)
    .locate(self, AbortSignal.timeout(PROBE_MS))
    .catch(() => undefined);
  return answer && answer.incarnation !== started.lineage.at(-1) ? known : undefined;
}

/** This is no transaction of the node's, since a leader that has moved can begin none until this has committed. */
async function record(leader: Leader, started: node.Member): Promise<void> {
  for (;;) {
    const state = await leader.head();
    const actions = announcement(state, started);
    if (actions.length === 0) return;
    const { version } = state;
    try {
      await leader.commit({ transaction: randomUUID(), startedAt: version, snapshot: version, created: [], actions });
      return;
    } catch (error) {
      if (!hasCode(error, '40001', '72000')) throw error;
    }
  }
}
