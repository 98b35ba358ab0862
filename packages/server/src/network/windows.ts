import type { Http2Session, ServerHttp2Stream } from 'node:http2';
import { ServerInterceptingCall, type ServerInterceptor } from '@grpc/grpc-js';
import type { Connections } from './connections.ts';

/** So much may a caller send on a call before it must wait for the server to read. */
const WINDOW_BYTES = 2 * 2 ** 20;
const CONNECTION_WINDOW_BYTES = 8 * 2 ** 20;

/**
 * gRPC's server keeps HTTP/2's window of 64 kB whatever its options say, so rows would come 64 kB to a round trip.
 * This widens it for those who have logged in. It must be the first interceptor, as only that one is given the stream.
 */
export function wideningWindows(connections: Connections): ServerInterceptor {
  const widened = new WeakSet<Http2Session>();
  return ({ requestStream }, call) => {
    const { session } = (call as unknown as { stream: ServerHttp2Stream }).stream;
    const widen = (): void => {
      if (!session || session.destroyed || widened.has(session) || connections.isStranger(call.getPeer())) return;
      widened.add(session);
      session.settings({ initialWindowSize: WINDOW_BYTES });
      session.setLocalWindowSize(CONNECTION_WINDOW_BYTES);
    };
    if (!requestStream) return call as ServerInterceptingCall;
    return new ServerInterceptingCall(call, {
      start: (listen) =>
        listen({
          onReceiveMetadata(metadata, next) {
            next(metadata);
            widen();
          },
        }),
    });
  };
}
