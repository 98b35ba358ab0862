// A job is taken a step at a time. Each step is worked out from the state alone, so any leader can take the next.
import {
  type Action,
  backlogs,
  type ClusterState,
  defaultCopies,
  type Job,
  type JobTask,
  MIRROR_SHARD,
  PlacementPlan,
  put,
  type Segment,
} from '@colonnade/catalog';

export interface Step extends Partial<Pick<Job, 'status' | 'remaining' | 'outlasts' | 'shards'>> {
  readonly message: string;
  readonly actions?: readonly Action[];
  /** The nodes without which it cannot go on. */
  readonly needs?: readonly string[];
  /** Segments to rewrite into their table's layout, in lots that share a shard and a layout. */
  readonly move?: { readonly table: number; readonly lots: readonly (readonly Segment[])[] };
}

export interface Standing {
  readonly outlasts: number | undefined;
  /** Whether every transaction from before that version had ended when the state was read. */
  readonly outlasted: boolean;
}

export interface JobKind<Kind extends JobTask['kind']> {
  step(state: ClusterState, task: Extract<JobTask, { kind: Kind }>, standing: Standing): Step;
  /** What to take back when it is cancelled or fails. */
  undo(state: ClusterState, task: Extract<JobTask, { kind: Kind }>): Action[];
}

/** A step that waits for the transactions that are open now, unless that has been done. */
export function outlast(state: ClusterState, { outlasts = state.version, outlasted }: Standing): Step | undefined {
  return outlasted ? undefined : { message: 'waiting for older transactions to end', outlasts };
}

/** A step that waits for repair to copy shards to their next placement, if any is on its way. */
export function awaitPlacement(state: ClusterState): Step | undefined {
  const moving = [...state.shards.values()].filter(({ next }) => next);
  if (moving.length === 0) return undefined;
  const lacking = backlogs(state);
  const copies = moving.flatMap(({ id, next = [] }) => next.map((name) => lacking.get(id)?.get(name)?.bytes ?? 0));
  return {
    message: 'copying shards',
    remaining: copies.reduce((sum, bytes) => sum + bytes, 0),
    needs: moving.flatMap(({ next = [] }) => next),
  };
}

/** A step that waits for repair to copy the mirror tables to some nodes, unless they have them. */
export function awaitMirrors(state: ClusterState, names: readonly string[]): Step | undefined {
  const lacking = backlogs(state).get(MIRROR_SHARD);
  const remaining = names.reduce((sum, name) => sum + (lacking?.get(name)?.bytes ?? 0), 0);
  return remaining > 0 ? { message: 'copying mirror tables', remaining, needs: names } : undefined;
}

/** Changes the status of those of the nodes that have the first one. */
export function turn(
  state: ClusterState,
  names: readonly string[],
  from: 'spare' | 'filling' | 'leaving',
  status: 'spare' | 'filling' | 'active',
): Action[] {
  return names.flatMap((name) => {
    const node = state.nodes.get(name);
    return node?.status === from ? [put('nodes', { ...node, status })] : [];
  });
}

/** Leaves every shard on its present placement, but for the copies that it lacks. Other jobs ask again for what they need. */
export function stopMoving(state: ClusterState): Action[] {
  return new PlacementPlan(state).stay().atLeast(defaultCopies(state)).actions();
}

/** A step that fails if one of the nodes can no longer be given anything. */
export function checkStillThere(state: ClusterState, names: readonly string[]): Step | undefined {
  const gone = names.find((name) => !['spare', 'filling', 'active'].includes(state.nodes.get(name)?.status ?? ''));
  return gone === undefined ? undefined : { status: 'failed', message: `node "${gone}" has left the cluster` };
}
