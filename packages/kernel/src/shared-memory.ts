import type { Connection } from './connection.ts';
import { memoryLimitStatement } from './duckdb/settings.ts';

/** Queries that come and go quickly would otherwise change the limit all the time. */
const LOWER_AFTER_MS = 1000;
/** DuckDB cannot sort or join in much less. */
const LEAST_BYTES = 64 * 2 ** 20;

/**
 * DuckDB spills only when it reaches its one limit. So that limit follows the sum of the running queries' budgets, and a
 * query cannot spread into memory that the kernel merely could have.
 */
export class SharedMemory {
  readonly #most: number;
  readonly #usual: number;
  #budgets = 0;
  #limit: number;
  #raisedAt = -Infinity;
  #change: Promise<void> = Promise.resolve();

  constructor(most: number, usualBudget: number) {
    this.#usual = usualBudget;
    this.#most = most;
    this.#limit = most;
  }

  /** Every call is followed by `leave`, also if it fails. */
  enter(connection: Connection, budget = this.#usual): Promise<void> {
    const alone = this.#budgets === 0;
    this.#budgets += budget;
    const limit = Math.min(this.#most, Math.max(this.#budgets, LEAST_BYTES));
    const lower = limit < this.#limit && alone && performance.now() - this.#raisedAt > LOWER_AFTER_MS;
    if (limit > this.#limit) this.#raisedAt = performance.now();
    else if (!lower) return this.#change;
    this.#limit = limit;
    this.#change = this.#change
      .then(() => connection.execute(memoryLimitStatement(limit)))
      .catch(() => {
        // The query was cancelled, or another has not let go of its memory yet. The next one sets the limit afresh.
        this.#limit = 0;
      });
    return this.#change;
  }

  leave(budget = this.#usual): void {
    this.#budgets -= budget;
  }
}
