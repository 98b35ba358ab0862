import {
  activeNodes,
  type ClusterState,
  defaultCopies,
  type JobTask,
  PlacementPlan,
  put,
  withActions,
} from '@colonnade/catalog';
import { type admin, ColonnadeError, counted } from '@colonnade/protocol';
import { awaitPlacement, type JobKind, stopMoving } from './step.ts';

export function planCopies(state: ClusterState, { copies }: admin.SetCopies): JobTask {
  const nodes = activeNodes(state).length;
  if (copies >= 1 && copies <= nodes) return { kind: 'set_copies', copies, before: defaultCopies(state) };
  throw new ColonnadeError('22023', `a shard can have from 1 to ${nodes} copies, one for each data node`, {
    hint: 'A spare becomes a data node with: colonnade shard add',
  });
}

export const setCopies: JobKind<'set_copies'> = {
  step(state, { copies }) {
    const policy = defaultCopies(state) === copies ? [] : [put('policies', { id: 1, copies })];
    const actions = [...policy, ...new PlacementPlan(state).atMost(copies).atLeast(copies).actions()];
    const done = { status: 'done', message: `every shard has ${counted(copies, 'copy', 'copies')}` } as const;
    return { ...(awaitPlacement(withActions(state, actions)) ?? done), actions };
  },
  undo(state, { before }) {
    const policy = [put('policies', { id: 1, copies: before })];
    return [...policy, ...stopMoving(withActions(state, policy))];
  },
};
