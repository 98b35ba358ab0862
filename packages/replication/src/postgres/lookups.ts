import { disconnect } from '@colonnade/sources';
import type pg from 'pg';

/** A second connection, for what a stream does not tell. It is made when it is needed. */
export class Lookups {
  readonly #connect: () => Promise<pg.Client>;
  #client: pg.Client | undefined;

  constructor(connect: () => Promise<pg.Client>) {
    this.#connect = connect;
  }

  async client(): Promise<pg.Client> {
    this.#client ??= await this.#connect();
    return this.#client;
  }

  /** One that stayed open would hold up the server's smart shutdown. */
  close(): void {
    if (this.#client) disconnect(this.#client);
    this.#client = undefined;
  }
}
