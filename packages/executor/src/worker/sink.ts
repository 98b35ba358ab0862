import type { Batch } from '@colonnade/kernel';
import { ColonnadeError, type node } from '@colonnade/protocol';
import type { NodeApi } from '../nodes/node-api.ts';
import { Outlet } from '../streams/outlet.ts';

export interface SinkContext {
  readonly self: string;
  readonly reach: (target: node.NodeAddress) => NodeApi;
  readonly signal: AbortSignal;
}

/** Where a task's rows go. A call to a target is made only once there are rows for it. */
export abstract class Sink<Request = unknown, Reply = unknown> {
  rowsSent = 0;
  bytesSent = 0;
  readonly #self: string;
  readonly #outlets = new Map<number, { readonly outlet: Outlet<Request, Reply>; rows: number }>();

  constructor(self: string) {
    this.#self = self;
  }

  /** Gives true if the batch is also for the task's caller. */
  abstract add(batch: Batch, part: number): Promise<boolean>;
  /** Resolves once every target has all its rows. */
  abstract finish(): Promise<node.WrittenSegment[]>;
  protected abstract call(target: number, requests: AsyncIterable<Request>): AsyncIterable<Reply>;

  close(): void {
    for (const { outlet } of this.#outlets.values()) outlet.close();
  }

  protected send(target: number, nodeName: string, batch: Batch, request: Request): Promise<void> {
    const open = this.#outlets.get(target) ?? { outlet: new Outlet((sent) => this.call(target, sent)), rows: 0 };
    this.#outlets.set(target, open);
    open.rows += batch.rows;
    if (nodeName !== this.#self) {
      this.rowsSent += batch.rows;
      this.bytesSent += batch.body.length;
    }
    return open.outlet.send(request);
  }

  protected async replies(rowsIn: (reply: Reply) => number): Promise<Reply[]> {
    const finishing = [...this.#outlets.values()].map(async ({ outlet, rows }) => {
      const replies = await outlet.finish();
      const arrived = replies.reduce((sum, reply) => sum + rowsIn(reply), 0);
      if (arrived !== rows)
        throw new ColonnadeError('08006', `node "${this.#self}" sent ${rows} rows, and ${arrived} arrived`);
      return replies;
    });
    return (await Promise.all(finishing)).flat();
  }
}
