// A query's call to a node is one conversation on a pooled stream. These are its two sides.
import { type node, type Peer, WORKER_SERVICE } from '@colonnade/protocol';
import type { NodeApi, QueryCall } from './node-api.ts';

export function callQuery(peer: Peer, first: node.Order, signal: AbortSignal): QueryCall {
  let send: QueryCall['send'] | undefined;
  async function* replies(): AsyncGenerator<node.TaskOutputs> {
    const { stream, leave } = await peer.converse(WORKER_SERVICE.run, signal);
    // If the stream has failed, reading it says so.
    send = (order) => void stream.send(order).catch(() => {});
    try {
      for (send(first); send; ) {
        const reply = await stream.next();
        if (reply.last) {
          send = undefined;
          leave(true);
        }
        signal.throwIfAborted();
        yield reply;
      }
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      send = undefined;
      leave();
    }
  }
  return { replies: replies(), send: (order) => send?.(order) };
}

/** Answers the conversations of one stream in turn. An error ends the stream. */
export async function* answerQueries(
  run: NodeApi['run'],
  orders: AsyncIterator<node.Order>,
  signal: AbortSignal,
): AsyncGenerator<node.TaskOutputs> {
  const untilNextQuery = async (call?: QueryCall): Promise<node.Order | undefined> => {
    for (;;) {
      const { done, value } = await orders.next();
      if (done || value.admission) return done ? undefined : value;
      call?.send(value);
    }
  };
  for (let first = await untilNextQuery(); first; ) {
    const call = run(first, signal);
    const next = untilNextQuery(call);
    // It is awaited after the last reply, unless the stream has ended by then.
    next.catch(() => {});
    yield* call.replies;
    first = await next;
  }
}
