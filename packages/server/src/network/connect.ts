import { isLoopback, type node, Peer, parseAddress } from '@colonnade/protocol';
import { ChannelCredentials } from '@grpc/grpc-js';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { nodeAuthorization } from '../security/logins.ts';
import { NODE_PROTOCOL, PROTOCOL_HEADER } from './node-protocol.ts';

/** Only the cluster's own nodes have certificates from its CA, so the name in one does not matter. */
export function trusting(caCertificate: string): ChannelCredentials {
  return ChannelCredentials.createSsl(Buffer.from(caCertificate), null, null, { checkServerIdentity: () => undefined });
}

/** Each connection and each call takes the keys of its moment. */
export function nodeConnector(
  keys: Pick<NodeDirectory, 'trusted' | 'secret'>,
  headers: Readonly<Record<string, string>> = {},
): (target: node.NodeAddress) => Peer {
  return ({ name, address }) => {
    const isLocal = isLoopback(parseAddress(address).host);
    const credentials = (): ChannelCredentials =>
      isLocal ? ChannelCredentials.createInsecure() : trusting(keys.trusted);
    const peer = new Peer(`node "${name}" at ${address}`, address, credentials, {
      ...headers,
      get authorization(): string {
        return nodeAuthorization(keys.secret, name);
      },
      [PROTOCOL_HEADER]: String(NODE_PROTOCOL),
    });
    peer.keys = () => keys.secret.nodeCredential(name) + keys.trusted;
    return peer;
  };
}
