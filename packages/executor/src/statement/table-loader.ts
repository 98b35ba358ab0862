import type { Segment } from '@colonnade/catalog';
import type { Batch, Chunk } from '@colonnade/kernel';
import type { node } from '@colonnade/protocol';
import type { Branch, ColumnMaker } from '@colonnade/sql';
import { decodeSegment } from '../nodes/messages.ts';
import { TableSink } from '../worker/table-sink.ts';
import { type Convert, convertAroundText } from './convert-chunks.ts';
import type { ExecutionContext } from './execution.ts';
import { usableBy } from './topology.ts';
import { type TableWrite, tableSinkOf } from './write-targets.ts';

/** So few rows are kept until they are stored, and can be sent again if a node fails. */
const KEPT_BYTES = 2 ** 20;

/** Writes rows that pass through the coordinator, a few chunks at a time, so that a load needs constant memory. */
export class TableLoader {
  readonly #write: TableWrite;
  readonly #context: ExecutionContext;
  readonly #convert: Convert;
  readonly #failed = new Set<string>();
  #kept: (Batch & { part: number })[] = [];
  #keptBytes = 0;
  #sink: TableSink | undefined;

  /** `rows` makes the table's rows of the provided ones. */
  constructor(rows: Branch, write: TableWrite, context: ExecutionContext, newColumn: ColumnMaker) {
    this.#write = write;
    this.#context = context;
    this.#convert = convertAroundText(rows, context, this.#targets().partitioning, newColumn);
  }

  async add(chunks: readonly Chunk[]): Promise<void> {
    for await (const batch of this.#convert(chunks)) {
      if (this.#sink) await this.#sink.add(batch, batch.part);
      else await this.#keep(batch);
    }
  }

  async finish(): Promise<Segment[]> {
    if (this.#sink) return (await this.#sink.finish()).map(decodeSegment);
    for (;;) {
      try {
        return (await (await this.#sendKept()).finish()).map(decodeSegment);
      } catch (error) {
        const down = this.#context.worker.peers.blame(error);
        if (down === undefined || this.#failed.has(down)) throw error;
        this.#failed.add(down);
      }
    }
  }

  close(): void {
    this.#sink?.close();
  }

  async #keep(batch: Batch & { part: number }): Promise<void> {
    this.#kept.push(batch);
    this.#keptBytes += batch.body.length;
    if (this.#keptBytes < KEPT_BYTES) return;
    // From here there is no second try, so it is worth a call to learn which nodes are up.
    const { peers } = this.#context.worker;
    await peers.findDown(this.#targets().targets.flatMap(({ placement }) => placement));
    await this.#sendKept();
    this.#kept = [];
  }

  async #sendKept(): Promise<TableSink> {
    const { worker, signal } = this.#context;
    this.close();
    const sink = new TableSink(this.#targets(), worker.sinkContext(signal));
    this.#sink = sink;
    for (const batch of this.#kept) await sink.add(batch, batch.part);
    return sink;
  }

  #targets(): node.TableSink {
    const { state, worker } = this.#context;
    return tableSinkOf(state, this.#write, usableBy(worker.peers, this.#failed));
  }
}
