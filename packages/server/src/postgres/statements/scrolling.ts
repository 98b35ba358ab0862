// Where a cursor stands among its rows.
import type { Inbox } from '@colonnade/executor';
import { type Batch, chunkOf, type RowRange, resultType } from '@colonnade/kernel';
import { ColonnadeError, present } from '@colonnade/protocol';
import { MAX_RANGE_ROWS, type Rows, type RunningStatement } from './rows.ts';

/** Position 0 is before the first row, and the number of rows plus one is after the last. */
export interface Positioned extends Rows {
  readonly position: number;
  /** The position after the last row, if the cursor can go back. */
  end(signal: AbortSignal): Promise<number | undefined>;
  /** Goes to a row, or to the position at either end. */
  seek(position: number, signal: AbortSignal): Promise<void>;
}

export function onlyForward(): ColonnadeError {
  return new ColonnadeError('55000', 'cursor can only scan forward', { hint: 'Declare it with SCROLL.' });
}

/** It keeps no row. */
export function forwardOnly(rows: Rows): Positioned {
  let [position, ended] = [0, false];
  const take = async (limit: number, signal: AbortSignal): Promise<RowRange | undefined> => {
    const range = await rows.take(limit, signal);
    position += range ? range.end - range.start : Number(!ended);
    ended = !range;
    return range;
  };
  return {
    fields: rows.fields,
    get position() {
      return position;
    },
    take,
    outcome: (count) => rows.outcome(count),
    close: () => rows.close(),
    end: async () => undefined,
    async seek(wanted, signal) {
      if (wanted < position) throw onlyForward();
      while (position < wanted && (await take(wanted - position, signal)));
    },
  };
}

/** Its first use runs the query to its end, into an inbox that spills. */
export class Scrollable implements Positioned {
  position = 0;
  readonly #source: RunningStatement;
  readonly #inbox: Inbox;
  #kept: Promise<{ batches: Batch[]; starts: number[]; count: number }> | undefined;

  constructor(source: RunningStatement, inbox: Inbox) {
    this.#source = source;
    this.#inbox = inbox;
  }

  get fields(): Rows['fields'] {
    return this.#source.fields;
  }

  async end(signal: AbortSignal): Promise<number> {
    return (await this.#all(signal)).count + 1;
  }

  async seek(position: number, signal: AbortSignal): Promise<void> {
    this.position = Math.max(0, Math.min(position, await this.end(signal)));
  }

  async take(limit: number, signal: AbortSignal): Promise<RowRange | undefined> {
    const { batches, starts, count } = await this.#all(signal);
    signal.throwIfAborted();
    if (this.position >= count) return void (await this.seek(count + 1, signal));
    const at = starts.findLastIndex((start) => start <= this.position);
    const types = present(this.fields).map(({ type }) => resultType(type));
    const chunk = chunkOf(present(batches[at]), types);
    const start = this.position - present(starts[at]);
    const end = Math.min(chunk.rows, start + Math.min(limit, MAX_RANGE_ROWS));
    this.position += end - start;
    return { chunk, start, end };
  }

  /** Throws unless the rows that were read from the disk can be believed. */
  checkUnchanged(): Promise<void> {
    return this.#inbox.checkUnchanged();
  }

  outcome(count: number): ReturnType<Rows['outcome']> {
    return this.#source.outcome(count);
  }

  async close(): Promise<void> {
    this.#inbox.close();
    await this.#source.close();
  }

  #all(signal: AbortSignal): Promise<{ batches: Batch[]; starts: number[]; count: number }> {
    const keep = async () => {
      const starts: number[] = [];
      let count = 0;
      for await (const batch of this.#source.batches(signal)) {
        await this.#inbox.add(0, batch);
        starts.push(count);
        count += batch.rows;
      }
      return { batches: await this.#inbox.batches(0), starts, count };
    };
    this.#kept ??= keep();
    return this.#kept;
  }
}
