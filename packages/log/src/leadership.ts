import type { ColonnadeError } from '@colonnade/protocol';
import type { Leader } from './leader.ts';

type Stop = () => unknown;

/** Whether this node is the leader just now, and the work that goes with that. The back end decides. */
export class Leadership {
  /** Why it is not the leader, if the back end knows of something amiss. */
  obstacle: ColonnadeError | undefined;
  readonly #work = new Map<(leader: Leader) => Stop, Stop | undefined>();
  readonly #stopping = new Set<Promise<unknown>>();
  #current: Leader | undefined;

  get current(): Leader | undefined {
    return this.#current;
  }

  begin(leader: Leader): void {
    this.end();
    this.#current = leader;
    for (const start of this.#work.keys()) this.#work.set(start, start(leader));
  }

  end(): void {
    this.#current = undefined;
    for (const start of this.#work.keys()) this.#stop(start);
  }

  /** Starts work each time that this node becomes the leader, and stops it each time that it ceases to be. */
  whileLeader(start: (leader: Leader) => Stop): () => Promise<void> {
    this.#work.set(start, this.#current && start(this.#current));
    return async () => {
      this.#stop(start);
      this.#work.delete(start);
      await Promise.all(this.#stopping);
    };
  }

  #stop(start: (leader: Leader) => Stop): void {
    const stopped = Promise.resolve(this.#work.get(start)?.()).finally(() => this.#stopping.delete(stopped));
    this.#stopping.add(stopped);
    this.#work.set(start, undefined);
  }
}
