import { type Action, type ClusterState, drop, isOpen, type Job, type JobTask, put } from '@colonnade/catalog';
import { addShards } from './add-shards.ts';
import { rebalance } from './rebalance.ts';
import { removeNode } from './remove-node.ts';
import { setCopies } from './set-copies.ts';
import type { JobKind, Step } from './step.ts';

/** Every change to a job counts here, so that of two at once, such as a step and a cancellation, one is tried again. */
const JOB_CHANGES = 'jobs';
const KEPT_JOBS = 100;

const KINDS: { readonly [Kind in JobTask['kind']]: JobKind<Kind> } = {
  add_shards: addShards,
  rebalance,
  set_copies: setCopies,
  remove_node: removeNode,
};

export function kindOf(task: JobTask): JobKind<JobTask['kind']> {
  return KINDS[task.kind] as JobKind<JobTask['kind']>;
}

/** The actions that take a step and record it. There are none if it changes nothing. */
export function record(state: ClusterState, job: Job, step: Step): Action[] {
  const { status = 'running', message, outlasts, shards, actions = [] } = step;
  const givenUp = status === 'failed' || status === 'cancelled';
  const remaining = givenUp ? job.remaining : (step.remaining ?? 0);
  const total = Math.max(job.total, job.total - job.remaining + remaining);
  const endedAt = status === 'running' ? undefined : Date.now();
  const next: Job = { ...job, status, message, remaining, total, outlasts, shards, endedAt };
  const same = (['status', 'message', 'remaining', 'outlasts'] as const).every((key) => next[key] === job[key]);
  if (same && actions.length === 0) return [];
  const undone = givenUp ? kindOf(job.task).undo(state, job.task) : [];
  const forgotten = [...state.jobs.values()].filter((old) => !isOpen(old)).slice(0, -KEPT_JOBS);
  const from = state.counters.get(JOB_CHANGES) ?? 0;
  return [
    { kind: 'count', counter: JOB_CHANGES, from, to: from + 1 },
    ...actions,
    ...undone,
    put('jobs', next),
    ...forgotten.map(({ id }) => drop('jobs', id)),
  ];
}
