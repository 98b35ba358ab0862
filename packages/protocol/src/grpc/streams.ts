// The two directions of a client's streaming call.
import { once } from 'node:events';
import type { ClientDuplexStream, ClientReadableStream, ServiceError } from '@grpc/grpc-js';
import { shortenWriteQueue } from './queues.ts';

/** Throws the call's failure. An abort cancels the call, and so does leaving the loop early. */
export async function* repliesOf<Reply>(
  call: ClientReadableStream<Reply>,
  signal: AbortSignal | undefined,
): AsyncGenerator<Reply> {
  const cancel = (): void => call.cancel();
  let ended = false;
  // The stream can end before its status arrives, and only the status says that the replies were complete.
  const outcome = new Promise<ServiceError | undefined>((resolve) => {
    call.on('error', resolve);
    call.on('status', () => {
      ended = true;
      resolve(undefined);
    });
  });
  signal?.addEventListener('abort', cancel);
  try {
    for await (const reply of call.iterator({ destroyOnReturn: false })) {
      signal?.throwIfAborted();
      yield reply;
    }
    const failure = await outcome;
    if (failure) throw failure;
  } finally {
    signal?.removeEventListener('abort', cancel);
    if (!ended) {
      cancel();
      call.resume();
    }
  }
}

export async function send<Request>(
  call: ClientDuplexStream<Request, unknown>,
  requests: AsyncIterable<Request> | Iterable<Request>,
  over: AbortSignal,
): Promise<void> {
  shortenWriteQueue(call);
  for await (const request of requests) {
    if (over.aborted) return;
    // A failure of the call is reported by its reading side.
    if (!call.write(request) && !(await once(call, 'drain', { signal: over }).catch(() => false))) return;
  }
  call.end();
}
