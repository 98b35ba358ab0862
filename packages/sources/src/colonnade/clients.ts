import { type ConnectOptions, connect, type Database } from '@colonnade/client';
import { PING_TIMEOUT_MS } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';

export const MAX_CLIENTS = 100;

interface Kept {
  readonly database: Promise<Database>;
  /** The statements that use it, and the cache. The last to leave closes it. */
  users: number;
}

export interface Lease {
  readonly database: Promise<Database>;
  release(): void;
}

/** Connections to other Colonnade clusters, kept from one statement to the next. */
export class ColonnadeClients {
  readonly #connect: typeof connect;
  readonly #kept = new LRUCache<string, Kept>({ max: MAX_CLIENTS, dispose: leave });

  constructor(open = connect) {
    this.#connect = open;
  }

  lease(options: ConnectOptions): Lease {
    const key = JSON.stringify(options);
    const kept = this.#kept.get(key) ?? this.#add(key, options);
    let held = true;
    kept.users++;
    const release = (): void => {
      if (held) leave(kept);
      held = false;
    };
    return { database: kept.database, release };
  }

  close(): void {
    this.#kept.clear();
  }

  #add(key: string, options: ConnectOptions): Kept {
    const kept = { database: this.#connect({ ...options, timeoutMs: PING_TIMEOUT_MS }), users: 1 };
    kept.database.catch(() => this.#kept.peek(key) === kept && this.#kept.delete(key));
    this.#kept.set(key, kept);
    return kept;
  }
}

function leave(kept: Kept): void {
  if (--kept.users === 0) kept.database.then((database) => database.close()).catch(() => {});
}
