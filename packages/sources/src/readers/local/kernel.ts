import { availableParallelism } from 'node:os';
import { BIGINT, type SqlType, TEXT } from '@colonnade/catalog';
import { type Batch, chunkOf, type Field, type Input, Kernel, textsOf } from '@colonnade/kernel';
import { quoteText } from '@colonnade/protocol';

type TextRow = readonly (string | null)[];

const MEMORY_BYTES = 2 ** 30;
const MAX_THREADS = 4;

/** A kernel that reads and writes users' files, and keeps the order of their rows. */
export class LocalKernel {
  readonly #kernel: Kernel;
  readonly #signal: AbortSignal;

  private constructor(kernel: Kernel, signal = new AbortController().signal) {
    this.#signal = signal;
    this.#kernel = kernel;
  }

  static async open(): Promise<LocalKernel> {
    const threads = Math.min(availableParallelism(), MAX_THREADS);
    return new LocalKernel(await Kernel.open({ threads, memoryLimit: MEMORY_BYTES, readsFiles: true }));
  }

  /** The same kernel, for work that may be cancelled. */
  until(signal: AbortSignal): LocalKernel {
    return new LocalKernel(this.#kernel, signal);
  }

  describe(sql: string): Promise<Field[]> {
    return this.#kernel.describe(sql);
  }

  batches(expressions: readonly string[], from: string, output: readonly SqlType[]): AsyncGenerator<Batch> {
    const sql = `SELECT ${expressions.join(', ')} FROM ${from}`;
    return this.#kernel.run({ sql, inputs: [], output }, this.#signal);
  }

  /** The values as text, batch by batch. */
  async *pages(expressions: readonly string[], from: string): AsyncGenerator<TextRow[]> {
    const texts = expressions.map((expression) => `CAST(${expression} AS VARCHAR)`);
    const types = texts.map(() => TEXT);
    for await (const batch of this.batches(texts, from, types)) {
      const columns = chunkOf(batch, types).columns.map(textsOf);
      yield Array.from({ length: batch.rows }, (_, row) => columns.map((column) => column[row] ?? null));
    }
  }

  async rows(expressions: readonly string[], from: string): Promise<TextRow[]> {
    const rows: TextRow[] = [];
    for await (const page of this.pages(expressions, from)) rows.push(...page);
    return rows;
  }

  /** Computes an aggregate, which may be a list or a struct, for each item in one pass. */
  async summarize<Summary>(aggregates: readonly string[], from: string): Promise<Summary[]> {
    if (aggregates.length === 0) return [];
    const [row = []] = await this.rows(
      aggregates.map((aggregate) => `to_json(${aggregate})`),
      from,
    );
    return row.map((json) => JSON.parse(json ?? 'null'));
  }

  async writeParquet(query: string, path: string, inputs: readonly Input[] = []): Promise<void> {
    const sql = `COPY (${query}) TO ${quoteText(path)} (FORMAT parquet, USE_TMP_FILE false)`;
    for await (const _count of this.#kernel.run({ sql, inputs, output: [BIGINT] }, this.#signal));
  }

  async close(): Promise<void> {
    await this.#kernel.close();
  }
}
