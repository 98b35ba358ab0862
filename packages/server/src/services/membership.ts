// How nodes enter the cluster.
import { randomUUID } from 'node:crypto';
import {
  type Action,
  activateNode,
  type ClusterState,
  describeLoss,
  isOpen,
  type Node,
  put,
  refusalOf,
  removalOf,
  withActions,
} from '@colonnade/catalog';
import { ColonnadeError, type node, parseAddress, present } from '@colonnade/protocol';

export type JoiningNode = Node & { readonly id: string };

export function checkNodeName(name: string): void {
  if (/^[a-z0-9][\w.-]{0,62}$/i.test(name)) return;
  throw new ColonnadeError('42602', `"${name}" cannot name a node`, {
    hint: 'Use up to 63 letters, digits, dots, _ and -.',
  });
}

export function joiningNode(
  state: ClusterState,
  { name = freeName(state), role, address, spare }: node.JoinRequest,
): JoiningNode {
  checkNodeName(name);
  parseAddress(address);
  if (role !== 'data' && role !== 'coordinator' && role !== 'both')
    throw new ColonnadeError('22023', `there is no role "${role}"`);
  if (spare && role === 'coordinator')
    throw new ColonnadeError('22023', 'a coordinator holds no data, so it cannot be a spare');
  if (state.nodes.has(name)) throw new ColonnadeError('42710', `the cluster already has a node "${name}"`);
  const twin = [...state.nodes.values()].find((other) => other.address === address && other.status !== 'joined');
  if (twin)
    throw new ColonnadeError('42710', `node "${twin.name}" is already at ${address}`, {
      hint: 'Choose another --port.',
    });
  return { name, id: randomUUID(), role, address, status: spare ? 'spare' : 'joined' };
}

/** Why the cluster does not take a node that has started, if it does not. */
export function admissionRefusal(state: ClusterState, started: node.Member): ColonnadeError | undefined {
  const reinstated = withActions(state, reinstatement(state, started.name));
  return removalOf(reinstated, started.name, started) ?? refusalOf(reinstated, started);
}

/** What changes when a node says that it has started. */
export function announcement(state: ClusterState, started: node.Member): Action[] {
  const refusal = admissionRefusal(state, started);
  if (refusal) throw refusal;
  const { name, address, cluster, directory, lineage } = started;
  const back = reinstatement(state, name);
  const known = present(withActions(state, back).nodes.get(name));
  const incarnation = { id: present(lineage.at(-1)), cluster, directory };
  const isNew = state.incarnations.get(name)?.id !== incarnation.id;
  const start: Action[] = isNew ? [{ kind: 'started', node: name, incarnation }] : [];
  if (known.status === 'joined') return [...activateNode(state, { ...known, address }), ...start];
  return [...(known.address === address ? back : [put('nodes', { ...known, address })]), ...start];
}

/** A node that was declared lost is taken back if it has a last copy, unless that is being given up too. */
function reinstatement(state: ClusterState, name: string): Action[] {
  const known = state.nodes.get(name);
  const removing = [...state.jobs.values()].some((job) => isOpen(job) && 'node' in job.task && job.task.node === name);
  const wanted = known?.status === 'lost' && !removing && describeLoss(state, name) !== undefined;
  return wanted ? [put('nodes', { ...known, status: 'active' })] : [];
}

function freeName({ nodes }: ClusterState): string {
  let number = nodes.size + 1;
  while (nodes.has(`node${number}`)) number++;
  return `node${number}`;
}
