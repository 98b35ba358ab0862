import { randomUUID } from 'node:crypto';
import { type Segment, segmentId } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import { groupBy, type node, present } from '@colonnade/protocol';
import { encodeInline } from '@colonnade/storage';
import { decodeColumns } from '../nodes/messages.ts';

/** The first rows of a write, kept for as long as they are few enough to go in the log. */
export class InlineBatches {
  readonly held: { readonly batch: Batch; readonly target: number }[] = [];
  readonly #table: node.TableSink;
  readonly #targets = new Set<number>();
  /** Each segment's record repeats them. */
  readonly #columnBytes: number;
  #bytes = 0;

  constructor(table: node.TableSink) {
    this.#table = table;
    this.#columnBytes = JSON.stringify(table.targets[0]?.columns ?? []).length;
  }

  /** Gives false once they are too many. */
  add(batch: Batch, target: number): boolean {
    if (batch.rows > 0) this.held.push({ batch, target });
    this.#bytes += batch.header.length + batch.body.length;
    this.#targets.add(target);
    return this.#bytes + this.#targets.size * this.#columnBytes <= (this.#table.inlineBytes ?? 0);
  }

  /** Nothing is stored: it is the commit that makes them durable. */
  segments(): Promise<Segment[]> {
    const segments = [...groupBy(this.held, ({ target }) => target)].map(async ([target, held]) => {
      const { startedAt, columns, shard, layout } = present(this.#table.targets[target]);
      const stored = decodeColumns(columns).map(({ id, type }) => ({ id, type }));
      const batches = held.map(({ batch }) => batch);
      const contents = await encodeInline(stored, batches);
      return { id: segmentId(startedAt, randomUUID()), ...contents, shard, layout, replicas: [] };
    });
    return Promise.all(segments);
  }
}
