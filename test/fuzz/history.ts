import type { Session } from '@colonnade/client';
import { vi } from 'vitest';
import { difference, type Result, runOnColonnade, runOnPostgres } from '../corpus/results.ts';
import type { Write } from './generate/writes.ts';
import type { Servers } from './world.ts';

/** `compaction` waits for one. */
export type Event = Write | 'restart' | 'compaction';

/** A statement that breaks two rules may be told of either. */
const DATA_ERROR = /^2[123]/;
let histories = 0;

/** One sequence of events, played on both systems in a schema of its own. It keeps the first difference. */
export class History {
  readonly events: Event[] = [];
  difference: string | undefined;
  readonly #servers: Servers;
  readonly #schema = `history_${++histories}`;
  #session: Session;

  static async start(servers: Servers): Promise<History> {
    const history = new History(servers);
    await servers.postgres.query(`CREATE SCHEMA ${history.#schema}; SET search_path = ${history.#schema}`);
    history.#session = await servers.clusters.enter('three', history.#schema);
    return history;
  }

  private constructor(servers: Servers) {
    this.#servers = servers;
  }

  /** Gives PostgreSQL's result. */
  async play(event: Event): Promise<Result | undefined> {
    this.events.push(event);
    if (typeof event === 'object') return this.compare(event);
    if (event === 'compaction') await this.#compaction();
    else {
      await this.#servers.clusters.restart('three');
      this.#session = await this.#servers.clusters.enter('three', this.#schema);
    }
    return undefined;
  }

  /** For a statement that changes nothing, and so need not be played again. */
  async compare({ sql, postgres = sql }: Write): Promise<Result> {
    const expected = await runOnPostgres(this.#servers.postgres, postgres);
    const actual = await runOnColonnade(this.#session, sql);
    if ([expected, actual].every((result) => result.kind === 'error' && DATA_ERROR.test(result.code))) return expected;
    const found = difference(expected, actual, { ordered: false, exactText: false });
    if (found) this.difference ??= `${sql}: ${found}`;
    return expected;
  }

  async close(): Promise<void> {
    await this.#session.close();
    await this.#servers.clusters.drop(this.#schema);
    await this.#servers.postgres.query(`ROLLBACK; DROP SCHEMA ${this.#schema} CASCADE`);
  }

  /** Tables this small end up as one file on each shard. */
  async #compaction(): Promise<void> {
    const crowded = `SELECT 1 FROM sys.segments GROUP BY table_id, shard HAVING count(*) > 1 OR min(holders) = ''`;
    await vi.waitUntil(async () => (await this.#session.query(crowded)).numRows === 0, {
      timeout: 30_000,
      interval: 200,
    });
  }
}
