import { type Caller, type Coordinator, checkSameTypes, type Repeats } from '@colonnade/coordinator';
import { type Batch, batchOf, chunkOf, type Field, type RowRange, resultType } from '@colonnade/kernel';
import { ColonnadeError, present, type query } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';

/** Bounds what is encoded at once, whatever the size of a batch. */
export const MAX_RANGE_ROWS = 4096;

/** What a statement that has started gives. */
export interface Rows {
  /** Absent if it returns no rows. */
  readonly fields: readonly Field[] | undefined;
  /** At least one row and at most `limit`, or nothing at the end. An abort of `signal` ends the statement for good. */
  take(limit: number, signal: AbortSignal): Promise<RowRange | undefined>;
  /** For when all have been taken, `count` of them by the client's last request. */
  outcome(count: number): Pick<query.Outcome, 'tag' | 'notices'>;
  close(): Promise<void>;
}

export interface BoundStatement {
  readonly sql: string;
  readonly statement: Statement;
  readonly parameters: readonly query.Parameter[];
  /** What the client has been told that the rows will be, if anything. */
  readonly fields?: readonly Field[] | undefined;
  readonly repeats?: Repeats;
}

export function noRows(tag: string, notices: string[] = []): Rows {
  return { fields: undefined, take: async () => undefined, outcome: () => ({ tag, notices }), close: async () => {} };
}

/** A statement that the coordinator runs, no faster than its rows are taken. */
export class RunningStatement implements Rows {
  fields: readonly Field[] | undefined;
  readonly #isQuery: boolean;
  readonly #controller = new AbortController();
  readonly #replies: ReturnType<Coordinator['run']>;
  #followed: AbortSignal | undefined;
  #left: RowRange | undefined;
  #outcome: query.Outcome | undefined;

  /** Resolves once the statement has its snapshot and its fields, and a write is done. */
  static async start(coordinator: Coordinator, caller: Caller, bound: BoundStatement): Promise<RunningStatement> {
    const running = new RunningStatement(coordinator, caller, bound);
    running.#follow(caller.signal);
    // The first reply is the schema, or the outcome.
    const { value } = await running.#replies.next();
    if (!('header' in value)) await running.#finish(value);
    return running;
  }

  private constructor(
    coordinator: Coordinator,
    caller: Caller,
    { sql, statement, parameters, fields, repeats }: BoundStatement,
  ) {
    const onFields = (actual: readonly Field[]): void => {
      checkSameTypes(fields, actual);
      this.fields = actual;
    };
    const request = { sql, statement, parameters: [...parameters], textValues: false, readsShapes: true, onFields };
    this.#isQuery = statement.kind === 'select';
    this.#replies = coordinator.run({ ...caller, signal: this.#controller.signal }, { ...request, repeats });
  }

  async take(limit: number, signal: AbortSignal): Promise<RowRange | undefined> {
    this.#follow(signal);
    // A write has been committed by now, so it is too late to cancel it.
    if (this.#isQuery) this.#controller.signal.throwIfAborted();
    const left = this.#left ?? (await this.#nextRange());
    if (!left) return undefined;
    const end = Math.min(left.end, left.start + Math.min(limit, MAX_RANGE_ROWS));
    this.#left = end < left.end ? { ...left, start: end } : undefined;
    return { ...left, end };
  }

  /** In place of `take`. */
  async *batches(signal: AbortSignal): AsyncGenerator<Batch> {
    this.#follow(signal);
    for (let batch = await this.#nextBatch(); batch; batch = await this.#nextBatch()) yield batch;
  }

  outcome(count: number): Pick<query.Outcome, 'tag' | 'notices'> {
    const { tag, notices } = present(this.#outcome);
    return { tag: this.#isQuery ? `SELECT ${count}` : tag, notices };
  }

  async close(): Promise<void> {
    this.#left = undefined;
    await this.#replies.return(undefined);
  }

  #follow(signal: AbortSignal): void {
    if (signal === this.#followed) return;
    this.#followed = signal;
    signal.throwIfAborted();
    signal.addEventListener('abort', () => this.#controller.abort(signal.reason));
  }

  async #nextRange(): Promise<RowRange | undefined> {
    const batch = await this.#nextBatch();
    if (!batch) return undefined;
    const types = present(this.fields).map(({ type }) => resultType(type));
    return { chunk: chunkOf(batch, types), start: 0, end: batch.rows };
  }

  async #nextBatch(): Promise<Batch | undefined> {
    while (!this.#outcome) {
      const { done, value } = await this.#replies.next();
      if (done) throw new ColonnadeError('55000', 'the portal has failed, and cannot be run');
      if (!('header' in value)) await this.#finish(value);
      else {
        const batch = batchOf(value.header, value.body);
        if (batch.rows > 0) return batch;
      }
    }
    return undefined;
  }

  #finish(outcome: query.Outcome): Promise<void> {
    this.#outcome = outcome;
    return this.close();
  }
}
