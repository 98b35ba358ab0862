import type { Socket } from 'node:net';
import { ColonnadeError } from '@colonnade/protocol';

/** What a connection may send before it has logged in. */
const MAX_STRANGER_BYTES = 128 * 1024;
const CHECK_EVERY_MS = 100;
/** So that the nodes can all connect at once, however few users may. */
const SPARE_STRANGERS = 100;

export interface ConnectionLimits {
  readonly maxConnections: number;
  /** Zero is none. */
  readonly loginTimeoutMs: number;
  readonly maxStrangerBytes?: number;
  /** Once it has aborted, no more users log in. */
  readonly closed?: AbortSignal;
}

/** As gRPC names a caller. */
export function peerOf({ remoteAddress, remotePort }: Socket): string {
  return `${remoteAddress}:${remotePort}`;
}

/**
 * Limits the connections to a node's port, whatever their protocol. Strangers, who have not logged in, are counted
 * apart, and the oldest makes room for the newest: so they can keep out neither users nor the cluster's own nodes.
 */
export class Connections {
  readonly #limits: ConnectionLimits;
  readonly #strangers = new Map<string, { readonly socket: Socket; readonly since: number }>();
  readonly #users = new Set<Socket>();
  /** The clients' own addresses, for connections through a proxy. */
  readonly #origins = new Map<string, string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(limits: ConnectionLimits) {
    this.#limits = limits;
  }

  get users(): number {
    return this.#users.size;
  }

  get limit(): number {
    return this.#limits.maxConnections;
  }

  add(socket: Socket): void {
    const peer = peerOf(socket);
    const [oldest] = this.#strangers.keys();
    this.#drop(peer);
    if (oldest !== undefined && this.#strangers.size >= this.#limits.maxConnections + SPARE_STRANGERS)
      this.#drop(oldest);
    this.#strangers.set(peer, { socket, since: performance.now() });
    this.#timer ??= setInterval(() => this.#check(), CHECK_EVERY_MS).unref();
    socket.once('close', () => {
      this.#users.delete(socket);
      if (this.#strangers.get(peer)?.socket === socket) this.#strangers.delete(peer);
    });
  }

  proxied(socket: Socket, origin: string): void {
    const peer = peerOf(socket);
    this.#origins.set(peer, origin);
    socket.once('close', () => this.#origins.delete(peer));
  }

  hostOf(peer: string): string {
    return this.#origins.get(peer) ?? peer.slice(0, peer.lastIndexOf(':'));
  }

  isStranger(peer: string): boolean {
    return this.#strangers.has(peer);
  }

  admitNode(peer: string): void {
    this.#strangers.delete(peer);
  }

  /** Gives false if there is no room. */
  admitUser(peer: string): boolean {
    const stranger = this.#strangers.get(peer);
    if (!stranger) return true;
    if (this.#users.size >= this.#limits.maxConnections) return false;
    this.#users.add(stranger.socket);
    return this.#strangers.delete(peer);
  }

  requireRoom(peer: string): void {
    if (this.isStranger(peer)) this.#limits.closed?.throwIfAborted();
    if (this.admitUser(peer)) return;
    throw new ColonnadeError(
      '53300',
      `sorry, too many clients already: this node takes ${this.#limits.maxConnections}`,
      {
        hint: 'Use a pool, or raise the setting max_connections.',
      },
    );
  }

  #check(): void {
    const { loginTimeoutMs, maxStrangerBytes = MAX_STRANGER_BYTES } = this.#limits;
    for (const [peer, { socket, since }] of this.#strangers) {
      const late = loginTimeoutMs > 0 && performance.now() - since > loginTimeoutMs;
      if (late || socket.bytesRead > maxStrangerBytes) this.#drop(peer);
    }
    if (this.#strangers.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #drop(peer: string): void {
    this.#strangers.get(peer)?.socket.destroy();
    this.#strangers.delete(peer);
  }
}
