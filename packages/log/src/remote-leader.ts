import { setMaxListeners } from 'node:events';
import { PassThrough } from 'node:stream';
import type { ClusterState, Proposal } from '@colonnade/catalog';
import { ColonnadeError, type node } from '@colonnade/protocol';
import { coalesceTurn } from './coalesce.ts';
import type { LogCache } from './log-cache.ts';
import type { LogService } from './log-service.ts';
import { SharedCommits } from './shared-commits.ts';

/** The leader of one epoch, on another node. */
export class RemoteLeader {
  readonly node: node.NodeAddress;
  readonly epoch: number;
  readonly head = coalesceTurn(() => this.#timed(this.#follow()));
  readonly #service: LogService;
  readonly #cache: LogCache;
  readonly #closing = new AbortController();
  readonly #commits = new SharedCommits((proposals) =>
    this.#timed(this.#service.commit(proposals, this.#closing.signal)),
  );
  /** When each call that has not been answered began, oldest first. */
  readonly #calls = new Set<{ readonly since: number }>();
  /** One lasting call serves every statement, since a message costs far less than a call. */
  #following: { readonly positions: PassThrough; readonly pages: AsyncGenerator<node.LogPage> } | undefined;

  constructor(node: node.NodeAddress, epoch: number, service: LogService, cache: LogCache) {
    this.node = node;
    this.epoch = epoch;
    this.#service = service;
    this.#cache = cache;
    setMaxListeners(0, this.#closing.signal);
  }

  /** For how long it has left a call unanswered. */
  get silentMs(): number {
    const [oldest] = this.#calls;
    return oldest ? performance.now() - oldest.since : 0;
  }

  commit(proposal: Proposal): Promise<number> {
    return this.#commits.commit(proposal);
  }

  status(): Promise<node.LogStatus> {
    return this.#timed(this.#service.describe(this.#closing.signal));
  }

  /** Calls in progress fail as they would if the connection broke. */
  close(): void {
    this.#closing.abort(new ColonnadeError('08006', `node "${this.node.name}" no longer keeps the commit log`));
    this.#stopFollowing();
  }

  async #follow(): Promise<ClusterState> {
    for (;;) {
      if (!this.#following) {
        const positions = new PassThrough({ objectMode: true });
        this.#following = { positions, pages: this.#service.follow(positions, this.#closing.signal) };
      }
      const { positions, pages } = this.#following;
      positions.write(this.#cache.position);
      const page = await this.#next(pages).catch((error: unknown) => {
        this.#stopFollowing();
        throw error;
      });
      // A successor may have moved the cache on.
      this.#closing.signal.throwIfAborted();
      this.#cache.add(page);
      if (this.#cache.state.version === page.head) return this.#cache.state;
    }
  }

  async #next(pages: AsyncGenerator<node.LogPage>): Promise<node.LogPage> {
    const { done, value } = await pages.next();
    if (done) throw new ColonnadeError('08006', `node "${this.node.name}" closed its commit log`);
    return value;
  }

  #stopFollowing(): void {
    this.#following?.positions.end();
    this.#following = undefined;
  }

  #timed<T>(work: Promise<T>): Promise<T> {
    const call = { since: performance.now() };
    this.#calls.add(call);
    return work.finally(() => this.#calls.delete(call));
  }
}
