import { type Batch, type Links, Sender } from '@colonnade/kernel';
import { type node, present } from '@colonnade/protocol';
import { CALLER } from '../nodes/messages.ts';
import type { Sink } from './sink.ts';

const isNode = ({ address }: node.NodeAddress): boolean => address !== '';
const isCaller = (target: node.NodeAddress | undefined): boolean => target?.name === CALLER.name;

export class ExchangeSink implements Sink {
  sent: Sink['sent'] = { rowsSent: 0, bytesSent: 0 };
  readonly direct: Sender | undefined;
  readonly #exchange: node.ExchangeSink;
  readonly #sender: Sender | undefined;

  constructor(
    { key, fragment }: { key: string; fragment: number },
    exchange: node.ExchangeSink,
    links: Links | undefined,
    signal: AbortSignal,
  ) {
    const { targets, partitioning, relayed } = exchange;
    this.#exchange = exchange;
    if (!targets.some(isNode)) return;
    const parts = partitioning ? targets.map((target) => [target].filter(isNode)) : [targets.filter(isNode)];
    this.#sender = new Sender(present(links), { key, fragment, parts, relayed }, signal);
    this.direct = targets.some(isCaller) ? undefined : this.#sender;
  }

  async add(batch: Batch, part: number): Promise<boolean> {
    const { targets, partitioning } = this.#exchange;
    await this.#sender?.add(batch, part);
    return partitioning ? isCaller(targets[part]) : targets.some(isCaller);
  }

  async finish(): Promise<node.WrittenSegment[]> {
    if (this.#sender) this.sent = await this.#sender.finish();
    return [];
  }

  close(): void {
    this.#sender?.close();
  }
}
