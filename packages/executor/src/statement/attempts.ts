import { dataNodes, type Segment } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import type { DistributedPlan, LoweredPlan, Measurements, Planner, Topology } from '@colonnade/planner';
import { hasCode, present, takingTurns } from '@colonnade/protocol';
import type { ColumnMaker } from '@colonnade/sql';
import { collect } from '../streams/outlet.ts';
import type { ExportRecord } from '../worker/file-sink.ts';
import { Execution, type ExecutionContext, type Written } from './execution.ts';
import { type Run, scansOf } from './run-report.ts';
import type { Readers } from './tasks.ts';
import { chooseReaders, topologyOf, usableBy } from './topology.ts';
import { type TableWrite, tableSinkOf } from './write-targets.ts';

/** A node may have restarted, and so be up by the time that it is asked. */
const BLIND_RETRIES = 2;

export interface QueryContext extends ExecutionContext {
  readonly newColumn: ColumnMaker;
  /** Throws unless the members of each replica table that the plan mixes are equal. */
  readonly checkReplicas: (plan: DistributedPlan) => Promise<void>;
  /** Told of each attempt as it ends, unless it only gave constants. */
  readonly onRun?: (run: Run) => void;
}

/**
 * Runs the plans that it is handed for a query. Until a row has been returned it may start again, at the same snapshot: without a site that
 * failed, if the planner can do without it, or in the queue of a node that was full.
 */
export class Attempts {
  #planner: Planner;
  #settle: (() => Promise<Planner>) | undefined;
  #context: QueryContext;
  readonly #failed = new Set<string>();
  /** To plan a large query and to print it may each take a whole turn. */
  readonly #pause = takingTurns();
  #plan: DistributedPlan;
  #readers: Readers = new Map();
  #wait = false;
  #blindRetries = 0;
  #measurements: Measurements | undefined;

  /** `settle` is for a query with effects. It has them once, when the query is run, and gives what is left to do. */
  constructor(planner: Planner, context: QueryContext, settle?: () => Promise<Planner>) {
    this.#settle = settle;
    this.#planner = planner;
    this.#context = context;
    this.#plan = this.#replan();
  }

  /** The plan of the last attempt. */
  get plan(): DistributedPlan {
    return this.#plan;
  }

  get measurements(): Measurements | undefined {
    return this.#measurements;
  }

  get topology(): Topology {
    return topologyOf(this.#context, this.#readers, this.#failed);
  }

  /** Has the measurements tell of each operator. */
  profile(): void {
    this.#context = { ...this.#context, profiled: true };
  }

  /** Completes the plan with what its foreign servers say. Running the query does so too. */
  async prepare(): Promise<void> {
    while (await this.#context.remotes.prepare(this.#plan)) this.#plan = this.#replan();
  }

  /** With `forget`, which must drop the rows that have been returned, a query with no effects may start again even then. */
  rows(forget?: () => void): AsyncGenerator<Batch> {
    return this.#attempt((execution) => execution.rows(), this.#settle ? undefined : forget);
  }

  async write(write: TableWrite): Promise<Segment[]> {
    const { state, worker } = this.#context;
    const usable = usableBy(worker.peers, this.#failed);
    const segments: Segment[] = [];
    const writing = this.#attempt(async function* (execution) {
      yield* (await execution.write({ $case: 'table', value: tableSinkOf(state, write, usable) })).segments;
    });
    for await (const segment of writing) segments.push(segment);
    return segments;
  }

  async writeFiles(record: ExportRecord): Promise<Written> {
    const writing = this.#attempt(async function* (execution) {
      yield await execution.write({ $case: 'files', value: { json: JSON.stringify(record) } });
    });
    return present((await collect(writing))[0]);
  }

  async *#attempt<T>(run: (execution: Execution) => AsyncIterable<T>, forget?: () => void): AsyncGenerator<T> {
    if (this.#settle) {
      this.#planner = await this.#settle();
      this.#settle = undefined;
      this.#plan = this.#replan();
    }
    for (;;) {
      let execution: Execution | undefined;
      let lowered: LoweredPlan | undefined;
      let returned = false;
      try {
        await this.prepare();
        await this.#pause();
        lowered = this.#planner.lower(this.#plan);
        execution = new Execution(lowered, this.#readers, this.#context, this.#wait);
        if (this.#plan.mixedReplicas.length > 0) await this.#context.checkReplicas(this.#plan);
        for await (const item of run(execution)) {
          returned = true;
          yield item;
        }
        this.#measurements = execution.measurements;
        return;
      } catch (error) {
        if ((returned && !forget) || !(await this.#recover(error, execution)))
          throw this.#context.remotes.explain(error);
        if (returned) forget?.();
      } finally {
        execution?.close();
        if (lowered && execution) this.#report(lowered, execution);
      }
    }
  }

  #report(plan: LoweredPlan, execution: Execution): void {
    if (plan.constants.size === plan.fragments.length) return;
    const { state, onRun } = this.#context;
    const { measurements, isLookup: lookup, peakMemory: memory } = execution;
    if (measurements.tasks.length > 0)
      onRun?.({ state, plan, measurements, scans: scansOf(state, plan, measurements), lookup, memory });
  }

  async #recover(error: unknown, execution: Execution | undefined): Promise<boolean> {
    if (hasCode(error, '53300') && !this.#wait) {
      this.#wait = true;
      return true;
    }
    execution?.close();
    if (this.#context.remotes.forgoSplits(error)) {
      this.#plan = this.#replan();
      return true;
    }
    const blamed = await this.#blame(error, execution?.failedOn);
    const fresh = blamed.filter((name) => !this.#failed.has(name));
    if (blamed.length === 0) return this.#lostANode(error) && this.#blindRetries++ < BLIND_RETRIES;
    if (fresh.length === 0) return false;
    for (const name of fresh) this.#failed.add(name);
    this.#plan = this.#replan();
    const needed = this.#plan.fragments.flatMap(({ sites }) => sites).filter(({ name }) => this.#failed.has(name));
    return needed.length === 0;
  }

  /** The sites that are the cause. An error that one node reports of another does not say which, so they are asked. */
  async #blame(error: unknown, failedOn: string | undefined): Promise<string[]> {
    const { state, worker, remotes, signal } = this.#context;
    if (signal.aborted) return [];
    const lost = [...remotes.lost].filter((name) => !this.#failed.has(name));
    const unreachable = worker.peers.blame(error);
    if (unreachable !== undefined) return [unreachable, ...lost];
    if (failedOn !== undefined && hasCode(error, 'XX001', '58P01', '58030')) return [failedOn, ...lost];
    if (lost.length > 0 || !this.#lostANode(error)) return lost;
    return worker.peers.findDown(dataNodes(state).filter(({ name }) => !this.#failed.has(name)));
  }

  #lostANode(error: unknown): boolean {
    const { remotes, signal } = this.#context;
    return !signal.aborted && remotes.lost.size === 0 && hasCode(error, '08001', '08006');
  }

  #replan(): DistributedPlan {
    const { state, worker } = this.#context;
    this.#readers = chooseReaders(state, worker.peers, this.#failed);
    return this.#planner.plan(topologyOf(this.#context, this.#readers, this.#failed));
  }
}
