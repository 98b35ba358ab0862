import type { Segment } from '@colonnade/catalog';
import type { Chunk } from '@colonnade/kernel';
import type { node } from '@colonnade/protocol';
import { type Branch, printPlan } from '@colonnade/sql';
import { decodeSegment } from '../nodes/messages.ts';
import { TableSink } from '../worker/table-sink.ts';
import type { ExecutionContext } from './execution.ts';

/** Writes rows that pass through the coordinator, a few chunks at a time, so that a load needs constant memory. */
export class TableLoader {
  readonly #rows: Branch;
  readonly #printed: ReturnType<typeof printPlan>;
  readonly #table: node.TableSink;
  readonly #context: ExecutionContext;
  readonly #sink: TableSink;

  /** `rows` makes the table's rows of the provided ones. */
  constructor(rows: Branch, table: node.TableSink, context: ExecutionContext) {
    this.#rows = rows;
    this.#printed = printPlan(rows, 'kernel');
    this.#table = table;
    this.#context = context;
    this.#sink = new TableSink(table, context.worker.sinkContext(context.signal));
  }

  async add(chunks: readonly Chunk[]): Promise<void> {
    const { worker, timeZone, signal } = this.#context;
    const inputs = this.#printed.inputs.map((leaf) => ({
      types: leaf.columns.map(({ type }) => type),
      chunks: leaf.kind === 'provided' ? chunks.map((chunk) => ({ chunk, columns: leaf.sources })) : [],
    }));
    const output = this.#rows.columns.map(({ type }) => type);
    const query = { sql: this.#printed.sql, inputs, output, timeZone, partition: this.#table.partitioning };
    for await (const batch of worker.kernel.run(query, signal)) await this.#sink.add(batch, batch.part);
  }

  async finish(): Promise<Segment[]> {
    return (await this.#sink.finish()).map(decodeSegment);
  }

  close(): void {
    this.#sink.close();
  }
}
