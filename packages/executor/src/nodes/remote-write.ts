import { randomUUID } from 'node:crypto';
import { type Batch, type Links, Sender } from '@colonnade/kernel';
import { hasCode, type node, type Peer, PeerUnreachable, WORKER_SERVICE } from '@colonnade/protocol';

export interface Way {
  readonly to: node.NodeAddress;
  readonly peer: Peer;
  readonly links: Links;
}

/** The call says what to write and gives the segments, and the rows go beside it, over the link to that node. */
export async function* remoteWrite(
  { to, peer, links }: Way,
  target: node.WriteTarget,
  batches: AsyncIterable<Batch>,
  outer: AbortSignal,
): AsyncGenerator<node.WrittenSegment> {
  outer.throwIfAborted();
  const over = new AbortController();
  const stop = (): void => over.abort(outer.reason);
  outer.addEventListener('abort', stop);
  const pipe = randomUUID();
  const sender = new Sender(links, { key: pipe, fragment: 0, parts: [[to]], relayed: false }, over.signal);
  const blame = (error: unknown): never => {
    if (!hasCode(error, '08001', '08006')) throw error;
    throw new PeerUnreachable(peer, error.code === '08006', error.message.split(`${peer.name}: `).at(-1) ?? '');
  };
  const sendAll = async (): Promise<void> => {
    for await (const batch of batches) await sender.add(batch, 0).catch(blame);
    await sender.finish().catch(blame);
  };
  sendAll().catch((error: unknown) => over.abort(error));
  try {
    yield* peer.stream(WORKER_SERVICE.write, { target, pipe }, over);
  } finally {
    outer.removeEventListener('abort', stop);
    over.abort();
    sender.close();
  }
}
