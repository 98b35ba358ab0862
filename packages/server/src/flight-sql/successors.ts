import { LRUCache } from 'lru-cache';

const MAX_KEPT = 100_000;

/**
 * A prepared statement's handle names the transaction that it was made in. A client such as ADBC's ends that, begins
 * another, and runs the statement again. This tells which transaction is meant then.
 */
export class Successors {
  /** By client. One that timed out stays until its client ends it, so that no other is taken for it. */
  readonly #begun = new LRUCache<string, Set<string>>({ max: MAX_KEPT });

  begin(client: string, id: Uint8Array): void {
    this.#begun.set(client, (this.#begun.get(client) ?? new Set<string>()).add(textOf(id)));
  }

  end(client: string, id: Uint8Array): void {
    this.#begun.get(client)?.delete(textOf(id));
  }

  /** For the id of a transaction that is over. Unless the client has exactly one other, it is given back, and will fail. */
  of(client: string, id: Uint8Array): Uint8Array {
    const [only, another] = this.#begun.get(client) ?? [];
    return only !== undefined && another === undefined ? Buffer.from(only) : id;
  }
}

const textOf = (id: Uint8Array): string => Buffer.from(id).toString();
