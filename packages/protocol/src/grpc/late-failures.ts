import { InterceptingCall, type Interceptor, status } from '@grpc/grpc-js';

/**
 * Tells of a call's failure in a turn of its own. gRPC would tell of it while Node's HTTP/2 is still closing the
 * stream. If that stream has data to send, and another call on the connection is cancelled just then, Node makes
 * empty frames until memory runs out.
 */
export const lateFailures: Interceptor = (options, nextCall) =>
  new InterceptingCall(nextCall(options), {
    start: (metadata, _, next) =>
      next(metadata, {
        onReceiveStatus: (outcome, tell) => (outcome.code === status.OK ? tell(outcome) : setImmediate(tell, outcome)),
      }),
  });
