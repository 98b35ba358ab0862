import { isOpen, type Job } from '@colonnade/catalog';
import { toColonnadeError } from '@colonnade/protocol';
import type { Repair } from '../copies/repair.ts';
import { rewrite } from '../rewrite.ts';
import type { UpkeepContext } from '../upkeep-context.ts';
import { kindOf, record } from './records.ts';
import type { Step } from './step.ts';

/** Takes the next step of each open job. A job that meets an obstacle says so, and keeps trying until it is cancelled. */
export class JobRunner {
  readonly #context: UpkeepContext;
  readonly #repair: Repair;
  /** Why each job's last rows could not be moved. */
  readonly #obstacles = new Map<number, string>();

  constructor(context: UpkeepContext, repair: Repair) {
    this.#context = context;
    this.#repair = repair;
  }

  /** Gives true if there may be more to do at once. */
  async run(): Promise<boolean> {
    const { leader, pins, signal } = this.#context;
    const head = await leader.head();
    const open = [...head.jobs.values()].filter(isOpen);
    const oldest = open.some(({ outlasts }) => outlasts) ? (await pins.survey(head, signal)).oldest : 0;
    let busy = false;
    for (const { id } of open) {
      const step = await this.#step(id, oldest);
      if (step?.move ? await this.#move(id, step.move) : step?.actions?.length) busy = true;
    }
    return busy;
  }

  #step(id: number, oldest: number): Promise<Step | undefined> {
    const { transactions, signal } = this.#context;
    return transactions.autocommit((transaction) => {
      const { state } = transaction;
      const job = state.jobs.get(id);
      if (!job || !isOpen(job)) return undefined;
      const { task, outlasts } = job;
      const step = kindOf(task).step(state, task, { outlasts, outlasted: oldest >= (outlasts ?? Infinity) });
      transaction.add(record(state, job, { ...step, message: this.#explain(job, step) }));
      return step;
    }, signal);
  }

  #explain({ id }: Job, { message, needs, move }: Step): string {
    const down = needs?.find((name) => !this.#context.worker.peers.seemsUp(name));
    if (down !== undefined) return `waiting for node "${down}", which is down`;
    const obstacle = move ? this.#obstacles.get(id) : needs && this.#repair.obstacle;
    return obstacle === undefined ? message : `${message}, but ${obstacle}`;
  }

  async #move(job: number, { table, lots }: NonNullable<Step['move']>): Promise<boolean> {
    this.#obstacles.delete(job);
    const moves = lots.map(async (lot) => {
      const ids = new Set(lot.map(({ id }) => id));
      try {
        await rewrite(this.#context, table, (segments) => segments.filter(({ id }) => ids.has(id)));
      } catch (error) {
        this.#obstacles.set(job, toColonnadeError(error).message);
      }
    });
    await Promise.all(moves);
    return !this.#obstacles.has(job);
  }
}
