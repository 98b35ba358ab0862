import { randomInt } from 'node:crypto';
import type { Batch } from '@colonnade/kernel';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import { decodeSegment } from '../nodes/messages.ts';
import { Outlet } from '../streams/outlet.ts';
import { InlineBatches } from './inline-batches.ts';
import type { Sink, SinkContext } from './sink.ts';

/** A call to a target is made only once there are rows for it. */
export class TableSink implements Sink {
  readonly sent: Record<'rowsSent' | 'bytesSent', number> = { rowsSent: 0, bytesSent: 0 };
  readonly #table: node.TableSink;
  readonly #context: SinkContext;
  readonly #outlets = new Map<number, { readonly outlet: Outlet<Batch, node.WrittenSegment>; rows: number }>();
  #turn: number;
  #inline: InlineBatches | undefined;

  constructor(table: node.TableSink, context: SinkContext) {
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
    for (const one of due) await this.#send(one.batch, one.target);
    return false;
  }

  async finish(): Promise<node.WrittenSegment[]> {
    if (this.#inline) return (await this.#inline.segments()).map((segment) => ({ json: JSON.stringify(segment) }));
    const finishing = [...this.#outlets.values()].map(async ({ outlet, rows }) => {
      const segments = await outlet.finish();
      const arrived = segments.reduce((sum, segment) => sum + decodeSegment(segment).rows, 0);
      if (arrived === rows) return segments;
      throw new ColonnadeError('08006', `node "${this.#context.self}" sent ${rows} rows, and ${arrived} arrived`);
    });
    return (await Promise.all(finishing)).flat();
  }

  close(): void {
    for (const { outlet } of this.#outlets.values()) outlet.close();
  }

  #send(batch: Batch, at: number): Promise<void> {
    const { self, reach, signal } = this.#context;
    const target = present(this.#table.targets[at]);
    const builder = present(target.placement[0]);
    const open = this.#outlets.get(at) ?? {
      outlet: new Outlet((batches) => reach(builder).write(target, batches, signal)),
      rows: 0,
    };
    this.#outlets.set(at, open);
    open.rows += batch.rows;
    if (builder.name !== self) {
      this.sent.rowsSent += batch.rows;
      this.sent.bytesSent += batch.body.length;
    }
    return open.outlet.send(batch);
  }
}
