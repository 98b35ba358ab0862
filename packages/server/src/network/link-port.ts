// Opens the connections on which the kernel exchanges rows with other nodes, and says who may have one.
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { type LinkEvents, type LinkOptions, Links } from '@colonnade/kernel';
import {
  CONNECT_TIMEOUT_MS,
  type ColonnadeError,
  type IncomingCall,
  isLoopback,
  type node,
  parseAddress,
  toColonnadeError,
} from '@colonnade/protocol';
import { Metadata } from '@grpc/grpc-js';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { nodeAuthorization } from '../security/logins.ts';
import type { NodeCertificates } from '../security/node-certificates.ts';
import { LINK_REQUEST } from './listener.ts';
import { NODE_PROTOCOL, PROTOCOL_HEADER } from './node-protocol.ts';

/** A node sends one of these bytes, and nothing more until it has come back. So the kernel gets all of the handshake. */
const [PLAIN, SECURE] = LINK_REQUEST;
/** Those that have not yet been admitted. The oldest makes room for the newest. */
const MOST_STRANGERS = 1000;
const REVIEW_MS = 2000;
/** After a rotation, a link has so many reviews in which to show the new credential. */
const GRACE_REVIEWS = 5;

export interface LinkGuard {
  readonly keys: Pick<NodeDirectory, 'trusted' | 'secret'>;
  readonly certificates: Pick<NodeCertificates, 'forNodes'>;
  /** Throws unless these are the headers of a call from one of the cluster's nodes. */
  readonly requireNode: (call: Pick<IncomingCall, 'metadata'>) => void;
}

export class LinkPort implements LinkEvents {
  readonly links: Links;
  readonly #guard: LinkGuard;
  readonly #outgoing = new Map<number, { readonly to: node.NodeAddress; hello?: string; trusted?: string }>();
  readonly #strangers = new Set<number>();
  readonly #admitted = new Map<number, { readonly hello: string; refusals: number }>();
  readonly #reviewing = setInterval(() => this.#review(), REVIEW_MS).unref();

  constructor(options: LinkOptions, guard: LinkGuard) {
    this.#guard = guard;
    this.links = new Links(options, this);
  }

  /** Only a connection that is `local` may do without TLS. */
  accept(socket: Socket, request: number, local: boolean): void {
    try {
      if (request === PLAIN && !local) return;
      const descriptor = descriptorOf(socket);
      this.#strangers.add(
        this.links.accept(descriptor, request === PLAIN ? {} : this.#guard.certificates.forNodes.pair),
      );
      writeSync(descriptor, Uint8Array.of(request));
    } catch {
      // The other node finds the connection closed.
    } finally {
      socket.destroy();
    }
    const [oldest] = this.#strangers;
    if (oldest === undefined || this.#strangers.size <= MOST_STRANGERS) return;
    this.#strangers.delete(oldest);
    this.links.drop(oldest, 'it did not log in');
  }

  wanted(link: number, to: node.NodeAddress): void {
    this.#outgoing.set(link, { to });
    this.#dial(link, to).catch((error: unknown) => this.links.drop(link, reasonOf(error)));
  }

  greeted(link: number, hello: string): void {
    const refusal = this.#refusalOf(hello);
    if (!refusal) this.#admitted.set(link, { hello, refusals: 0 });
    if (!this.#strangers.has(link)) return;
    if (!refusal) this.#strangers.delete(link);
    this.links.admit(link, refusal);
  }

  closed(link: number): void {
    for (const known of [this.#outgoing, this.#strangers, this.#admitted]) known.delete(link);
  }

  close(): void {
    clearInterval(this.#reviewing);
    this.links.close();
  }

  async #dial(link: number, { address }: node.NodeAddress): Promise<void> {
    const { host, port } = parseAddress(address);
    const request = isLoopback(host) ? PLAIN : SECURE;
    const socket = connect({ host, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 });
    try {
      socket.on('error', () => {}).write(Uint8Array.of(request));
      await once(socket, 'readable', { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
      if (socket.read()?.[0] !== request) throw new Error('it closed the connection');
      const keys = request === PLAIN ? {} : { trusted: this.#guard.keys.trusted };
      Object.assign(this.#outgoing.get(link) ?? {}, keys);
      this.links.attach(link, descriptorOf(socket), keys);
    } finally {
      socket.destroy();
    }
    this.#greet(link);
  }

  /** It does nothing if the link has been sent the present credential. */
  #greet(link: number): void {
    const outgoing = this.#outgoing.get(link);
    if (!outgoing) return;
    const hello = `${NODE_PROTOCOL}\n${nodeAuthorization(this.#guard.keys.secret, outgoing.to.name)}`;
    if (hello !== outgoing.hello) this.links.greet(link, hello);
    outgoing.hello = hello;
  }

  #refusalOf(hello: string): ColonnadeError | undefined {
    const [, protocol = '', authorization = ''] = /^(\d+)\n([ -~]*)$/.exec(hello) ?? [];
    const metadata = new Metadata();
    metadata.set(PROTOCOL_HEADER, protocol);
    metadata.set('authorization', authorization);
    try {
      this.#guard.requireNode({ metadata });
      return undefined;
    } catch (error) {
      return toColonnadeError(error);
    }
  }

  /** A link outlives the secret that it was opened with, but only if it shows the next. It does not outlive a CA. */
  #review(): void {
    for (const [link, { hello, trusted = '' }] of this.#outgoing) {
      const authorities = trusted.trim().split(/\s*(?=-----BEGIN)/);
      if (!authorities.every((pem) => this.#guard.keys.trusted.includes(pem)))
        this.links.drop(link, 'the CA has been rotated');
      else if (hello) this.#greet(link);
    }
    for (const [link, admitted] of this.#admitted)
      if (this.#refusalOf(admitted.hello) && ++admitted.refusals > GRACE_REVIEWS) this.links.drop(link, 'it is stale');
  }
}

/** Node has no public way to hand a socket to an addon. */
function descriptorOf(socket: Socket): number {
  return (socket as unknown as { _handle: { fd: number } })._handle.fd;
}

function reasonOf(error: unknown): string {
  const { name, message } = error as Error;
  if (name === 'AbortError') return `timed out after ${CONNECT_TIMEOUT_MS / 1000} s`;
  return 'code' in (error as Error) ? 'it is not accepting connections' : message;
}
