import {
  type Action,
  activeNodes,
  type ClusterState,
  describeLoss,
  drop,
  heldSegments,
  holdsData,
  type JobTask,
  liveReplicas,
  type Node,
  PlacementPlan,
  put,
  withActions,
} from '@colonnade/catalog';
import { type admin, ColonnadeError, counted } from '@colonnade/protocol';
import {
  awaitMirrors,
  awaitPlacement,
  checkStillThere,
  type JobKind,
  outlast,
  type Step,
  stopMoving,
  turn,
} from './step.ts';

/** A node that is up is drained. One that is down is given up at once, so that the log can go on without it. */
export function planRemoval(
  state: ClusterState,
  { node: name, replacement, lost }: admin.RemoveNode,
  down: readonly string[],
): { task: JobTask; actions: Action[] } {
  const node = requireNode(state, name);
  const isDown = down.includes(name) || node.status === 'lost';
  const task = { kind: 'remove_node', node: name, replacement } as const;
  if (lost && !isDown)
    throw new ColonnadeError('55000', `node "${name}" is up`, { hint: 'Leave out --lost, and it is drained first.' });
  if (replacement !== undefined) checkReplacement(state, node, replacement, down);
  if (!holdsData(state, name) && node.status !== 'lost') return { task, actions: [drop('nodes', name)] };
  if (replacement === undefined && !activeNodes(state).some((other) => other !== node)) {
    throw new ColonnadeError('55000', `node "${name}" is the last data node, and has the last copy of everything`, {
      hint: `Join a spare, and then: colonnade node replace ${name} SPARE`,
    });
  }
  const actions = [put('nodes', { ...node, status: isDown ? 'lost' : 'leaving' })];
  if (isDown && !lost) refuseLastCopy(withActions(state, actions), node, down);
  return { task, actions };
}

/** A copy on another node that is down may be gone for good, and a node that is given up cannot return to make up for it. */
function refuseLastCopy(state: ClusterState, { name, status }: Node, down: readonly string[]): void {
  const force = `colonnade node remove ${name} --lost`;
  const loss = describeLoss(state, name);
  if (loss) {
    throw new ColonnadeError('55000', `node "${name}" is down, and has the last copy of ${loss}`, {
      hint: `Start it again. If its disk is gone for good: ${force}`,
    });
  }
  const givenUp = down.map((other) => put('nodes', { ...requireNode(state, other), status: 'lost' }));
  const risk = status !== 'lost' && describeLoss(withActions(state, givenUp), name);
  if (!risk) return;
  throw new ColonnadeError('55000', `node "${name}" is down, and so is every other node that has ${risk}`, {
    hint: `Start one of them first. To give this one up all the same: ${force}`,
  });
}

function requireNode({ nodes }: ClusterState, name: string): Node {
  const node = nodes.get(name);
  if (node) return node;
  throw new ColonnadeError('42704', `the cluster has no node "${name}"`, { hint: 'See: colonnade node list' });
}

function checkReplacement(state: ClusterState, old: Node, name: string, down: readonly string[]): void {
  if (old.role === 'coordinator' || old.status === 'spare' || old.status === 'joined') {
    throw new ColonnadeError('55000', `node "${old.name}" has no copies to rebuild`, {
      hint: `Remove it with: colonnade node remove ${old.name}`,
    });
  }
  if (requireNode(state, name).status !== 'spare')
    throw new ColonnadeError('55000', `node "${name}" is not a spare`, {
      hint: 'Make one with: colonnade join DIR --spare',
    });
  if (down.includes(name)) throw new ColonnadeError('08001', `node "${name}" is down`);
}

export const removeNode: JobKind<'remove_node'> = {
  step(state, { node: name, replacement }, standing) {
    const node = state.nodes.get(name);
    if (!node) return { status: 'done', message: `removed node "${name}"` };
    const waiting =
      (replacement === undefined ? undefined : fill(state, replacement)) ??
      movePlacement(state, name, replacement) ??
      awaitRelease(state, name) ??
      (node.status === 'leaving' ? outlast(state, standing) : undefined);
    if (waiting) return waiting;
    const loss = describeLoss(state, name);
    const ending = loss ? `. Gone with it: ${loss}` : ', and no rows were lost';
    const what = replacement === undefined ? `removed node "${name}"` : `replaced node "${name}" by "${replacement}"`;
    return { status: 'done', message: what + ending, actions: [drop('nodes', name)] };
  },
  undo(state, { node, replacement }) {
    const back = [
      ...turn(state, [node], 'leaving', 'active'),
      ...turn(state, replacement === undefined ? [] : [replacement], 'filling', 'spare'),
    ];
    return [...back, ...stopMoving(withActions(state, back))];
  },
};

/** A replacement has the mirror tables, and so can serve, before it is given any shard. */
function fill(state: ClusterState, name: string): Step | undefined {
  const taken = turn(state, [name], 'spare', 'filling');
  const activated = turn(state, [name], 'filling', 'active');
  const message = 'copying mirror tables';
  if (taken.length > 0) return { message, actions: taken };
  if (activated.length > 0) return awaitMirrors(state, [name]) ?? { message, actions: activated };
  return checkStillThere(state, [name]);
}

function movePlacement(state: ClusterState, name: string, replacement: string | undefined): Step | undefined {
  if (activeNodes(state).length === 0) return { message: 'waiting for a data node to take its shards' };
  const actions = new PlacementPlan(state).without(name, replacement).actions();
  if (actions.length === 0 && ![...state.shards.values()].some(({ placement }) => placement.includes(name)))
    return undefined;
  return { message: 'copying shards', ...awaitPlacement(withActions(state, actions)), actions };
}

/** Repair drops it as a replica, a segment at a time, once the other copies have been verified. */
function awaitRelease(state: ClusterState, name: string): Step | undefined {
  const held = [...heldSegments(state)].filter(
    ({ segment }) => segment.replicas.includes(name) && liveReplicas(state, segment).length > 0,
  );
  if (held.length === 0) return undefined;
  return {
    message: `verifying the other copies of ${counted(held.length, 'segment')}`,
    needs: activeNodes(state).map((node) => node.name),
  };
}
