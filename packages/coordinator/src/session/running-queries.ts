import { randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { type Catalog, coordinators } from '@colonnade/catalog';
import type { Peers } from '@colonnade/executor';
import { cancelled, node, PeerUnreachable, toColonnadeError } from '@colonnade/protocol';
import { Usage } from './recording/usage.ts';

const MAX_LISTED_SQL = 4096;

export interface RunningQuery {
  readonly id: string;
  readonly startedAt: number;
  /** Aborts when the caller leaves, the time is up, or someone cancels it by its id. */
  readonly signal: AbortSignal;
  /** `performance.now()` at its start. */
  readonly clock: number;
  readonly usage: Usage;
  /** The role that it has run as, if not its user. */
  actor?: string | undefined;
  /** Filled in as it becomes known. */
  readonly ending: { user?: string; rows?: number; sqlstate?: string };
  abort(reason: unknown): void;
  end(): void;
}

export interface EndedQuery {
  readonly query: string;
  readonly user?: string;
  readonly database: string;
  readonly ms: number;
  readonly rows?: number;
  readonly sqlstate: string | undefined;
  readonly sql: string;
  readonly isMdx: boolean;
}

interface Start {
  readonly user: number;
  readonly database: string;
  readonly sql: string;
  readonly isMdx: boolean;
  /** Starts its clock, and gives the function that stops it. */
  readonly timeout: ((abort: (reason: unknown) => void) => () => void) | undefined;
  readonly signal: AbortSignal;
}

/** The statements that this coordinator is running, and a view of the others'. */
export class RunningQueries {
  readonly #peers: Peers;
  readonly #onEnd: (query: EndedQuery) => void;
  /** So that an id from before a restart cancels nothing. */
  readonly #prefix: string;
  readonly #running = new Map<string, { start: Start; query: RunningQuery; controller: AbortController }>();
  #count = 0;

  constructor(peers: Peers, onEnd: (query: EndedQuery) => void) {
    this.#peers = peers;
    this.#onEnd = onEnd;
    this.#prefix = `${peers.self}-${randomBytes(3).toString('hex')}`;
  }

  start(start: Start): RunningQuery {
    start.signal.throwIfAborted();
    const id = `${this.#prefix}-${++this.#count}`;
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const leave = (): void => controller.abort(start.signal.reason);
    const abort = (reason: unknown): void => controller.abort(reason);
    const stopClock = start.timeout?.(abort);
    const end = (): void => {
      stopClock?.();
      start.signal.removeEventListener('abort', leave);
      if (!this.#running.delete(id)) return;
      const sqlstate = controller.signal.aborted ? toColonnadeError(controller.signal.reason).code : undefined;
      const { database, sql, isMdx } = start;
      this.#onEnd({ query: id, database, ms: Date.now() - query.startedAt, sqlstate, ...query.ending, sql, isMdx });
    };
    start.signal.addEventListener('abort', leave);
    controller.signal.addEventListener('abort', end);
    const { signal } = controller;
    const query = {
      id,
      startedAt: Date.now(),
      clock: performance.now(),
      signal,
      usage: new Usage(),
      ending: {},
      abort,
      end,
    };
    this.#running.set(id, { start, query, controller });
    return query;
  }

  get size(): number {
    return this.#running.size;
  }

  listHere(): node.RunningQuery[] {
    return [...this.#running].map(([id, { start, query }]) => ({
      id,
      user: start.user,
      database: start.database,
      state: query.usage.queued ? 'queued' : 'running',
      started: query.startedAt,
      sql: start.sql.slice(0, MAX_LISTED_SQL).toWellFormed(),
    }));
  }

  cancelHere(id: string): void {
    this.#running.get(id)?.controller.abort(cancelled());
  }

  /** A coordinator that does not answer may still be running some, so it is named in `notices`. */
  async list(
    catalog: Catalog,
    signal: AbortSignal,
    notices: string[],
  ): Promise<(node.RunningQuery & { coordinator: node.NodeAddress })[]> {
    const lists = coordinators(catalog).map(async (coordinator) => {
      const queries = coordinator.name === this.#peers.self ? this.listHere() : await this.#listAt(coordinator, signal);
      if (!queries) notices.push(`node "${coordinator.name}" did not answer, so its queries are left out`);
      return (queries ?? []).map((query) => ({ ...query, coordinator }));
    });
    return (await Promise.all(lists)).flat();
  }

  async cancel(coordinator: node.NodeAddress, query: string, signal: AbortSignal): Promise<void> {
    if (coordinator.name === this.#peers.self) this.cancelHere(query);
    else await this.#peers.get(coordinator).unary(node.CoordinatorService.cancelQuery, { query }, { signal });
  }

  async #listAt(coordinator: node.NodeAddress, signal: AbortSignal): Promise<node.RunningQuery[] | undefined> {
    try {
      return (await this.#peers.get(coordinator).unary(node.CoordinatorService.listQueries, {}, { signal })).queries;
    } catch (error) {
      if (error instanceof PeerUnreachable) return undefined;
      throw error;
    }
  }
}
