// Has the coordinator run a fragment, for itself or for a remote site.
import type { ClusterState } from '@colonnade/catalog';
import type { Input } from '@colonnade/kernel';
import type { Fragment, PrintedFragment } from '@colonnade/planner';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import { type Provided, typesOf } from '@colonnade/sql';
import type { Inbox } from '../worker/inbox.ts';
import { NOTHING_DONE } from '../worker/sink.ts';
import type { Worker } from '../worker/worker.ts';
import { constantBatches } from './constants.ts';
import { type TaskContext, taskOf } from './node-tasks.ts';
import { type RemoteRun, remoteRows } from './remote-rows.ts';
import type { RemoteSites } from './remote-sites.ts';
import { targetsOf } from './routes.ts';

export interface SiteContext {
  readonly state: ClusterState;
  readonly worker: Worker;
  readonly remotes: RemoteSites;
  readonly provide: (rows: Provided) => Promise<Input>;
}

/** What the attempt gives to each of these tasks. */
export interface Assignment extends SiteContext, TaskContext {
  /** The attempt's name. */
  readonly query: string;
  readonly memory: number | undefined;
  /** What has been gathered on the coordinator. */
  readonly inbox: Inbox;
  /** How many rows a fragment has made. */
  readonly rowsOf: (fragment: number) => number;
  readonly keysOf: RemoteRun['keysOf'];
  readonly signal: AbortSignal;
}

/** As a node's are: `started`, then the batches that are for the coordinator, then a summary. */
type Outputs = AsyncGenerator<Pick<node.TaskOutput, 'output'>>;

/** A remote site's rows that are meant for nodes wait in the inbox, and this passes them on. */
const PASS_ON: PrintedFragment = { sql: 'SELECT * FROM colonnade_input(0)', inputs: [], picks: [], totals: undefined };

export async function* onCoordinator(fragment: Fragment, assignment: Assignment): Outputs {
  const { plan, worker, provide, inbox, rowsOf } = assignment;
  yield { output: { $case: 'started', value: {} } };
  const printed = plan.revised(fragment, rowsOf) ?? plan.printed.get(fragment) ?? PASS_ON;
  const task = taskOf(fragment, printed, assignment);
  const rows = plan.constants.get(fragment);
  if (rows)
    return yield* worker.deliver(
      task,
      () => constantBatches(fragment, rows, task.sink?.value.partitioning),
      assignment,
    );
  const inputs = printed.inputs.map(async (leaf) => {
    if (leaf.kind === 'scan') throw new ColonnadeError('XX000', 'internal error: the coordinator was given a scan');
    return leaf.kind === 'receive' ? inbox.read(leaf.fragment, typesOf(leaf)) : provide(leaf);
  });
  yield* worker.compute(task, await Promise.all(inputs), assignment);
}

/** A remote site talks only to the coordinator, which sends on whatever is meant for a node. */
export async function* onRemote(fragment: Fragment, assignment: Assignment): Outputs {
  const { plan, remotes, worker, inbox, keysOf, signal } = assignment;
  yield { output: { $case: 'started', value: {} } };
  const { name } = present(fragment.sites[0]);
  const there = plan.fragments.filter(({ sites }) => sites[0]?.name === name);
  const alone = there.length === 1 && plan.mixedReplicas.length === 0;
  const direct = targetsOf(fragment).every(({ kind }) => kind === 'coordinator');
  const summary = { ...NOTHING_DONE };
  const work = present(plan.remote.get(fragment));
  for await (const batch of remoteRows(fragment, { work, remotes, kernel: worker.kernel, keysOf, alone }, signal)) {
    summary.rows += batch.rows;
    summary.bytes += batch.body.length;
    if (direct) yield { output: { $case: 'batch', value: batch } };
    else await inbox.add(-1 - fragment.id, batch);
  }
  if (direct) return yield { output: { $case: 'summary', value: summary } };
  const rows = await inbox.read(-1 - fragment.id, typesOf(fragment));
  yield* worker.compute(taskOf(fragment, PASS_ON, assignment), [rows], assignment);
}
