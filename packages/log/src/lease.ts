import { setTimeout as sleep } from 'node:timers/promises';

/** Two machines' clocks may run at rates that differ by this factor. */
const DRIFT = 1.1;

/**
 * The time for which a leader knows that it has no successor, and so may answer from memory. It is kept by two clocks,
 * since the monotonic one stands still while a machine is suspended, and the other can be set back.
 */
export class Lease {
  readonly #lengthMs: number;
  #from = { monotonic: -Infinity, wall: -Infinity };

  constructor(lengthMs: number) {
    this.#lengthMs = lengthMs;
  }

  get held(): boolean {
    const { monotonic, wall } = this.#from;
    return performance.now() - monotonic < this.#lengthMs && Date.now() - wall < this.#lengthMs;
  }

  /** Gives the function to call if the request that is about to go out succeeds. The lease runs from now. */
  ask(): () => void {
    const from = { monotonic: performance.now(), wall: Date.now() };
    return () => {
      if (from.monotonic > this.#from.monotonic) this.#from = from;
    };
  }
}

/** Resolves when any lease that was granted before the call has ended. */
export function waitOutLease(lengthMs: number, signal?: AbortSignal): Promise<void> {
  return sleep(lengthMs * DRIFT, undefined, { signal });
}
