import { randomInt } from 'node:crypto';
import type { Batch } from '@colonnade/kernel';
import { type node, present } from '@colonnade/protocol';
import { decodeSegment } from '../nodes/messages.ts';
import { InlineBatches } from './inline-batches.ts';
import { Sink, type SinkContext } from './sink.ts';

export class TableSink extends Sink<node.WriteRequest, node.WrittenSegment> {
  readonly #table: node.TableSink;
  readonly #context: SinkContext;
  #turn: number;
  #inline: InlineBatches | undefined;

  constructor(table: node.TableSink, context: SinkContext) {
    super(context.self);
    this.#table = table;
    this.#context = context;
    this.#inline = table.inlineBytes ? new InlineBatches(table) : undefined;
    // Small inserts would otherwise all go to the first shard.
    this.#turn = randomInt(table.targets.length);
  }

  async add(batch: Batch, part: number): Promise<boolean> {
    const target = this.#table.partitioning ? part : this.#turn++ % this.#table.targets.length;
    if (this.#inline?.add(batch, target)) return false;
    const due = this.#inline?.held ?? [{ batch, target }];
    this.#inline = undefined;
    for (const { batch: value, target: to } of due)
      await this.send(to, this.#builder(to).name, value, { request: { $case: 'batch', value } });
    return false;
  }

  async finish(): Promise<node.WrittenSegment[]> {
    if (this.#inline) return (await this.#inline.segments()).map((segment) => ({ json: JSON.stringify(segment) }));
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
