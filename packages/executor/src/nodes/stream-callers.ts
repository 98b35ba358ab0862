// The three calls that every query makes, each as one conversation on a pooled stream. stream-answerers.ts has the other side.
import { type node, type Peer, WORKER_SERVICE } from '@colonnade/protocol';

const RELEASE: node.Admission = { query: '', bytes: 0, wait: false, lookup: false };

export async function* callHold(
  peer: Peer,
  admission: node.Admission,
  signal: AbortSignal,
): AsyncGenerator<node.Nothing> {
  const { stream, leave, keep } = await peer.converse(WORKER_SERVICE.hold, signal);
  try {
    await stream.send(admission);
    await stream.next();
  } catch (error) {
    leave();
    throw signal.aborted ? signal.reason : error;
  }
  const held = new Promise<void>((resolve, reject) => {
    stream.watch(reject);
    // From here on, an abort is how the conversation ends well.
    keep(() => {
      stream.watch(undefined);
      stream.send(RELEASE).then(
        () => leave(true),
        () => leave(),
      );
      resolve();
    });
  });
  held.catch(() => leave());
  yield {};
  await held;
}

export async function* callRun(peer: Peer, task: node.Task, signal: AbortSignal): AsyncGenerator<node.TaskOutput> {
  const isLast = ({ outputs }: node.TaskOutputs): boolean => outputs.at(-1)?.output?.$case === 'summary';
  for await (const { outputs } of peer.ask(WORKER_SERVICE.run, task, isLast, { signal })) yield* outputs;
}

export async function* callReceive(
  peer: Peer,
  deliveries: AsyncIterable<node.Delivery>,
  signal: AbortSignal,
): AsyncGenerator<node.RowCount> {
  const { stream, leave } = await peer.converse(WORKER_SERVICE.receive, signal);
  try {
    let waiting: node.Delivery | undefined;
    for await (const delivery of deliveries) {
      if (waiting) await stream.send(waiting);
      waiting = delivery;
    }
    if (waiting) await stream.send({ ...waiting, last: true });
    const count = waiting ? await stream.next() : { rows: 0 };
    leave(true);
    yield count;
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    leave();
  }
}
