import type { Kernel } from '@colonnade/kernel';
import { formatAddress } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';
import type { Login } from '../login.ts';
import type { ServerSource, Visit } from '../source.ts';
import type { ColonnadeClients } from './clients.ts';
import { Conversation } from './conversation.ts';
import { ColonnadeSource, type KnownTables } from './source.ts';

const MAX_LOGINS = 1000;
const MAX_TABLES = 1000;

/** The `postgres_fdw` servers that have turned out to be Colonnade. */
export class ColonnadeConnector {
  readonly #kernel: Kernel;
  readonly #clients: ColonnadeClients;
  readonly #known = new LRUCache<string, KnownTables>({ max: MAX_LOGINS });

  constructor(kernel: Kernel, clients: ColonnadeClients) {
    this.#kernel = kernel;
    this.#clients = clients;
  }

  serves(login: Login): boolean {
    return this.#known.has(JSON.stringify(login));
  }

  open(visit: Visit): ServerSource {
    const key = JSON.stringify(visit.login);
    const known: KnownTables = this.#known.get(key) ?? new LRUCache({ max: MAX_TABLES });
    this.#known.set(key, known);
    const { database, user, password, sslmode } = visit.login;
    const tls = sslmode === 'require' || sslmode.startsWith('verify');
    const lease = this.#clients.lease({ hosts: [formatAddress(visit.login)], database, user, password, tls });
    const conversation = new Conversation(lease, visit, this.#kernel);
    // Whatever answers there next may be PostgreSQL.
    return new ColonnadeSource(visit, { known, conversation, onLost: () => this.#known.delete(key) });
  }
}
