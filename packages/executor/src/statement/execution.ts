import { setMaxListeners } from 'node:events';
import type { Segment } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import type { Fragment, LoweredPlan, Measurements, Site } from '@colonnade/planner';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import { attemptName } from '../nodes/attempt-names.ts';
import { addressOf, decodeSegment } from '../nodes/messages.ts';
import { collect } from '../streams/outlet.ts';
import type { Inbox } from '../worker/inbox.ts';
import { relayOf, relayRows } from './relay.ts';
import { isLookup, reservationFor } from './reservation.ts';
import { type Assignment, type SiteContext, SiteWork } from './site-work.ts';
import { type Readers, targetsOf } from './tasks.ts';

/** What the coordinator keeps in memory of the rows gathered for one query. */
const GATHER_ALLOWANCE = 64 * 2 ** 20;

export interface ExecutionContext extends SiteContext {
  /** The statement's id, as sys.queries and the nodes' logs show it. */
  readonly queryId: string;
  /** Told when the query starts and stops waiting for memory. */
  readonly onQueued: (queued: boolean) => void;
  readonly signal: AbortSignal;
}

/** What the last fragments have put in their sink. */
export interface Written {
  rows: number;
  readonly segments: Segment[];
  readonly files: string[];
}

/**
 * One attempt at running a plan. It alone decides which nodes are held, and when each task starts. Its first failure
 * stops all its work, on every site, and so does `close`.
 */
export class Execution {
  readonly #plan: LoweredPlan;
  readonly #work: SiteWork;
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
  #sink: node.Task['sink'];

  /** With `wait`, the query queues on nodes that are full. Without, it fails with 53300. */
  constructor(plan: LoweredPlan, readers: Readers, context: ExecutionContext, wait: boolean) {
    context.signal.throwIfAborted();
    this.#plan = plan;
    this.#context = context;
    this.#work = new SiteWork(plan, readers, context);
    this.#admission = {
      query: attemptName(context.queryId),
      bytes: reservationFor(context.state, readers, plan.printed),
      wait,
      lookup: isLookup(plan.printed),
    };
    this.#inbox = context.worker.newInbox(GATHER_ALLOWANCE);
    setMaxListeners(0, this.#signal);
    context.signal.addEventListener('abort', this.#stop);
  }

  /** The node whose task failed first, if that is how it ended. */
  get failedOn(): string | undefined {
    return this.#work.failedOn;
  }

  get measurements(): Measurements {
    return { milliseconds: performance.now() - this.#startedAt, tasks: this.#tasks };
  }

  async *rows(): AsyncGenerator<Batch> {
    await this.#holdNodes();
    const last = present(this.#plan.fragments.at(-1));
    const relay = relayOf(last);
    if (!relay) return yield* present((await this.#start(last))[0]);
    const inputs = relay.inputs.map(async ({ from, positions }) => {
      const source = this.#fragment(from);
      return { source, positions, streams: await this.#start(source) };
    });
    yield* relayRows(relay, await Promise.all(inputs));
  }

  async write(sink: node.Task['sink']): Promise<Written> {
    this.#sink = sink;
    await this.#holdNodes();
    await Promise.all(this.#plan.fragments.filter(({ exchange }) => !exchange).map((last) => this.#complete(last)));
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

  #fragment(id: number): Fragment {
    return present(this.#plan.fragments.find((fragment) => fragment.id === id));
  }

  /** The ids of the fragments whose rows it reads. */
  #received(fragment: Fragment): number[] {
    const inputs = this.#plan.printed.get(fragment)?.inputs ?? [];
    return inputs.flatMap((leaf) => (leaf.kind === 'receive' ? leaf.fragment : []));
  }

  async #holdNodes(): Promise<void> {
    const { wait } = this.#admission;
    // A site whose shards were pruned from one side of a join is sent nothing for that side, and still looks for it.
    const holdsAll = (fragment: Fragment): boolean => wait || this.#received(fragment).length > 0;
    const sites = this.#plan.fragments.flatMap((one) => [...targetsOf(one), ...(holdsAll(one) ? one.sites : [])]);
    const names = [...new Set(sites.filter(({ kind }) => kind === 'node').map(({ name }) => name))];
    if (!wait) return void (await Promise.all(names.map((name) => this.#hold(name))));
    // Every query queues in the same order, so no two can wait for each other.
    this.#context.onQueued(true);
    for (const name of names.sort()) await this.#hold(name);
    this.#context.onQueued(false);
  }

  async #hold(name: string): Promise<void> {
    const { worker, state } = this.#context;
    const hold = worker.reach(addressOf(state, name)).hold(this.#admission, this.#signal);
    await hold.next().catch((error: unknown) => this.#fail(error));
    collect(hold).catch((error: unknown) => this.#controller.abort(error));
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
    await Promise.all(this.#received(fragment).map((id) => this.#complete(this.#fragment(id))));
    const revised = this.#plan.revised(fragment, (id) => this.#rowsOf(id));
    return Promise.all(
      fragment.sites.map(async (site) => {
        const startedAt = performance.now();
        const outputs = this.#work.outputs(fragment, site, this.#assignment(revised));
        this.#streams.push(outputs);
        await outputs.next().catch((error: unknown) => this.#fail(error));
        return this.#batches(outputs, fragment, site, startedAt);
      }),
    );
  }

  async *#batches(
    outputs: AsyncGenerator<node.TaskOutput>,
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
    if (site.kind === 'remote') Object.assign(task, { rowsMoved: rows, bytesMoved: bytes });
    Object.assign(task, { rows, bytes, batchesRead, batchesPruned });
    task.rowsMoved += rowsSent;
    task.bytesMoved += bytesSent;
    this.#written.segments.push(...segments.map(decodeSegment));
    for (const file of files) this.#written.files.push(file);
    if (!exchange) this.#written.rows += rows;
  }

  #rowsOf(id: number): number {
    return this.#tasks.reduce((sum, task) => sum + (task.fragment === id ? task.rows : 0), 0);
  }

  #assignment(revised: Assignment['revised']): Assignment {
    const keysOf: Assignment['keysOf'] = async (id) => {
      const keys = this.#fragment(id);
      await this.#complete(keys);
      return { column: present(keys.columns[0]), batches: await this.#inbox.batches(id) };
    };
    // A query queues only in its holds, which it takes in order.
    const admission = { ...this.#admission, wait: false };
    return { admission, sink: this.#sink, inbox: this.#inbox, revised, keysOf, signal: this.#signal };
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
