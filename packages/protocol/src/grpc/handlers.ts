// gRPC handlers written as async functions and generators.
import { type EventEmitter, once } from 'node:events';
import type {
  handleBidiStreamingCall,
  handleServerStreamingCall,
  handleUnaryCall,
  Metadata,
  ServerUnaryCall,
} from '@grpc/grpc-js';
import { abortable } from '../abortable.ts';
import { type ColonnadeError, cancelled, toColonnadeError } from '../error.ts';
import { shortenReadQueue } from './queues.ts';
import { toStatus } from './status.ts';

export interface IncomingCall {
  readonly metadata: Metadata;
  /** Aborts when the caller cancels or is gone. */
  readonly signal: AbortSignal;
  /** The caller's `host:port`. */
  peer(): string;
  /** Sends the reply's headers, before any of its messages. */
  sendHeaders(headers: Metadata): void;
}

type Surface = EventEmitter & Pick<ServerUnaryCall<unknown, unknown>, 'metadata' | 'getPeer' | 'sendMetadata'>;
type Outgoing<Reply> = Surface & { write(reply: Reply, written: () => void): boolean; end(): void };

/** Makes the handlers of one server. `report` is shown each error that a caller is sent. */
export class Handlers {
  readonly #report: (error: ColonnadeError) => void;

  constructor(report: (error: ColonnadeError) => void) {
    this.#report = report;
  }

  unary<Request, Reply>(
    handle: (request: Request, call: IncomingCall) => Promise<Reply>,
  ): handleUnaryCall<Request, Reply> {
    return (surface, reply) =>
      void this.#serve(surface, reply, async (call) => reply(null, await handle(surface.request, call)));
  }

  stream<Request, Reply>(
    handle: (request: Request, call: IncomingCall) => AsyncIterable<Reply>,
  ): handleServerStreamingCall<Request, Reply> {
    return (surface) => this.#reply<Reply>(surface, (call) => handle(surface.request, call));
  }

  /** `requests` throws if the caller cancels, but may simply end if its connection breaks. */
  duplex<Request, Reply>(
    handle: (requests: AsyncGenerator<Request>, call: IncomingCall) => AsyncIterable<Reply>,
  ): handleBidiStreamingCall<Request, Reply> {
    return (surface) =>
      this.#reply<Reply>(surface, (call) =>
        handle(requestsOf(surface.iterator({ destroyOnReturn: false }), call), call),
      );
  }

  /** A `duplex` whose requests are batches that only pass through. */
  upload<Request, Reply>(
    handle: (requests: AsyncGenerator<Request>, call: IncomingCall) => AsyncIterable<Reply>,
  ): handleBidiStreamingCall<Request, Reply> {
    const serve = this.duplex(handle);
    return (surface) => {
      shortenReadQueue(surface);
      serve(surface);
    };
  }

  #reply<Reply>(surface: Outgoing<Reply>, replies: (call: IncomingCall) => AsyncIterable<Reply>): void {
    void this.#serve(
      surface,
      (status) => surface.emit('error', status),
      async (call) => {
        let written = Promise.resolve();
        try {
          for await (const reply of replies(call)) {
            call.signal.throwIfAborted();
            let hasRoom = true;
            written = new Promise((resolve) => {
              hasRoom = surface.write(reply, resolve);
            });
            if (!hasRoom) await once(surface, 'drain', call);
          }
        } catch (error) {
          // An error makes a waiting reader of the requests destroy the stream, and with it a status that is still
          // queued behind a reply. The caller would wait for ever.
          await abortable(written, call.signal);
          throw error;
        }
        surface.end();
      },
    );
  }

  async #serve(
    surface: Surface,
    fail: (status: ReturnType<typeof toStatus>) => void,
    work: (call: IncomingCall) => Promise<void>,
  ): Promise<void> {
    const controller = new AbortController();
    let done = false;
    surface.once('cancelled', () => done || controller.abort(cancelled()));
    try {
      await work({
        metadata: surface.metadata,
        signal: controller.signal,
        peer: () => surface.getPeer(),
        sendHeaders: (headers) => surface.sendMetadata(headers),
      });
    } catch (thrown) {
      const error = toColonnadeError(controller.signal.aborted ? controller.signal.reason : thrown);
      this.#report(error);
      fail(toStatus(error));
    }
    done = true;
  }
}

async function* requestsOf<Request>(requests: AsyncIterable<Request>, call: IncomingCall): AsyncGenerator<Request> {
  yield* requests;
  call.signal.throwIfAborted();
}
