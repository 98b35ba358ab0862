import type { Segment } from '@colonnade/catalog';
import type { Batch, Chunk } from '@colonnade/kernel';
import type { node } from '@colonnade/protocol';
import { type Branch, printPlan } from '@colonnade/sql';
import { decodeSegment } from '../nodes/messages.ts';
import { TableSink } from '../worker/table-sink.ts';
import type { ExecutionContext } from './execution.ts';

type Convert = (chunks: readonly Chunk[]) => AsyncGenerator<Batch & { part: number }>;

/** Runs a plan that reads nothing but provided rows, on this node, over one lot of them at a time. */
export function convertChunks(
  rows: Branch,
  { worker, timeZone, signal }: ExecutionContext,
  partition?: node.Partitioning,
): Convert {
  const { sql, inputs: leaves } = printPlan(rows, 'kernel');
  const output = rows.columns.map(({ type }) => type);
  return (chunks) => {
    const inputs = leaves.map((leaf) => ({
      types: leaf.columns.map(({ type }) => type),
      chunks: leaf.kind === 'provided' ? chunks.map((chunk) => ({ chunk, columns: leaf.sources })) : [],
    }));
    return worker.kernel.run({ sql, inputs, output, timeZone, partition }, signal);
  };
}

/** Writes rows that pass through the coordinator, a few chunks at a time, so that a load needs constant memory. */
export class TableLoader {
  readonly #convert: Convert;
  readonly #sink: TableSink;

  /** `rows` makes the table's rows of the provided ones. */
  constructor(rows: Branch, table: node.TableSink, context: ExecutionContext) {
    this.#convert = convertChunks(rows, context, table.partitioning);
    this.#sink = new TableSink(table, context.worker.sinkContext(context.signal));
  }

  async add(chunks: readonly Chunk[]): Promise<void> {
    for await (const batch of this.#convert(chunks)) await this.#sink.add(batch, batch.part);
  }

  async finish(): Promise<Segment[]> {
    return (await this.#sink.finish()).map(decodeSegment);
  }

  close(): void {
    this.#sink.close();
  }
}
