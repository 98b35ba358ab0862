import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { type Address, ColonnadeError, formatAddress, isLoopback } from '@colonnade/protocol';
import { startsWithProxyHeader, takeProxyHeader } from './proxy-header.ts';

const TLS_HANDSHAKE = 0x16;
/** A PostgreSQL client starts with the length of a short message. */
const POSTGRES_LENGTH = 0;
/** What another node sends to open a link: without TLS, and with it. */
export const LINK_REQUEST = [0x01, 0x02] as const;
const KEEPALIVE_MS = 60_000;
/** A machine whose queue of connections is full is silent, and passes for one that is gone. */
const BACKLOG = 16_384;
const FIRST_BYTES_TIMEOUT_MS = 10_000;

export interface Protocols {
  tls(socket: Socket): void;
  /** Only ever given connections from this machine. */
  plain(socket: Socket): void;
  /** It starts TLS itself, and must insist on that for a connection that is not `local`. */
  postgres?(socket: Socket, local: boolean): void;
  /** It too starts TLS itself. `request` is the first byte, and all that has come. */
  link?(socket: Socket, request: number, local: boolean): void;
  /** The addresses of proxies that may say whose connection they are passing on, and who is told of that. */
  readonly proxies?: { readonly trusted: readonly string[]; passedOn(socket: Socket, origin: string): void };
  /** Is shown every connection, before its first byte. */
  opened?(socket: Socket): void;
}

/** Serves a port, telling its protocols apart by their first byte. Gives a function that closes it all. */
export async function listen(address: Address, protocols: Protocols): Promise<() => void> {
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true, keepAlive: true, keepAliveInitialDelay: KEEPALIVE_MS }, (socket) => {
    sockets.add(socket);
    protocols.opened?.(socket);
    const silent = setTimeout(() => socket.destroy(), FIRST_BYTES_TIMEOUT_MS);
    socket.on('error', () => socket.destroy());
    socket.once('close', () => {
      clearTimeout(silent);
      sockets.delete(socket);
    });
    void handOn(socket, protocols).finally(() => clearTimeout(silent));
  });
  await once(server.listen({ ...address, backlog: BACKLOG }), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw cannotListen(address, error);
  });
  return () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
}

async function handOn(socket: Socket, protocols: Protocols): Promise<void> {
  const { proxies } = protocols;
  let first = await firstBytes(socket);
  let local = isLoopback(socket.remoteAddress ?? '');
  // A socket that listens on IPv6 gives an IPv4 address with a prefix.
  if (
    first &&
    proxies?.trusted.includes(socket.remoteAddress?.replace('::ffff:', '') ?? '') &&
    startsWithProxyHeader(first)
  ) {
    const origin = takeProxyHeader(socket, first);
    if (origin === undefined) return void socket.destroy();
    proxies.passedOn(socket, origin);
    local = false;
    first = await firstBytes(socket);
  }
  const request = LINK_REQUEST.find((byte) => first?.length === 1 && first[0] === byte);
  if (request && protocols.link) return protocols.link(socket, request, local);
  if (first) socket.unshift(first);
  if (first?.[0] === TLS_HANDSHAKE) protocols.tls(socket);
  else if (first?.[0] === POSTGRES_LENGTH && protocols.postgres) protocols.postgres(socket, local);
  else if (first && local) protocols.plain(socket);
  else socket.destroy();
}

/** Gives nothing if the connection ends first. */
function firstBytes(socket: Socket): Promise<Buffer | null> {
  return new Promise((resolve) => {
    const arrived = (): void => resolve(socket.off('close', arrived).read());
    socket.once('readable', arrived).once('close', arrived);
  });
}

function cannotListen(address: Address, cause: NodeJS.ErrnoException): ColonnadeError {
  const where = formatAddress(address);
  if (cause.code === 'EADDRINUSE') {
    return new ColonnadeError('55006', `cannot listen on ${where}: port ${address.port} is already in use`, {
      detail:
        'If nothing listens there, an outgoing connection has the port for now: try again. ' +
        'The sysctl net.ipv4.ip_local_reserved_ports prevents that.',
      hint: 'A node takes its port and the next one. Choose another with: colonnade set port=N DIR',
    });
  }
  const reason = cause.code === 'EADDRNOTAVAIL' ? 'this machine has no such address' : cause.message;
  return new ColonnadeError('58000', `cannot listen on ${where}: ${reason}`, {
    hint: 'See the settings listenaddr and port.',
  });
}
