// Each answers the conversations of one pooled stream in turn. An error ends the stream.
import { bundled, ColonnadeError, type node } from '@colonnade/protocol';
import type { NodeApi } from './node-api.ts';

export async function* answerHolds(
  worker: Pick<NodeApi, 'hold'>,
  admissions: AsyncGenerator<node.Admission>,
  signal: AbortSignal,
): AsyncGenerator<node.Nothing> {
  for await (const admission of admissions) {
    const hold = worker.hold(admission, signal);
    try {
      await hold.next();
      yield {};
      await admissions.next();
    } finally {
      await hold.return(undefined);
    }
  }
}

export async function* answerTasks(
  worker: Pick<NodeApi, 'run'>,
  tasks: AsyncIterable<node.Task>,
  signal: AbortSignal,
): AsyncGenerator<node.TaskOutputs> {
  const bytesOf = ({ output }: node.TaskOutput): number => (output?.$case === 'batch' ? output.value.body.length : 0);
  for await (const task of tasks)
    for await (const outputs of bundled(worker.run(task, signal), bytesOf)) yield { outputs };
}

export async function* answerDeliveries(
  worker: Pick<NodeApi, 'receive'>,
  deliveries: AsyncGenerator<node.Delivery>,
  signal: AbortSignal,
): AsyncGenerator<node.RowCount> {
  async function* from(first: node.Delivery): AsyncGenerator<node.Delivery> {
    for (let delivery = first; ; ) {
      yield delivery;
      if (delivery.last) return;
      const { done, value } = await deliveries.next();
      if (done) throw new ColonnadeError('08006', 'a node stopped before the end of its rows');
      delivery = value;
    }
  }
  for await (const first of deliveries) yield* worker.receive(from(first), signal);
}
