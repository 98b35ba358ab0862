// Has one site run one fragment.

import type { ClusterState } from '@colonnade/catalog';
import type { Input } from '@colonnade/kernel';
import type { Fragment, LoweredPlan, PrintedFragment, Site } from '@colonnade/planner';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import { type Provided, type Scan, typesOf } from '@colonnade/sql';
import { addressOf, encodeType } from '../nodes/messages.ts';
import type { Inbox } from '../worker/inbox.ts';
import type { Worker } from '../worker/worker.ts';
import { zonesUsed } from '../zones/zones-used.ts';
import { constantBatches } from './constants.ts';
import { type RemoteRun, remoteRows } from './remote-rows.ts';
import type { RemoteSites } from './remote-sites.ts';
import { splitInput } from './split-shares.ts';
import { exchangeSinkOf, type Leaf, type Readers, targetsOf, taskInput } from './tasks.ts';

export interface SiteContext {
  readonly state: ClusterState;
  readonly worker: Worker;
  readonly remotes: RemoteSites;
  readonly provide: (rows: Provided) => Promise<Input>;
}

/** What the attempt gives to each of its tasks. */
export interface Assignment {
  readonly admission: node.Admission;
  /** Where the last fragments' rows go, if not to the coordinator. */
  readonly sink: node.Task['sink'];
  /** What has been gathered on the coordinator. */
  readonly inbox: Inbox;
  /** What to run instead of the plan's own SQL. */
  readonly revised: PrintedFragment | undefined;
  readonly keysOf: RemoteRun['keysOf'];
  readonly signal: AbortSignal;
}

type Outputs = AsyncGenerator<node.TaskOutput>;

/** A remote site's rows that are meant for nodes wait in the inbox, and this passes them on. */
const PASS_ON: PrintedFragment = { sql: 'SELECT * FROM colonnade_input(0)', inputs: [], picks: [], totals: undefined };

export class SiteWork {
  /** The node whose task failed first, if any has. */
  failedOn: string | undefined;
  readonly #plan: LoweredPlan;
  readonly #readers: Readers;
  readonly #context: SiteContext;

  constructor(plan: LoweredPlan, readers: Readers, context: SiteContext) {
    this.#plan = plan;
    this.#readers = readers;
    this.#context = context;
  }

  /** As Worker.Run replies, whatever the kind of site. */
  outputs(fragment: Fragment, site: Site, assignment: Assignment): Outputs {
    const { state } = this.#context;
    const { admission, sink, signal } = assignment;
    const { sql, picks, totals, inputs: leaves } = assignment.revised ?? this.#plan.printed.get(fragment) ?? PASS_ON;
    const task: node.Task = {
      admission,
      sql,
      picks: [...picks],
      totals,
      inputs: [],
      zones: site.kind === 'node' ? zonesUsed(fragment) : [],
      output: typesOf(fragment).map(encodeType),
      sink: sink && !fragment.exchange ? sink : { $case: 'exchange', value: exchangeSinkOf(state, fragment) },
    };
    if (site.kind === 'node') return this.#onNode(fragment, site, task, leaves, signal);
    if (site.kind === 'remote') return this.#onRemote(fragment, task, assignment);
    return this.#onCoordinator(fragment, task, leaves, assignment);
  }

  async *#onNode(
    fragment: Fragment,
    site: Site,
    task: node.Task,
    leaves: readonly Leaf[],
    signal: AbortSignal,
  ): Outputs {
    const { state, worker } = this.#context;
    const inputs: node.TaskInput[] = [];
    for (const leaf of leaves) {
      const isSplit = leaf.kind === 'scan' && leaf.splits;
      inputs.push(isSplit ? await this.#shareOf(leaf, fragment, site) : taskInput(state, this.#readers, leaf, site));
    }
    worker.peers.addLoad(site.name, 1);
    try {
      yield* worker.reach(addressOf(state, site.name)).run({ ...task, inputs }, signal);
    } catch (error) {
      if (!signal.aborted) this.failedOn ??= site.name;
      throw error;
    } finally {
      worker.peers.addLoad(site.name, -1);
    }
  }

  async #shareOf(scan: Scan, { sites }: Fragment, site: Site): Promise<node.TaskInput> {
    if (scan.splits?.nodes.some((name) => sites.every((other) => other.name !== name)))
      throw new ColonnadeError('XX000', `internal error: some splits of ${scan.table.name} have no reader`);
    return splitInput(scan, await this.#context.remotes.divide(scan), site.name);
  }

  async *#onCoordinator(
    fragment: Fragment,
    task: node.Task,
    leaves: readonly Leaf[],
    { inbox, signal }: Assignment,
  ): Outputs {
    const { worker, provide } = this.#context;
    yield { output: { $case: 'admitted', value: {} } };
    const rows = this.#plan.constants.get(fragment);
    if (rows)
      return yield* worker.deliver(task, constantBatches(fragment, rows, task.sink?.value.partitioning), signal);
    const inputs = leaves.map(async (leaf) => {
      if (leaf.kind === 'scan') throw new ColonnadeError('XX000', 'internal error: the coordinator was given a scan');
      return leaf.kind === 'receive' ? inbox.read(leaf.fragment, typesOf(leaf)) : provide(leaf);
    });
    yield* worker.compute(task, await Promise.all(inputs), signal);
  }

  /** A remote site talks only to the coordinator, which sends on whatever is meant for a node. */
  async *#onRemote(fragment: Fragment, task: node.Task, { inbox, keysOf, signal }: Assignment): Outputs {
    const { remotes, worker } = this.#context;
    yield { output: { $case: 'admitted', value: {} } };
    const { name } = present(fragment.sites[0]);
    const there = this.#plan.fragments.filter(({ sites }) => sites[0]?.name === name);
    const alone = there.length === 1 && this.#plan.mixedReplicas.length === 0;
    const direct = targetsOf(fragment).every(({ kind }) => kind === 'coordinator');
    const summary = {
      rows: 0,
      bytes: 0,
      batchesRead: 0,
      batchesPruned: 0,
      rowsSent: 0,
      bytesSent: 0,
      segments: [],
      files: [],
    };
    const work = present(this.#plan.remote.get(fragment));
    for await (const batch of remoteRows(fragment, { work, remotes, kernel: worker.kernel, keysOf, alone }, signal)) {
      summary.rows += batch.rows;
      summary.bytes += batch.body.length;
      if (direct) yield { output: { $case: 'batch', value: batch } };
      else await inbox.add(-1 - fragment.id, batch);
    }
    if (direct) return yield { output: { $case: 'summary', value: summary } };
    yield* worker.compute(task, [await inbox.read(-1 - fragment.id, typesOf(fragment))], signal);
  }
}
