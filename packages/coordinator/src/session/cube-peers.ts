import { EventEmitter, once } from 'node:events';
import type { CubeCluster, CubeDescription, CubeHost } from '@colonnade/catalog';
import { CubePeer } from '@colonnade/client';
import { LRUCache } from 'lru-cache';

/** Another node of the cluster may make a change, and then nothing says so here. */
const RECHECK_MS = 500;

/** What a node keeps, from one statement to the next, of the other servers in its cube clusters. */
export class CubePeers {
  /** The id of this node's own cluster. */
  readonly cluster: string;
  readonly unseal: (sealed: string) => string;
  /** By the id of the member of a cube cluster. */
  readonly described = new LRUCache<number, CubeDescription & { readonly version: string | undefined }>({ max: 1000 });
  readonly #peers = new LRUCache<string, CubePeer>({ max: 1000, dispose: (peer) => peer.close() });
  readonly #events = new EventEmitter().setMaxListeners(0);

  constructor(cluster: string, unseal: (sealed: string) => string) {
    this.cluster = cluster;
    this.unseal = unseal;
  }

  get({ name, sealedToken }: CubeCluster, host: CubeHost): CubePeer {
    const key = JSON.stringify([sealedToken, host]);
    let peer = this.#peers.get(key);
    if (!peer) {
      peer = new CubePeer({ ...host, cluster: name, token: this.unseal(sealedToken), caller: this.cluster });
      this.#peers.set(key, peer);
    }
    return peer;
  }

  /** Resolves when a cube may have joined or left. */
  async nextChange(): Promise<void> {
    await once(this.#events, 'change', { signal: AbortSignal.timeout(RECHECK_MS) }).catch(() => {});
  }

  changed(): void {
    this.#events.emit('change');
  }

  close(): void {
    this.#peers.clear();
  }
}
