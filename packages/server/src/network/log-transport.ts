import { setMaxListeners } from 'node:events';
import type { Transport } from '@colonnade/log';
import { ColonnadeError, node, type Peer } from '@colonnade/protocol';

const { LeaderService: leader, FollowerService: follower } = node;

type Connect = (target: node.NodeAddress) => Peer;

/** The log has connections of its own, so that no commit or lease waits behind rows. */
export function logTransport(connect: Connect): { transport: Transport; peerOf: Connect; close(): void } {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const peers = new Map<string, Peer>();
  const peerOf: Connect = (target) => {
    const key = `${target.name}@${target.address}`;
    const peer = peers.get(key) ?? connect(target);
    peers.set(key, peer);
    return peer;
  };
  const transport: Transport = (target) => {
    const peer = peerOf(target);
    return {
      locate: (caller, signal) => peer.unary(leader.locate, caller, { signal }),
      follow: (positions, signal) => peer.duplex(leader.follow, positions, { signal }),
      commit: (proposals, signal) => peer.request(leader.commit, proposals, { signal }),
      describe: (signal) => peer.unary(leader.describe, {}, { signal }),
      append: (request) => peer.request(follower.append, request, { signal: closing.signal }),
      inspect: () => peer.unary(follower.inspect, {}),
      fence: (request) => peer.unary(follower.fence, request),
      fetch: (position) => peer.unary(follower.fetch, position),
    };
  };
  return {
    transport,
    peerOf,
    close(): void {
      closing.abort(new ColonnadeError('08006', 'this node is stopping'));
      for (const peer of peers.values()) peer.close();
    },
  };
}
