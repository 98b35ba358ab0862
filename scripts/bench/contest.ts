import { join } from 'node:path';
import { ColonnadeError, connect, type Database } from '@colonnade/client';
import { quoteText } from '@colonnade/protocol';
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import type { LocalCluster } from '../local-cluster.ts';
import { type Answer, difference } from './answers.ts';
import { printTimes, race, time } from './timing.ts';

export interface ContestOptions {
  readonly nodes: number;
  readonly runs: number;
  readonly explain?: boolean;
}

/** Where more clients connect. */
interface Places {
  readonly url: string;
  readonly instance: DuckDBInstance;
}

/** A cluster beside one DuckDB, which has the same rows in a database file of its own. */
export class Contest {
  readonly db: Database;
  readonly duckdb: DuckDBConnection;
  readonly #options: ContestOptions;
  readonly #places: Places;

  private constructor(db: Database, duckdb: DuckDBConnection, places: Places, options: ContestOptions) {
    this.#places = places;
    this.db = db;
    this.duckdb = duckdb;
    this.#options = options;
  }

  static async open(cluster: LocalCluster, options: ContestOptions): Promise<Contest> {
    const storage = join(cluster.directory, 'peer.duckdb');
    const instance = await DuckDBInstance.create(storage, { autoinstall_known_extensions: 'false' });
    return new Contest(await connect(cluster.url), await instance.connect(), { url: cluster.url, instance }, options);
  }

  async giveDuckDb(table: string, file: string): Promise<void> {
    await this.duckdb.run(`CREATE TABLE IF NOT EXISTS ${table} AS FROM ${quoteText(file)}; CHECKPOINT`);
  }

  /** Checks the answer, which also warms both up. A wrong one fails the run. */
  async check(name: string, sql: string, expect = (theirs: Answer, _ours: Answer) => theirs): Promise<boolean> {
    const theirs = await peerAnswerOf(this.duckdb, sql);
    const fault = await answerOf(this.db, sql).then(
      (ours) => difference(ours, expect(theirs, ours)),
      (error: unknown) => (error instanceof ColonnadeError ? `${error.code} ${error.message}` : Promise.reject(error)),
    );
    if (fault) {
      console.log(`${name.padEnd(24)}WRONG: ${fault}`);
      process.exitCode = 1;
    } else if (this.#options.explain) {
      console.log(`${name}\n${(await answerOf(this.db, `EXPLAIN ANALYZE ${sql}`)).join('\n')}\n`);
    }
    return !fault;
  }

  /** Checks the answer, and then times both. A wrong answer has no times. */
  async compare(name: string, sql: string, expected?: Answer): Promise<[number, number] | undefined> {
    if (!(await this.check(name, sql, (theirs) => expected ?? theirs))) return undefined;
    const times = await race(
      this.#options.runs,
      () => this.db.query(sql),
      () => this.duckdb.run(sql),
    );
    printTimes(name, times);
    return times;
  }

  /** How long each side takes over the queries, when each of several clients takes the next as soon as it is free. */
  async together(clients: number, queries: readonly string[]): Promise<[number, number]> {
    const share = (runners: readonly ((sql: string) => Promise<unknown>)[]): Promise<number> => {
      const next = queries.values();
      const work = async (run: (sql: string) => Promise<unknown>): Promise<void> => {
        for (const sql of next) await run(sql);
      };
      return time(() => Promise.all(runners.map(work)));
    };
    const ours = await Promise.all(Array.from({ length: clients }, () => connect(this.#places.url)));
    const theirs = await Promise.all(ours.map(() => this.#places.instance.connect()));
    const times: [number, number] = [
      await share(ours.map((db) => (sql) => db.query(sql))),
      await share(theirs.map((duckdb) => (sql) => duckdb.run(sql))),
    ];
    for (const duckdb of theirs) duckdb.closeSync();
    await Promise.all(ours.map((db) => db.close()));
    return times;
  }

  async close(): Promise<void> {
    this.duckdb.closeSync();
    await this.db.close();
  }
}

export async function answerOf(db: Database, sql: string): Promise<Answer> {
  const { schema, batches } = await db.query(sql, [], { textValues: true });
  return batches.flatMap((batch) => {
    const columns = schema.fields.map((_, position) => batch.getChildAt(position));
    return Array.from({ length: batch.numRows }, (_, row) => columns.map((column) => column?.get(row)));
  });
}

export async function peerAnswerOf(duckdb: DuckDBConnection, sql: string): Promise<Answer> {
  return (await duckdb.runAndReadAll(sql)).getRows().map((row) => row.map(textOf));
}

function textOf(value: unknown): string | null {
  if (typeof value === 'boolean') return value ? 't' : 'f';
  return value === null ? null : String(value);
}
