import type { Transport } from '@colonnade/log';
import { node, type Peer } from '@colonnade/protocol';

const { LeaderService: leader, FollowerService: follower } = node;

type Connect = (target: node.NodeAddress) => Peer;

/** The log has connections of its own, so that no commit or lease waits behind rows. */
export function logTransport(connect: Connect): { transport: Transport; peerOf: Connect; close(): void } {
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
      commit: (proposals, signal) => peer.unary(leader.commit, proposals, { signal }),
      describe: (signal) => peer.unary(leader.describe, {}, { signal }),
      append: (request) => peer.unary(follower.append, request),
      inspect: () => peer.unary(follower.inspect, {}),
      fence: (request) => peer.unary(follower.fence, request),
      fetch: (position) => peer.unary(follower.fetch, position),
    };
  };
  return {
    transport,
    peerOf,
    close(): void {
      for (const peer of peers.values()) peer.close();
    },
  };
}
