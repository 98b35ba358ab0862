import { backup, flight, replication } from '@colonnade/protocol';
import { type Metadata, ServerInterceptingCall, type ServerInterceptor, status } from '@grpc/grpc-js';

/** Each of these takes many messages, but is only one login or one statement. */
const SINGLE: readonly string[] = [
  ...Object.values(flight.FlightServiceService),
  ...Object.values(backup.BackupsService),
].map(({ path }) => path);

interface LastingCall {
  readonly metadata: Metadata;
  end(): void;
}

/** The calls that take one request after another, or never end. Their credential was checked only when they began. */
export class LastingCalls {
  readonly #open = new Set<LastingCall>();

  readonly interceptor: ServerInterceptor = ({ path, requestStream }, call) => {
    const lasts = requestStream ? !SINGLE.includes(path) : path === replication.PublisherService.read.path;
    if (!lasts) return new ServerInterceptingCall(call);
    let lasting: LastingCall | undefined;
    let ended = false;
    const end = (): void => {
      ended = true;
      // The caller takes it for a broken connection, and calls again with the credential that it has now.
      call.sendStatus({ code: status.UNAVAILABLE, details: 'its credential is no longer accepted' });
    };
    return new ServerInterceptingCall(call, {
      start: (listen) =>
        listen({
          onReceiveMetadata: (metadata, next) => {
            lasting = { metadata, end };
            this.#open.add(lasting);
            next(metadata);
          },
          onReceiveMessage: (message, next) => ended || next(message),
          onCancel: () => lasting && this.#open.delete(lasting),
        }),
      sendMessage: (message, next) => ended || next(message),
      sendStatus: (outcome, next) => {
        if (lasting) this.#open.delete(lasting);
        if (!ended) next(outcome);
      },
    });
  };

  endUnless(isAccepted: (call: Pick<LastingCall, 'metadata'>) => unknown): void {
    for (const call of this.#open) {
      if (isAccepted(call)) continue;
      this.#open.delete(call);
      call.end();
    }
  }
}
