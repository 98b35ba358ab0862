import type { Caller } from '@colonnade/coordinator';
import { handles } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';

const MAX_BYTES = 128 * 2 ** 20;
const LIFETIME_MS = 5 * 60_000;
/** What an entry takes besides its message. */
const OVERHEAD_BYTES = 1024;

/**
 * Binding gives a new handle, which some clients, such as Arrow's in C++, do not read. For them it is kept here for one
 * execution, so that a binding that went astray gives an error, and never the rows for earlier values.
 */
export class BoundParameters {
  readonly #bound = new LRUCache<string, Uint8Array>({
    maxSize: MAX_BYTES,
    sizeCalculation: (bytes, key) => OVERHEAD_BYTES + key.length + bytes.length,
    ttl: LIFETIME_MS,
  });

  keep(caller: Caller, { id, parameters }: handles.StatementHandle): void {
    this.#bound.set(keyOf(caller, id), handles.StatementHandle.encode({ id, sql: '', parameters }).finish());
  }

  /** The handle with its parameters. */
  complete(caller: Caller, handle: handles.StatementHandle): handles.StatementHandle {
    const kept = handle.parameters.length === 0 && this.#bound.get(keyOf(caller, handle.id));
    return kept ? { ...handle, parameters: handles.StatementHandle.decode(kept).parameters } : handle;
  }

  forget(caller: Caller, { id }: handles.StatementHandle): void {
    this.#bound.delete(keyOf(caller, id));
  }
}

function keyOf({ login }: Caller, id: string): string {
  return `${login.role}:${id}`;
}
