import type { Segment } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import { type DistributedPlan, type Measurements, type PlanOptions, planQuery } from '@colonnade/planner';
import { hasCode, type node } from '@colonnade/protocol';
import type { Branch, ColumnMaker } from '@colonnade/sql';
import { Execution, type ExecutionContext } from './execution.ts';
import { topologyOf } from './topology.ts';

export interface QueryContext extends ExecutionContext {
  readonly newColumn: ColumnMaker;
  /** Throws unless the replica members that the plan mixes are equal. */
  readonly checkReplicas: (plan: DistributedPlan) => Promise<void>;
}

/**
 * Plans and runs a query. Until a row has been returned it may start again, at the same snapshot: without a site that
 * failed, if the planner can do without it, or in the queue of a node that was full.
 */
export class Attempts {
  readonly #query: Branch;
  readonly #destination: PlanOptions['destination'];
  readonly #context: QueryContext;
  readonly #failed = new Set<string>();
  #plan: DistributedPlan;
  #wait = false;
  #measurements: Measurements | undefined;

  constructor(query: Branch, destination: PlanOptions['destination'], context: QueryContext) {
    this.#query = query;
    this.#destination = destination;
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

  rows(): AsyncGenerator<Batch> {
    return this.#attempt((execution) => execution.rows());
  }

  async write(table: node.TableSink): Promise<Segment[]> {
    const segments: Segment[] = [];
    const writing = this.#attempt(async function* (execution) {
      yield* await execution.write(table);
    });
    for await (const segment of writing) segments.push(segment);
    return segments;
  }

  async *#attempt<T>(run: (execution: Execution) => AsyncIterable<T>): AsyncGenerator<T> {
    for (;;) {
      const execution = new Execution(this.#plan, this.#context, this.#wait);
      let returned = false;
      try {
        if (this.#plan.mixedReplicas.length > 0) await this.#context.checkReplicas(this.#plan);
        for await (const item of run(execution)) {
          returned = true;
          yield item;
        }
        this.#measurements = execution.measurements;
        return;
      } catch (error) {
        if (returned || !this.#recover(error)) throw error;
      } finally {
        execution.close();
      }
    }
  }

  #recover(error: unknown): boolean {
    if (hasCode(error, '53300') && !this.#wait) {
      this.#wait = true;
      return true;
    }
    const { worker, remotes } = this.#context;
    const known = this.#failed.size;
    for (const name of [worker.peers.blame(error), ...remotes.lost]) if (name) this.#failed.add(name);
    const usesFailed = (): boolean =>
      this.#plan.fragments.some(({ sites }) => sites.some(({ name }) => this.#failed.has(name)));
    if (this.#failed.size === known || !usesFailed()) return false;
    this.#plan = this.#replan();
    return !usesFailed();
  }

  #replan(): DistributedPlan {
    const { state, worker, remotes, newColumn } = this.#context;
    const topology = topologyOf(state, worker.peers, remotes, this.#failed);
    return planQuery(this.#query, { topology, newColumn, destination: this.#destination });
  }
}
