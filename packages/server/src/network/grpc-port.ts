import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TLSSocket } from 'node:tls';
import { type IncomingCall, SERVER_OPTIONS } from '@colonnade/protocol';
import {
  type ConnectionInjector,
  Server,
  ServerCredentials,
  ServerInterceptingCall,
  type ServerInterceptor,
} from '@grpc/grpc-js';
import type { Drain } from '../daemon/drain.ts';
import type { ClusterSecret } from '../security/cluster-secret.ts';
import type { NodeCertificates } from '../security/node-certificates.ts';
import { type Connections, peerOf } from './connections.ts';
import { LastingCalls } from './lasting-calls.ts';
import type { Protocols } from './listener.ts';
import { countingCalls } from './open-calls.ts';
import { wideningWindows } from './windows.ts';

const LEAVE_MS = 100;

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

interface GrpcOptions {
  readonly certificates: NodeCertificates;
  readonly connections: Connections;
  readonly drain: Drain;
  readonly identify: Identify;
  readonly secret: Pick<ClusterSecret, 'onRetired'>;
}

/** A gRPC server that is handed its connections. */
export class GrpcPort implements Protocols {
  readonly server: Server;
  readonly connections: Connections;
  readonly tls: (socket: Socket) => void;
  readonly #injector: ConnectionInjector;
  /** gRPC tells a handler who is calling, but not which certificate that caller was shown, if any. */
  readonly #tlsPeers = new Map<string, TLSSocket>();

  constructor({ certificates, connections, drain, identify, secret }: GrpcOptions) {
    this.connections = connections;
    const lasting = new LastingCalls();
    secret.onRetired(() => lasting.endUnless(identify));
    const interceptors = [
      wideningWindows(connections),
      admitting(connections, identify),
      countingCalls(drain),
      lasting.interceptor,
    ];
    this.server = new Server({ ...SERVER_OPTIONS, interceptors });
    this.#injector = this.server.createConnectionInjector(ServerCredentials.createInsecure());
    this.tls = certificates.acceptor('h2', (secure) => {
      const peer = peerOf(secure);
      this.#tlsPeers.set(peer, secure);
      secure.once('close', () => this.#tlsPeers.delete(peer));
      this.#injector.injectConnection(secure);
    });
  }

  plain(socket: Socket): void {
    this.#injector.injectConnection(socket);
  }

  /** Tells every caller that its connection is about to close, so that it takes in the replies that it has been sent. */
  async takeLeave(): Promise<void> {
    this.#injector.drain(LEAVE_MS);
    await sleep(LEAVE_MS);
  }

  /** As DER, if the call came by TLS. */
  certificateSeenBy(call: IncomingCall): Buffer | undefined {
    return this.#tlsPeers.get(call.peer())?.getX509Certificate()?.raw;
  }
}
