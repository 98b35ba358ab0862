import { abortable, ColonnadeError } from '@colonnade/protocol';
import { type Capacity, type Claim, contenders, nextToAdmit, PATIENCE_MS, thoseThatYield } from './admission-order.ts';

/** For each role. */
const MAX_QUEUED = 1000;

/** A query's place among those that run. */
export interface Grant {
  /** Aborts once it should give way to others. */
  readonly yielding: AbortSignal;
  release(): void;
}

interface Place extends Claim {
  passed: number;
  admittedAt: number;
  onAdmitted?: () => void;
  yielding?: AbortController;
}

/** Admits queries in the order of `nextToAdmit`. */
export class FairQueue {
  readonly #what: string;
  readonly #capacity: Capacity;
  readonly #timeoutMs: number;
  readonly #running: Place[] = [];
  readonly #waiting: Place[] = [];
  #watch: NodeJS.Timeout | undefined;

  /** `what` is what is waited for. */
  constructor(what: string, capacity: Capacity, timeoutMs: number) {
    this.#what = what;
    this.#capacity = capacity;
    this.#timeoutMs = timeoutMs;
  }

  get free(): number {
    return this.#running.reduce((rest, { bytes }) => rest - bytes, this.#capacity.bytes);
  }

  get waiting(): number {
    return this.#waiting.length;
  }

  /** Throws 53300 if it would have to wait. */
  take(claim: Claim): Grant {
    const place = this.#join(claim);
    if (!this.#waiting.includes(place)) return this.#grant(place);
    this.#leave(place);
    throw new ColonnadeError('53300', `too many queries are waiting for ${this.#what}`);
  }

  async wait(claim: Claim, signal: AbortSignal): Promise<Grant> {
    if (this.#waiting.filter(({ role }) => role === claim.role).length >= MAX_QUEUED) return this.take(claim);
    const place = this.#join(claim);
    if (!this.#waiting.includes(place)) return this.#grant(place);
    let timer: NodeJS.Timeout | undefined;
    const admitted = new Promise<void>((resolve, reject) => {
      place.onAdmitted = resolve;
      timer = setTimeout(() => reject(this.#timedOut()), this.#timeoutMs);
    });
    try {
      await abortable(admitted, signal);
      return this.#grant(place);
    } catch (error) {
      this.#leave(place);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  #join(claim: Claim): Place {
    const place = { ...claim, passed: 0, admittedAt: 0 };
    this.#waiting.push(place);
    this.#admit();
    return place;
  }

  #leave(place: Place): void {
    for (const list of [this.#running, this.#waiting]) if (list.includes(place)) list.splice(list.indexOf(place), 1);
    this.#admit();
  }

  #grant(place: Place): Grant {
    return {
      get yielding() {
        place.yielding ??= new AbortController();
        return place.yielding.signal;
      },
      release: () => this.#leave(place),
    };
  }

  #admit(): void {
    const [running, waiting, capacity] = [this.#running, this.#waiting, this.#capacity];
    while (waiting.length > 0) {
      const next = nextToAdmit(running, waiting, capacity);
      if (!next) break;
      const at = waiting.indexOf(next);
      for (const earlier of contenders(running, waiting.slice(0, at), capacity)) earlier.passed++;
      running.push(...waiting.splice(at, 1));
      next.admittedAt = performance.now();
      next.onAdmitted?.();
      if (capacity.spills) this.makeWay();
    }
  }

  /**
   * `guest` runs under another queue. It looks again for as long as several run, since a query comes to yield by running
   * for long.
   */
  makeWay(guest?: Claim): void {
    const guests = guest ? [{ ...guest, place: undefined, ms: 0 }] : [];
    if (this.#running.length + guests.length < 2) return;
    const now = performance.now();
    const aged = this.#running.map((place) => ({ ...place, place, ms: now - place.admittedAt }));
    for (const { place } of thoseThatYield([...aged, ...guests], this.#waiting)) {
      if (!place) continue;
      place.yielding ??= new AbortController();
      place.yielding.abort();
    }
    this.#watch ??= setTimeout(() => {
      this.#watch = undefined;
      this.makeWay();
    }, PATIENCE_MS / 2).unref();
  }

  #timedOut(): ColonnadeError {
    return new ColonnadeError('53000', `the query waited ${this.#timeoutMs / 1000} s for ${this.#what}`, {
      hint: 'See what is running in sys.queries. The settings memory, max_running_queries and queue_timeout decide how long one waits.',
    });
  }
}
