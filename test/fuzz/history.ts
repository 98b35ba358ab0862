import type { Session } from '@colonnade/client';
import { vi } from 'vitest';
import { difference, type Result, runOnColonnade, runOnPostgres } from '../corpus/results.ts';
import { lines } from '../support/sql.ts';
import type { Write } from './generate/writes.ts';
import type { Servers } from './world.ts';

/** `compaction` waits for one. `moment` notes what PostgreSQL holds, and `past` compares each such moment. */
export type Event = Write | 'restart' | 'compaction' | 'rebalance' | 'moment' | 'past';

export const TABLES = ['t0', 't1'];

/** A statement that breaks two rules may be told of either. */
const DATA_ERROR = /^2[123]/;
let histories = 0;

/** One sequence of events, played on both systems in a schema of its own. It keeps the first difference. */
export class History {
  readonly events: Event[] = [];
  difference: string | undefined;
  readonly #servers: Servers;
  readonly #schema = `history_${++histories}`;
  readonly #moments: { at: string; table: string; held: Result }[] = [];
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
    else if (event === 'rebalance') await this.#servers.clusters.rebalance();
    else if (event === 'moment') await this.#noteMoment();
    else if (event === 'past') await this.#comparePast();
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

  async #noteMoment(): Promise<void> {
    const [at] = await lines(this.#session, 'SELECT max(committed_at) FROM sys.history');
    for (const table of TABLES)
      this.#moments.push({ at: at!, table, held: await runOnPostgres(this.#servers.postgres, `TABLE ${table}`) });
  }

  /** Some are read through a clone. Neither that nor its source must take anything of the other's with it when dropped. */
  async #comparePast(): Promise<void> {
    const last = this.#moments.length - 1;
    for (const [number, { at, table, held }] of this.#moments.entries()) {
      const past = `${table} FOR SYSTEM_TIME AS OF '${at}'`;
      const cloned = number % 3 === 0 || number === last;
      if (cloned) await this.#session.execute(`CREATE TABLE copy CLONE ${past}`);
      if (number === last) await this.#session.execute(`DROP TABLE ${TABLES} CASCADE`);
      const actual = await runOnColonnade(this.#session, `SELECT * FROM ${cloned ? 'copy' : past}`);
      if (cloned) await this.#session.execute('DROP TABLE copy');
      const found = difference(held, actual, { ordered: false, exactText: false });
      if (found) this.difference ??= `TABLE ${table}: at moment ${1 + Math.floor(number / TABLES.length)}, ${found}`;
    }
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
