import { type Action, type ClusterState, describeLoss, isOpen, type Job, type JobTask } from '@colonnade/catalog';
import type { Peers } from '@colonnade/executor';
import { type admin, ColonnadeError, type node, present } from '@colonnade/protocol';
import type { Transaction, Transactions } from '@colonnade/transaction';
import { planShards } from './add-shards.ts';
import { kindOf, record } from './records.ts';
import { planRemoval } from './remove-node.ts';
import { planCopies } from './set-copies.ts';

interface Submission extends admin.JobRequest, Pick<Job, 'user' | 'labels'> {}

interface Services {
  readonly transactions: Transactions;
  readonly peers: Peers;
}

/** Records a job and takes its first step. The leader takes the others. */
export function submitJob(
  { transactions, peers }: Services,
  submission: Submission,
  signal: AbortSignal,
): Promise<Job> {
  return transactions.autocommit(async (transaction) => {
    const down = await peers.findDown([...transaction.state.nodes.values()]);
    const leaving = submission.task?.$case === 'removeNode' ? submission.task.value.node : undefined;
    if (leaving !== undefined) giveUpDraining(transaction, leaving, down);
    const { task, actions = [] } = plan(transaction.state, submission, down);
    refuseTwin(transaction.state, task);
    if (leaving !== undefined) refuseLeader(await transactions.log.status(signal), leaving);
    transaction.add(actions);
    const { state } = transaction;
    const id = Math.max(0, ...state.jobs.keys()) + 1;
    const { user, labels } = submission;
    const start = { status: 'running', submittedAt: Date.now(), message: '', remaining: 0, total: 0 } as const;
    const step = kindOf(task).step(state, task, { outlasts: undefined, outlasted: false });
    // The version from which transactions see this step is not known until it has committed.
    transaction.add(record(state, { id, task, user, labels, ...start }, { ...step, outlasts: undefined }));
    return requireJob(transaction.state, id);
  }, signal);
}

export function cancelJob(transactions: Transactions, id: number, signal: AbortSignal): Promise<Job> {
  return transactions.autocommit((transaction) => {
    const job = requireJob(transaction.state, id);
    if (!isOpen(job)) throw new ColonnadeError('55000', `job ${id} has already ended: it is ${job.status}`);
    cancel(transaction, job);
    return requireJob(transaction.state, id);
  }, signal);
}

export function requireJob({ jobs }: ClusterState, id: number): Job {
  const job = jobs.get(id);
  if (job) return job;
  throw new ColonnadeError('42704', `there is no job ${id}`, { hint: 'See: colonnade job list' });
}

function cancel(transaction: Transaction, job: Job): void {
  const { id, message } = job;
  const { state } = transaction;
  transaction.add(record(state, job, { status: 'cancelled', message: `stopped while ${message}` }));
  // Nodes that are being filled stand in for those that are down, and a spare's copies count for nothing.
  if (describeLoss(transaction.state) === describeLoss(state)) return;
  throw new ColonnadeError('55000', `job ${id} cannot be cancelled yet: only the nodes that it fills have some rows`, {
    hint: 'Start the nodes that are down, and let them catch up. See: colonnade status',
  });
}

function plan(
  state: ClusterState,
  { task }: admin.JobRequest,
  down: readonly string[],
): { task: JobTask; actions?: Action[] } {
  if (!task) throw new ColonnadeError('22023', 'the request names no job');
  switch (task.$case) {
    case 'addShards':
      return { task: planShards(state, task.value, down) };
    case 'rebalance':
      return { task: { kind: 'rebalance' } };
    case 'setCopies':
      return { task: planCopies(state, task.value) };
    case 'removeNode':
      return planRemoval(state, task.value, down);
  }
}

/** A node that has died while it was being drained needs another plan. */
function giveUpDraining(transaction: Transaction, name: string, down: readonly string[]): void {
  const { jobs, nodes } = transaction.state;
  if (nodes.get(name)?.status !== 'leaving' || !down.includes(name)) return;
  const draining = [...jobs.values()].find(
    (job) => isOpen(job) && job.task.kind === 'remove_node' && job.task.node === name,
  );
  cancel(transaction, present(draining));
}

/** On etcd, the leader steps down by itself once it has been removed. */
function refuseLeader({ leader, etcd }: node.LogStatus, name: string): void {
  if (leader !== name || etcd.length > 0) return;
  throw new ColonnadeError('55000', `node "${name}" keeps the commit log`, {
    hint: "First hand that to another data node, on the other's machine: colonnade promote DIR",
  });
}

function refuseTwin({ jobs }: ClusterState, task: JobTask): void {
  const subject = (some: JobTask): string => (some.kind === 'remove_node' ? `${some.kind} ${some.node}` : some.kind);
  const twin = [...jobs.values()].find((job) => isOpen(job) && subject(job.task) === subject(task));
  if (!twin || task.kind === 'add_shards') return;
  throw new ColonnadeError('55006', `job ${twin.id} is already doing that: it is ${twin.message}`, {
    hint: `Wait for it, or stop it with: colonnade job cancel ${twin.id}`,
  });
}
