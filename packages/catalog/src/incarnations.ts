// Which process is a node. Its directory can be copied, so its name and id are not enough to tell.

import { ColonnadeError, type node } from '@colonnade/protocol';
import { type ClusterState, type Incarnation, removalOf } from './cluster.ts';
import type { Action } from './entries.ts';

export function isMembership(action: Action): boolean {
  if (action.kind === 'put') return action.into === 'nodes';
  if (action.kind === 'drop') return action.from === 'nodes';
  return action.kind === 'epoch' || action.kind === 'started';
}

export function incarnationOf({ incarnations }: ClusterState, { name, cluster }: node.Member): Incarnation | undefined {
  const recorded = incarnations.get(name);
  return recorded?.cluster === cluster ? recorded : undefined;
}

/** Whether it runs elsewhere than the log has it. Two processes cannot have one address and one directory. */
export function isMoving(state: ClusterState, member: node.Member): boolean {
  const known = state.nodes.get(member.name);
  const { directory = member.directory } = incarnationOf(state, member) ?? {};
  return known !== undefined && (known.address !== member.address || directory !== member.directory);
}

/**
 * Why it may not be the node of its name. An old copy that is put back in the node's own place may: what it lacks is
 * repaired, and nothing is left behind elsewhere.
 */
export function refusalOf(state: ClusterState, member: node.Member): ColonnadeError | undefined {
  const { name, lineage, directory } = member;
  // A copy of the log that lacks the name may only be older than the node.
  const removal = state.nodes.has(name) && removalOf(state, name, member);
  if (removal) return removal;
  const recorded = incarnationOf(state, member);
  if (!recorded || lineage.includes(recorded.id) || !isMoving(state, member)) return undefined;
  const where = `${recorded.directory} at ${state.nodes.get(name)?.address}`;
  return new ColonnadeError('57P03', `${directory} is an old copy of node "${name}", which has since run in ${where}`, {
    hint: `Start the node from there. ${FORK_ADVICE}`,
  });
}

export function alreadyLive({ name, address }: node.NodeAddress): ColonnadeError {
  return new ColonnadeError('42710', `node "${name}" is already running at ${address}, and this is a copy of it`, {
    hint: `To move the node, stop it there first. ${FORK_ADVICE}`,
  });
}

const FORK_ADVICE = 'To make a copy of a whole cluster a cluster of its own, see: colonnade fork --help';
