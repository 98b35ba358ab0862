import { type Peer, WORKER_SERVICE } from '@colonnade/protocol';
import type { NodeApi } from './node-api.ts';
import { callHold, callReceive, callRun } from './stream-callers.ts';

export function remoteNode(peer: Peer): NodeApi {
  const service = WORKER_SERVICE;
  return {
    hold: (admission, signal) => callHold(peer, admission, signal),
    run: (task, signal) => callRun(peer, task, signal),
    receive: (deliveries, signal) => callReceive(peer, deliveries, signal),
    write: (requests, signal) => peer.duplex(service.write, requests, { signal }),
    readSegment: (segment, signal) => peer.stream(service.readSegment, segment, { signal }),
    copySegment: (source, signal) => peer.unary(service.copySegment, source, { signal }),
    verify: (request, signal) => peer.unary(service.verify, request, { signal }),
  };
}
