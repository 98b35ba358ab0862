import { setMaxListeners } from 'node:events';
import type { Segment } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import type { Fragment, LoweredPlan, Measurements, Site } from '@colonnade/planner';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import { attemptName } from '../nodes/attempt-names.ts';
import { decodeSegment } from '../nodes/messages.ts';
import type { Inbox } from '../worker/inbox.ts';
import type { NodeCall } from './node-call.ts';
import { callNodes } from './node-calls.ts';
import { relayOf, relayRows } from './relay.ts';
import { isLookup, reservationFor } from './reservation.ts';
import { Routes, targetsOf } from './routes.ts';
import { type Assignment, onCoordinator, onRemote, type SiteContext } from './site-work.ts';
import type { Readers } from './tasks.ts';

/** What the coordinator keeps in memory of the rows gathered for one query. */
const GATHER_ALLOWANCE = 64 * 2 ** 20;
/** A task that was too short to be sampled has held at least one batch of its rows. */
const BATCH_BYTES = 2 ** 20;

export interface ExecutionContext extends SiteContext {
  /** The statement's id, as sys.queries and the nodes' logs show it. */
  readonly queryId: string;
  readonly share: node.Share;
  /** Told when the query starts and stops waiting for memory. */
  readonly onQueued: (queued: boolean) => void;
  readonly signal: AbortSignal;
  /** Whether each operator is measured. */
  readonly profiled?: boolean;
}

/** What the last fragments have put in their sink. */
export interface Written {
  rows: number;
  readonly segments: Segment[];
  readonly files: string[];
}

/**
 * One attempt at running a plan. Each node is given all its tasks at once, and starts them as their rows come. The
 * coordinator starts its own. The first failure stops all the work, on every site, and so does `close`.
 */
export class Execution {
  readonly #plan: LoweredPlan;
  readonly #routes: Routes;
  readonly #readers: Readers;
  readonly #context: ExecutionContext;
  readonly #controller = new AbortController();
  readonly #stop = (): void => this.close(this.#context.signal.reason);
  readonly #admission: node.Admission;
  readonly #inbox: Inbox;
  readonly #completions = new Map<Fragment, Promise<void>>();
  readonly #streams: AsyncGenerator<unknown>[] = [];
  readonly #startedAt = performance.now();
  readonly #tasks: Measurements['tasks'][number][] = [];
  readonly #written: Written = { rows: 0, segments: [], files: [] };
  #calls: ReadonlyMap<string, NodeCall> = new Map();
  #assignment: Assignment | undefined;
  #failedOn: string | undefined;
  #peakMemory = 0;

  /** With `wait`, the query queues on nodes that are full. Without, it fails with 53300. */
  constructor(plan: LoweredPlan, readers: Readers, context: ExecutionContext, wait: boolean) {
    context.signal.throwIfAborted();
    this.#plan = plan;
    this.#context = context;
    this.#routes = new Routes(plan, context.state);
    this.#readers = readers;
    this.#admission = {
      query: attemptName(context.queryId),
      bytes: reservationFor(context.state, readers, plan.printed),
      wait,
      lookup: isLookup(plan.printed),
      share: context.share,
    };
    this.#inbox = context.worker.newInbox(GATHER_ALLOWANCE);
    setMaxListeners(0, this.#signal);
    context.signal.addEventListener('abort', this.#stop);
  }

  /** The node whose task failed first, if that is how it ended. */
  get failedOn(): string | undefined {
    return this.#failedOn;
  }

  /** On any one site. */
  get peakMemory(): number {
    return this.#peakMemory;
  }

  get isLookup(): boolean {
    return this.#admission.lookup;
  }

  get measurements(): Measurements {
    return { milliseconds: performance.now() - this.#startedAt, tasks: this.#tasks };
  }

  async *rows(): AsyncGenerator<Batch> {
    const routes = this.#routes;
    const last = present(this.#plan.fragments.at(-1));
    const relay = relayOf(last);
    const sources = relay?.inputs.map(({ from }) => routes.fragment(from)) ?? [];
    // Rows that another fragment reads too must be kept.
    if (!relay || sources.some((source) => routes.readersOf(source).length > 1)) {
      await this.#dispatch(undefined, []);
      await this.#completeAllBut([last]);
      return yield* present((await this.#start(last))[0]);
    }
    await this.#dispatch(undefined, sources);
    const inputs = relay.inputs.map(async ({ from, positions }) => {
      const source = routes.fragment(from);
      return { source, positions, streams: await this.#start(source) };
    });
    const [started] = await Promise.all([Promise.all(inputs), this.#completeAllBut([last, ...sources])]);
    yield* relayRows(relay, started);
  }

  async write(sink: node.Task['sink']): Promise<Written> {
    await this.#dispatch(sink, []);
    await this.#completeAllBut([]);
    return this.#written;
  }

  close(reason: unknown = ENDED): void {
    this.#context.signal.removeEventListener('abort', this.#stop);
    this.#controller.abort(reason);
    for (const stream of this.#streams) stream.return(undefined).catch(() => {});
    this.#inbox.close();
  }

  get #signal(): AbortSignal {
    return this.#controller.signal;
  }

  async #dispatch(sink: node.Task['sink'], streamed: readonly Fragment[]): Promise<void> {
    const { state, worker, remotes, provide, onQueued } = this.#context;
    const [admission, signal] = [this.#admission, this.#signal];
    this.#assignment = {
      ...{ state, worker, remotes, provide, sink, signal },
      plan: this.#plan,
      routes: this.#routes,
      readers: this.#readers,
      streamed: new Set(streamed),
      profiled: this.#context.profiled && !this.#plan.confidential,
      query: admission.query,
      memory: admission.share?.memory,
      inbox: this.#inbox,
      rowsOf: (id) => this.#tasks.reduce((sum, task) => sum + (task.fragment === id ? task.rows : 0), 0),
      keysOf: async (id) => {
        const keys = this.#routes.fragment(id);
        await this.#complete(keys);
        return { column: present(keys.columns[0]), batches: await this.#inbox.batches(id) };
      },
    };
    const onFailure = (error: unknown, name: string): void => {
      if (!signal.aborted) this.#failedOn = name;
      this.#controller.abort(error);
    };
    const calling = callNodes(this.#assignment, { worker, admission, signal, onQueued, onFailure });
    this.#calls = await calling.catch((error: unknown) => this.#fail(error));
  }

  async #completeAllBut(left: readonly Fragment[]): Promise<void> {
    await Promise.all(this.#routes.needed.filter((one) => !left.includes(one)).map((one) => this.#complete(one)));
  }

  /** Runs a fragment to its end, once, however many others receive from it. */
  #complete(fragment: Fragment): Promise<void> {
    const keep = async (batches: AsyncIterable<Batch>): Promise<void> => {
      for await (const batch of batches) await this.#inbox.add(fragment.id, batch);
    };
    const completion =
      this.#completions.get(fragment) ??
      this.#start(fragment)
        .then(async (streams) => void (await Promise.all(streams.map(keep))))
        .catch((error: unknown) => this.#fail(error));
    this.#completions.set(fragment, completion);
    return completion;
  }

  /** Gives what each site sends to the coordinator, once every site has taken its task. */
  async #start(fragment: Fragment): Promise<AsyncGenerator<Batch>[]> {
    // A node may keep back the end of a task whose rows go only to nodes, so nothing that it needs may wait for that.
    const isGathered = (source: Fragment): boolean => targetsOf(source).some(({ kind }) => kind === 'coordinator');
    if (fragment.sites.some(({ kind }) => kind === 'coordinator'))
      await Promise.all(
        this.#routes
          .sourcesOf(fragment)
          .filter(isGathered)
          .map((source) => this.#complete(source)),
      );
    return Promise.all(
      fragment.sites.map(async (site) => {
        const startedAt = performance.now();
        const outputs =
          site.kind === 'node'
            ? present(this.#calls.get(site.name)).outputs(fragment.id)
            : (site.kind === 'remote' ? onRemote : onCoordinator)(fragment, present(this.#assignment));
        this.#streams.push(outputs);
        await outputs.next().catch((error: unknown) => this.#fail(error));
        return this.#batches(outputs, fragment, site, startedAt);
      }),
    );
  }

  async *#batches(
    outputs: AsyncGenerator<Pick<node.TaskOutput, 'output'>>,
    { id, exchange }: Fragment,
    site: Site,
    startedAt: number,
  ): AsyncGenerator<Batch> {
    const elsewhere = site.kind === 'node' && site.name !== this.#context.worker.peers.self;
    const task = { fragment: id, site: site.name, ...NOTHING_MEASURED };
    this.#tasks.push(task);
    let summary: node.TaskSummary | undefined;
    try {
      for await (const { output } of outputs) {
        task.milliseconds = performance.now() - startedAt;
        if (output?.$case === 'summary') summary = output.value;
        if (output?.$case !== 'batch') continue;
        task.rows += output.value.rows;
        task.bytes += output.value.body.length;
        if (elsewhere || site.kind === 'remote') Object.assign(task, { rowsMoved: task.rows, bytesMoved: task.bytes });
        yield output.value;
      }
    } catch (error) {
      this.#fail(error);
    }
    if (!summary) this.#fail(new ColonnadeError('08006', `${site.name} stopped before the end of its rows`));
    const { rows, bytes, batchesRead, batchesPruned, rowsSent, bytesSent, segments, files } = summary;
    if (site.kind === 'node') task.milliseconds = summary.milliseconds;
    if (site.kind === 'remote') Object.assign(task, { rowsMoved: rows, bytesMoved: bytes });
    Object.assign(task, { rows, bytes, batchesRead, batchesPruned }, summary.profile && { profile: summary.profile });
    this.#peakMemory = Math.max(this.#peakMemory, summary.peakMemory || Math.min(bytes, BATCH_BYTES));
    task.rowsMoved += rowsSent;
    task.bytesMoved += bytesSent;
    this.#written.segments.push(...segments.map(decodeSegment));
    for (const file of files) this.#written.files.push(file);
    if (!exchange) this.#written.rows += rows;
  }

  #fail(error: unknown): never {
    this.#controller.abort(error);
    throw this.#signal.reason;
  }
}

const ENDED = new ColonnadeError('57014', 'the query has ended');
const NOTHING_MEASURED = {
  rows: 0,
  bytes: 0,
  rowsMoved: 0,
  bytesMoved: 0,
  milliseconds: 0,
  batchesRead: 0,
  batchesPruned: 0,
};
