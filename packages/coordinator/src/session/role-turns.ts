import { FairQueue } from '@colonnade/executor';
import type { node } from '@colonnade/protocol';
import type { RunningQuery } from './running-queries.ts';

/** Keeps each role to its `max_running_queries` on this coordinator. Every data node does so too, for all coordinators. */
export class RoleTurns {
  readonly #queue: FairQueue;

  constructor(timeoutMs: number) {
    this.#queue = new FairQueue('a turn under max_running_queries', { bytes: Infinity, spills: false }, timeoutMs);
  }

  /** Gives the function that ends the turn. A process has one turn, which its cursors share. */
  async take(share: node.Share, process: number, { usage, signal }: RunningQuery): Promise<() => void> {
    usage.queued = true;
    const { release } = await this.#queue.wait({ ...share, statement: String(process), bytes: 0 }, signal);
    usage.queued = false;
    signal.addEventListener('abort', release);
    return release;
  }
}
