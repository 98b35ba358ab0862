import { setTimeout as sleep } from 'node:timers/promises';
import type { Mirror } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { showsIn } from '../postgres/current-rows.ts';
import type { Lookups } from '../postgres/lookups.ts';
import type { Begin } from '../postgres/pgoutput.ts';
import { firstRow } from '../postgres/server.ts';
import { isCurrent } from './compare.ts';
import type { Doubts } from './doubts.ts';
import { readShapes } from './shapes.ts';

/** The catalog is read this often while the log grows, but for no more than a twentieth of the time. */
const BUSY_MS = 1000;
const REST = 20;
const IDLE_MS = 30_000;
/** A commit can be streamed a moment before queries see it. */
const UNSEEN_MS = 20;
const UNSEEN_TRIES = 5;

/** Notices a change of the publisher's definitions, of which PostgreSQL sends nothing. */
export class Watch {
  readonly #lookups: Lookups;
  readonly #publications: readonly string[];
  readonly #mirror: Mirror;
  readonly #doubts: Doubts;
  #shows: (xid: number) => boolean = () => false;
  #readAt = 0;
  #tookMs = 0;
  /** The positions at the last two readings. One may have come just too early for a commit. */
  #positions: bigint[] = [];

  constructor(lookups: Lookups, publications: readonly string[], mirror: Mirror, doubts: Doubts) {
    this.#lookups = lookups;
    this.#publications = publications;
    this.#mirror = mirror;
    this.#doubts = doubts;
  }

  async isCurrent(): Promise<boolean> {
    const client = await this.#lookups.client();
    const start = performance.now();
    const { snapshot } = await firstRow(client, 'SELECT txid_current_snapshot() AS snapshot');
    const shapes = await readShapes(client, this.#publications);
    this.#shows = showsIn(present(snapshot));
    this.#readAt = performance.now();
    this.#tookMs = this.#readAt - start;
    return isCurrent(this.#mirror, shapes);
  }

  /** What was the same before a transaction and after it held for that too. */
  async verify({ xid }: Begin): Promise<void> {
    for (let tries = 0; !this.#shows(xid); tries++) {
      if (tries === UNSEEN_TRIES)
        throw new ColonnadeError('55006', 'a commit that it has sent is not yet visible there');
      if (tries > 0) await sleep(UNSEEN_MS);
      if (!(await this.isCurrent())) throw this.#doubts.raise();
    }
  }

  /** For a change that no write follows. */
  async poll(position: bigint): Promise<void> {
    const pause = Math.max(this.#positions[0] === position ? IDLE_MS : BUSY_MS, Math.min(REST * this.#tookMs, IDLE_MS));
    if (performance.now() - this.#readAt < pause) return;
    this.#positions = [this.#positions[1] ?? -1n, position];
    if (!(await this.isCurrent())) throw this.#doubts.raise();
  }
}
