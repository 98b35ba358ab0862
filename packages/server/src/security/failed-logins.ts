import { ColonnadeError, proofsIn } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';

const WINDOW_MS = 60_000;
const MOST_FOR_USER = 10;
const MOST_FOR_HOST = 100;

/** Slows the guessing of passwords. It counts by the caller's host, so nobody can lock a user out from elsewhere. */
export class FailedLogins {
  readonly #counts = new LRUCache<string, number>({ max: 100_000, ttl: WINDOW_MS, noUpdateTTL: true });

  /** `verify` gives nothing for a wrong password. It is not called once too many have been wrong. */
  attempt<T>(host: string, user: string, clientFinal: string, verify: () => T | undefined): T {
    // No real name is as long.
    const pair = `${host} ${user.slice(0, 100)}`;
    const count = (key: string): number => this.#counts.get(key) ?? 0;
    if (count(pair) >= MOST_FOR_USER || count(host) >= MOST_FOR_HOST) {
      throw new ColonnadeError('28000', `too many logins from ${host} have failed`, { hint: 'Try again in a minute.' });
    }
    const result = verify();
    if (result !== undefined) return result;
    // Each proof is a guess.
    for (const key of [pair, host]) this.#counts.set(key, count(key) + proofsIn(clientFinal).length);
    throw new ColonnadeError('28P01', `password authentication failed for user "${user}"`);
  }
}
