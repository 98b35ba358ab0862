import type { ColonnadeError } from '@colonnade/protocol';
import type { Keeper } from './keeper.ts';

type Stop = () => unknown;

/** Whether this node is the keeper just now, and the work that goes with that. The back end decides. */
export class Keepership {
  /** Why it is not the keeper, if the back end knows of something amiss. */
  obstacle: ColonnadeError | undefined;
  readonly #work = new Map<(keeper: Keeper) => Stop, Stop | undefined>();
  readonly #stopping = new Set<Promise<unknown>>();
  #current: Keeper | undefined;

  get current(): Keeper | undefined {
    return this.#current;
  }

  begin(keeper: Keeper): void {
    this.end();
    this.#current = keeper;
    for (const start of this.#work.keys()) this.#work.set(start, start(keeper));
  }

  end(): void {
    this.#current = undefined;
    for (const start of this.#work.keys()) this.#stop(start);
  }

  /** Starts work each time that this node becomes the keeper, and stops it each time that it ceases to be. */
  whileKeeper(start: (keeper: Keeper) => Stop): () => Promise<void> {
    this.#work.set(start, this.#current && start(this.#current));
    return async () => {
      this.#stop(start);
      this.#work.delete(start);
      await Promise.all(this.#stopping);
    };
  }

  #stop(start: (keeper: Keeper) => Stop): void {
    const stopped = Promise.resolve(this.#work.get(start)?.()).finally(() => this.#stopping.delete(stopped));
    this.#stopping.add(stopped);
    this.#work.set(start, undefined);
  }
}
