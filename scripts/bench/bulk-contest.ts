import { join } from 'node:path';
import type { Database } from '@colonnade/client';
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import type { LocalCluster } from '../local-cluster.ts';
import { difference } from './answers.ts';
import { cpuOf, cpuOfCommands } from './cpu.ts';
import { duration, report, sum } from './figures.ts';
import { time } from './timing.ts';

interface Bout {
  readonly name: string;
  readonly most: number;
  ours(): Promise<unknown>;
  /** For DuckDB. */
  readonly theirs: string;
  /** A query that both must answer alike afterwards. */
  readonly check: string;
}

/** Large writes, beside a DuckDB with a database file. Each is on disk when its time ends. */
export class BulkContest {
  readonly cluster: LocalCluster;
  readonly db: Database;
  readonly duckdb: DuckDBConnection;

  private constructor(cluster: LocalCluster, db: Database, duckdb: DuckDBConnection) {
    this.cluster = cluster;
    this.db = db;
    this.duckdb = duckdb;
  }

  static async open(cluster: LocalCluster, db: Database): Promise<BulkContest> {
    const instance = await DuckDBInstance.create(join(cluster.directory, 'peer.duckdb'));
    return new BulkContest(cluster, db, await instance.connect());
  }

  async both(sql: string): Promise<void> {
    await Promise.all([this.db.execute(sql), this.duckdb.run(sql)]);
  }

  async run({ name, most, ours, theirs, check }: Bout): Promise<void> {
    const { nodes } = this.cluster;
    const [ourTime, ourCpu] = await measure(ours, () => [cpuOfCommands() + cpuOf(process), ...nodes.map(cpuOf)]);
    const [theirTime, theirCpu] = await measure(
      () => this.duckdb.run(theirs),
      () => [cpuOf(process)],
    );
    const found = (await this.db.query(check, [], { textValues: true })).toArray().map((row) => row.toArray());
    const expected = (await this.duckdb.runAndReadAll(check)).getRows().map((row) => row.map(String));
    const fault = difference(found, expected);
    if (fault) throw new Error(`after ${name}, ${fault}`);
    const times = `${duration(ourTime)} against ${duration(theirTime)}`;
    report(`${name}, against DuckDB`, ourTime / theirTime, { most }, times);
    const names = ['client', ...nodes.map((node) => node.name)];
    const shares = ourCpu.map((used, at) => `${names[at]} ${duration(used)}`).join(', ');
    const ratio = (sum(ourCpu) / sum(theirCpu)).toFixed(2);
    console.log(`  CPU time: ${ratio} times DuckDB's ${duration(sum(theirCpu))} (${shares})`);
  }
}

async function measure(work: () => Promise<unknown>, cpu: () => number[]): Promise<[number, number[]]> {
  const before = cpu();
  const milliseconds = await time(work);
  return [milliseconds, cpu().map((used, at) => used - (before[at] ?? 0))];
}
