import type { Fragment, PrintedFragment } from '@colonnade/planner';
import { groupBy, type node, present } from '@colonnade/protocol';
import { addressOf } from '../nodes/messages.ts';
import type { Worker } from '../worker/worker.ts';
import { NodeCall } from './node-call.ts';
import { nodeTasks, type TaskContext } from './node-tasks.ts';

export interface Dispatch {
  readonly worker: Worker;
  readonly admission: node.Admission;
  readonly signal: AbortSignal;
  readonly onQueued: (queued: boolean) => void;
  readonly onFailure: (error: unknown, node: string) => void;
}

/** Gives each node of a plan all its tasks, in one call. */
export async function callNodes(context: TaskContext, dispatch: Dispatch): Promise<Map<string, NodeCall>> {
  const { plan, routes, state } = context;
  const { worker, admission, signal, onQueued, onFailure } = dispatch;
  const tasks: [string, node.Task][] = [];
  for (const fragment of routes.needed) tasks.push(...(await nodeTasks(fragment, plan.printed.get(fragment), context)));
  const revisions = new Map<Fragment, Promise<Map<string, node.Task>> | undefined>();
  // Nodes count about the same, so the first that asks gets the answer for all.
  const revise = async (name: string, id: number, counts: readonly node.RowCount[]): Promise<node.Task | undefined> => {
    const fragment = routes.fragment(id);
    const rowsOf = (source: number): number => present(counts.find((count) => count.fragment === source)).rows;
    const printed: PrintedFragment | undefined = revisions.has(fragment) ? undefined : plan.revised(fragment, rowsOf);
    revisions.set(fragment, revisions.get(fragment) ?? (printed && nodeTasks(fragment, printed, context)));
    return (await revisions.get(fragment))?.get(name);
  };
  const calls = new Map<string, NodeCall>();
  const byNode = groupBy(tasks, ([name]) => name);
  if (admission.wait) onQueued(true);
  // Every query queues in the same order, so no two can wait for each other.
  for (const name of [...byNode.keys()].sort()) {
    const own = present(byNode.get(name)).map(([, task]) => task);
    const call = new NodeCall(name, own, {
      surprised: (fragment, counts) => revise(name, fragment, counts),
      failed: (error) => onFailure(error, name),
      ended: () => worker.peers.addLoad(name, -own.length),
    });
    calls.set(name, call);
    call.open(worker.reach(addressOf(state, name)), admission, signal);
    worker.peers.addLoad(name, own.length);
    if (admission.wait) await call.admitted();
  }
  if (!admission.wait) return calls;
  onQueued(false);
  for (const call of calls.values()) call.sendTasks();
  return calls;
}
