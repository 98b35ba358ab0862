import type { Entry } from './entry.ts';

/** The claims on one resource. */
export class Queue {
  /** Oldest first. */
  readonly waiting = new Set<Entry>();
  /** Those that are granted, and whose rows others may update. */
  readonly following = new Set<Entry>();
  /** By their owners, so that a long transaction does not look through its own. */
  readonly #granted = new Map<string, Set<Entry>>();

  get isEmpty(): boolean {
    return this.#granted.size + this.waiting.size === 0;
  }

  holds(entry: Entry): boolean {
    return this.#granted.get(entry.owner)?.has(entry) ?? false;
  }

  *granted(except?: string): Generator<Entry> {
    for (const [owner, entries] of this.#granted) if (owner !== except) yield* entries;
  }

  holdersAgainst(entry: Entry): Entry[] {
    return [...this.granted(entry.owner)].filter((other) => entry.clashesWith(other));
  }

  grant(entry: Entry): void {
    this.waiting.delete(entry);
    this.#granted.set(entry.owner, (this.#granted.get(entry.owner) ?? new Set<Entry>()).add(entry));
    if (entry.allowsUpdates) this.following.add(entry);
  }

  delete(entry: Entry): boolean {
    const own = this.#granted.get(entry.owner);
    if (!own?.delete(entry)) return this.waiting.delete(entry);
    if (own.size === 0) this.#granted.delete(entry.owner);
    this.following.delete(entry);
    return true;
  }
}
