import { randomInt } from 'node:crypto';
import type { Batch } from '@colonnade/kernel';
import { type node, present } from '@colonnade/protocol';
import { decodeSegment } from '../nodes/messages.ts';
import { Sink, type SinkContext } from './sink.ts';

export class TableSink extends Sink<node.WriteRequest, node.WrittenSegment> {
  readonly #table: node.TableSink;
  readonly #context: SinkContext;
  #turn: number;

  constructor(table: node.TableSink, context: SinkContext) {
    super(context.self);
    this.#table = table;
    this.#context = context;
    // Small inserts would otherwise all go to the first shard.
    this.#turn = randomInt(table.targets.length);
  }

  async add(batch: Batch, part: number): Promise<boolean> {
    const target = this.#table.partitioning ? part : this.#turn++ % this.#table.targets.length;
    await this.send(target, this.#builder(target).name, batch, { request: { $case: 'batch', value: batch } });
    return false;
  }

  finish(): Promise<node.WrittenSegment[]> {
    return this.replies((segment) => decodeSegment(segment).rows);
  }

  protected call(target: number, batches: AsyncIterable<node.WriteRequest>): AsyncIterable<node.WrittenSegment> {
    const value = present(this.#table.targets[target]);
    async function* requests(): AsyncGenerator<node.WriteRequest> {
      yield { request: { $case: 'target', value } };
      yield* batches;
    }
    return this.#context.reach(this.#builder(target)).write(requests(), this.#context.signal);
  }

  #builder(target: number): node.NodeAddress {
    return present(this.#table.targets[target]?.placement[0]);
  }
}
