import { getPriority, setPriority } from 'node:os';
import { type NativeConnection, type NativeDatabase, type NativeQuery, native, type Step } from './addon.ts';
import { kernelError } from './duckdb/errors.ts';
import { PROFILING_STATEMENT } from './duckdb/profile.ts';
import { budgetStatement } from './duckdb/settings.ts';

/** DuckDB forgets an interrupt that comes before a statement begins, so it is repeated. */
const INTERRUPT_INTERVAL_MS = 5;
/** So much nicer, a thread gets about a sixth of the time that another does. */
const YIELDING_NICENESS = 8;
const MOST_NICENESS = 19;

/** A DuckDB connection and its thread. It runs one query at a time, and is closed if one does not reach its end. */
export class Connection {
  private readonly native: NativeConnection;
  private budget: number | undefined;
  /** Native threads read its buffers, so it must not be collected. */
  private query: NativeQuery | undefined;
  /** Only root may raise a thread's priority again. */
  private yielded = false;
  private profiling = false;
  private rejectStep: ((reason: unknown) => void) | undefined;
  private closing: { readonly reason: unknown; readonly done: Promise<void> } | undefined;

  constructor(database: NativeDatabase) {
    this.native = native((addon) => new addon.Connection(database));
  }

  get reusable(): boolean {
    return this.query === undefined && this.closing === undefined && !this.yielded && !this.profiling;
  }

  async execute(sql: string): Promise<void> {
    await this.begin({ sql, inputs: [], output: [], keys: [], parts: [] });
  }

  async start(query: NativeQuery, budget: number | undefined): Promise<Step> {
    if (budget !== this.budget) await this.execute(budgetStatement(budget));
    this.budget = budget;
    return this.begin(query);
  }

  fetch(): Promise<Step> {
    return this.step(() => this.native.fetch());
  }

  memoryUsed(): number {
    return this.native.memoryUsed();
  }

  giveWay(): void {
    if (this.yielded || this.closing) return;
    this.yielded = true;
    try {
      setPriority(this.native.thread(), Math.min(MOST_NICENESS, getPriority() + YIELDING_NICENESS));
    } catch {
      // A sandbox may forbid it. The query then keeps an even share.
    }
  }

  /** It is then not used again, so no other query pays for the clocks. */
  async startProfiling(): Promise<void> {
    this.profiling = true;
    await this.execute(PROFILING_STATEMENT);
  }

  /** Of the query that has just ended. */
  profile(): Promise<string> {
    this.throwIfClosed();
    return this.native.profile();
  }

  throwIfClosed(): void {
    if (this.closing) throw this.closing.reason;
  }

  /** A step that is under way fails at once with `reason`. Resolves when the query has let go of its inputs. */
  close(reason: unknown): Promise<void> {
    this.closing ??= { reason, done: this.disconnect() };
    this.rejectStep?.(this.closing.reason);
    return this.closing.done;
  }

  /** Blocks until native code has left the query, as it must before the process exits. */
  stop(): void {
    this.native.stop();
  }

  private begin(query: NativeQuery): Promise<Step> {
    return this.step(() => {
      this.query = query;
      return this.native.start(query);
    });
  }

  private async step(request: () => Promise<Step>): Promise<Step> {
    try {
      this.throwIfClosed();
      const step = await new Promise<Step>((resolve, reject) => {
        this.rejectStep = reject;
        request().then(resolve, reject);
      });
      if (step.done) this.query = undefined;
      return step;
    } catch (error) {
      this.throwIfClosed();
      throw kernelError(error);
    } finally {
      this.rejectStep = undefined;
    }
  }

  private async disconnect(): Promise<void> {
    this.native.interrupt();
    const timer = setInterval(() => this.native.interrupt(), INTERRUPT_INTERVAL_MS);
    await this.native.disconnect();
    clearInterval(timer);
    await this.native.retire();
    this.native.stop();
    this.query = undefined;
  }
}
