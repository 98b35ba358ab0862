import type { Links } from '@colonnade/kernel';
import { type node, type Peer, present, WORKER_SERVICE } from '@colonnade/protocol';
import type { NodeApi } from './node-api.ts';
import { callQuery } from './query-calls.ts';
import { remoteWrite } from './remote-write.ts';

export function remoteNode(to: node.NodeAddress, peer: Peer, links: Links | undefined): NodeApi {
  const service = WORKER_SERVICE;
  return {
    run: (order, signal) => callQuery(peer, order, signal),
    write: (target, batches, signal) => remoteWrite({ to, peer, links: present(links) }, target, batches, signal),
    readSegment: (segment, signal) => peer.stream(service.readSegment, segment, { signal }),
    copySegment: (source, signal) => peer.unary(service.copySegment, source, { signal }),
    verify: (request, signal) => peer.unary(service.verify, request, { signal }),
  };
}
