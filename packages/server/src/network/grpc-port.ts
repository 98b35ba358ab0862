import { X509Certificate } from 'node:crypto';
import type { Socket } from 'node:net';
import { type IncomingCall, SERVER_OPTIONS } from '@colonnade/protocol';
import { type ConnectionInjector, Server, ServerCredentials } from '@grpc/grpc-js';
import type { Protocols } from './listener.ts';

/** A gRPC server that is handed its connections. */
export class GrpcPort implements Protocols {
  readonly server: Server = new Server(SERVER_OPTIONS);
  readonly #certificate: Buffer;
  readonly #tls: ConnectionInjector;
  readonly #plain: ConnectionInjector;
  /** gRPC tells a handler who is calling, but not whether by TLS. */
  readonly #tlsPeers = new Set<string>();

  constructor({ cert, key }: { cert: string; key: string }) {
    const pair = { cert_chain: Buffer.from(cert), private_key: Buffer.from(key) };
    this.#certificate = new X509Certificate(cert).raw;
    this.#tls = this.server.createConnectionInjector(ServerCredentials.createSsl(null, [pair]));
    this.#plain = this.server.createConnectionInjector(ServerCredentials.createInsecure());
  }

  tls(socket: Socket): void {
    const peer = `${socket.remoteAddress}:${socket.remotePort}`;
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
