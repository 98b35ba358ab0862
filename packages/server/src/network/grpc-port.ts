import { X509Certificate } from 'node:crypto';
import type { Socket } from 'node:net';
import { type IncomingCall, SERVER_OPTIONS } from '@colonnade/protocol';
import {
  type ConnectionInjector,
  Server,
  ServerCredentials,
  ServerInterceptingCall,
  type ServerInterceptor,
} from '@grpc/grpc-js';
import { type Connections, peerOf } from './connections.ts';
import type { Protocols } from './listener.ts';

type Identify = (call: Pick<IncomingCall, 'metadata'>) => 'node' | 'user' | undefined;

/** A credential counts as soon as the headers come, since the call's message may be larger than a stranger may send. */
function admitting(connections: Connections, identify: Identify): ServerInterceptor {
  return (_, call) =>
    new ServerInterceptingCall(call, {
      start: (listen) =>
        listen({
          onReceiveMetadata(metadata, next) {
            const peer = call.getPeer();
            const caller = connections.isStranger(peer) && identify({ metadata });
            if (caller === 'node') connections.admitNode(peer);
            if (caller === 'user') connections.admitUser(peer);
            next(metadata);
          },
        }),
    });
}

/** A gRPC server that is handed its connections. */
export class GrpcPort implements Protocols {
  readonly server: Server;
  readonly connections: Connections;
  readonly #certificate: Buffer;
  readonly #tls: ConnectionInjector;
  readonly #plain: ConnectionInjector;
  /** gRPC tells a handler who is calling, but not whether by TLS. */
  readonly #tlsPeers = new Set<string>();

  constructor({ cert, key }: { cert: string; key: string }, connections: Connections, identify: Identify) {
    this.connections = connections;
    this.server = new Server({ ...SERVER_OPTIONS, interceptors: [admitting(connections, identify)] });
    const pair = { cert_chain: Buffer.from(cert), private_key: Buffer.from(key) };
    this.#certificate = new X509Certificate(cert).raw;
    this.#tls = this.server.createConnectionInjector(ServerCredentials.createSsl(null, [pair]));
    this.#plain = this.server.createConnectionInjector(ServerCredentials.createInsecure());
  }

  tls(socket: Socket): void {
    const peer = peerOf(socket);
    this.#tlsPeers.add(peer);
    socket.once('close', () => this.#tlsPeers.delete(peer));
    this.#tls.injectConnection(socket);
  }

  plain(socket: Socket): void {
    this.#plain.injectConnection(socket);
  }

  /** As DER, if the call came by TLS. */
  certificateSeenBy(call: IncomingCall): Buffer | undefined {
    return this.#tlsPeers.has(call.peer()) ? this.#certificate : undefined;
  }
}
