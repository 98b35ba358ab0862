import {
  type ClusterState,
  defaultCopies,
  type JobTask,
  type Node,
  PlacementPlan,
  SLOT_COUNT,
  withActions,
} from '@colonnade/catalog';
import { type admin, ColonnadeError, formatAddress, listOf, parseAddress } from '@colonnade/protocol';
import { awaitMirrors, checkStillThere, type JobKind, turn } from './step.ts';

/** Chooses the nodes of the new shards: the nodes with the fewest copies, and so spares first. */
export function planShards(state: ClusterState, request: admin.AddShards, down: readonly string[]): JobTask {
  const { shards, on } = request;
  if (shards < 1 || state.shards.size + shards > SLOT_COUNT)
    throw new ColonnadeError('22023', `add at least one shard, and at most ${SLOT_COUNT - state.shards.size}`);
  const able = [...state.nodes.values()].filter(
    ({ role, status }) => role !== 'coordinator' && ['spare', 'filling', 'active'].includes(status),
  );
  const named = on.length > 0 ? [...new Set(on.flatMap((entry) => nodesNamed(able, entry, down)))] : able;
  const names = named.map(({ name }) => name).filter((name) => !down.includes(name));
  const { nodes = Math.min(defaultCopies(state), names.length) } = request;
  if (nodes < 1) throw new ColonnadeError('22023', 'a shard needs at least one node');
  if (nodes > names.length) {
    throw new ColonnadeError('53000', `${nodes} copies of a shard need ${nodes} nodes, and there are ${names.length}`, {
      detail: `They can go on: ${names.join(', ')}.`,
      hint: 'Add a machine with: colonnade join DIR --spare',
    });
  }
  const plan = new PlacementPlan(state, names);
  return { kind: 'add_shards', placements: Array.from({ length: shards }, () => plan.add([], nodes)) };
}

/** By name, by `host:port`, or all that are at a host. */
function nodesNamed(able: readonly Node[], entry: string, down: readonly string[]): Node[] {
  const isAt = ({ address }: Node): boolean => {
    const place = parseAddress(address);
    return [place.host, formatAddress(place)].some((text) => text.toLowerCase() === entry.toLowerCase());
  };
  const byName = able.filter(({ name }) => name === entry);
  const found = byName.length > 0 ? byName : able.filter(isAt);
  if (found.length === 0) {
    throw new ColonnadeError('42704', `"${entry}" names no data node or spare of this cluster`, {
      detail: `They are: ${able.map(({ name, address }) => `${name} at ${address}`).join(', ')}.`,
      hint: 'A machine must first join, with: colonnade join DIR --spare',
    });
  }
  if (found.every(({ name }) => down.includes(name)))
    throw new ColonnadeError('08001', `node "${found[0]?.name}" is down`);
  return found;
}

/** The shards exist only once their nodes have every mirror table. */
export const addShards: JobKind<'add_shards'> = {
  step(state, { placements }) {
    const names = [...new Set(placements.flat())];
    const failure = checkStillThere(state, names);
    if (failure) return failure;
    const taken = turn(state, names, 'spare', 'filling');
    const filling = withActions(state, taken);
    const waiting = awaitMirrors(filling, names);
    // A spare is first given the log, which that commit does.
    if (waiting || taken.length > 0) return { message: 'copying mirror tables', ...waiting, actions: taken };
    const activated = turn(state, names, 'filling', 'active');
    const plan = new PlacementPlan(withActions(state, activated)).atLeast(defaultCopies(state));
    for (const list of placements) plan.add(list);
    const shards = placements.map((_, at) => state.shards.size + at + 1);
    const made = placements.map((list, at) => `shard ${shards[at]} on ${listOf(list)}`);
    return { status: 'done', message: `made ${made.join('; ')}`, shards, actions: [...activated, ...plan.actions()] };
  },
  undo: (state, { placements }) => turn(state, [...new Set(placements.flat())], 'filling', 'spare'),
};
