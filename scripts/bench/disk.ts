import { statSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type Database } from '@colonnade/client';
import { quoteText } from '@colonnade/protocol';
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import type { LocalCluster } from '../local-cluster.ts';
import { type CheckedQuery, checkedQueries, runChecked } from './checked-queries.ts';
import { answerOf, type ContestOptions, peerAnswerOf } from './contest.ts';
import { duration, megabytes, note, report } from './figures.ts';
import { fileOf } from './generated-files.ts';
import { median, time } from './timing.ts';
import { loadedCluster, overFiles, TABLES, type TpchFiles } from './tpch-data.ts';

/** Every copy of every segment. Indexes are files of their own. */
const STORED_BYTES = "SELECT sum(bytes * cardinality(string_to_array(holders, ','))) FROM sys.segments";
const WARM_RUNS = 3;

/** The times are of one run through the queries: the first after a start, and a later one. */
type Measures = Readonly<Record<'bytes' | 'cold' | 'warm', number>>;

export async function benchDisk(options: ContestOptions & TpchFiles): Promise<void> {
  const [text, queries] = [await textBytes(options.data), await checkedQueries(options)];
  const cluster = await loadedCluster(options.data, options.nodes);
  const ours = await measureCluster(cluster, queries);
  const theirs = await measureDuckDb(join(cluster.directory, 'peer.duckdb'), options.data, queries);
  const db = await connect(cluster.url);
  for (const table of TABLES) await db.execute(`ALTER TABLE ${table} SET (compression = 'none')`);
  await db.close();
  const plain = await measureCluster(cluster, queries);
  console.log('All answers are right.');
  const size = (name: string, bytes: number, peer: number, most: number): void =>
    report(name, bytes / peer, { most }, `${megabytes(bytes)} against ${megabytes(peer)}`);
  size('TPC-H on disk, against DuckDB', ours.bytes, theirs.bytes, 1.3);
  size('TPC-H on disk, against its text files', ours.bytes, text, 0.35);
  size('TPC-H on disk with no compression, against its text files', plain.bytes, text, 0.75);
  for (const [peer, other] of Object.entries({ DuckDB: theirs, 'no compression': plain })) {
    for (const state of ['cold', 'warm'] as const) {
      const from = `${duration(ours[state])} against ${duration(other[state])}`;
      note(`the TPC-H queries, ${state}, against ${peer}`, ours[state] / other[state], from);
    }
  }
}

export async function storedBytes(db: Database): Promise<number> {
  return Number((await answerOf(db, STORED_BYTES))[0]?.[0]);
}

async function measureCluster(cluster: LocalCluster, queries: readonly CheckedQuery[]): Promise<Measures> {
  cluster.restart();
  const db = await connect(cluster.url);
  const measures = { bytes: await storedBytes(db), ...(await coldAndWarm(() => runChecked(db, queries))) };
  await db.close();
  return measures;
}

async function measureDuckDb(file: string, data: string, queries: readonly CheckedQuery[]): Promise<Measures> {
  const opened = async <T>(use: (duckdb: DuckDBConnection) => Promise<T>): Promise<T> => {
    const instance = await DuckDBInstance.create(file, { autoinstall_known_extensions: 'false' });
    const duckdb = await instance.connect();
    const result = await use(duckdb);
    duckdb.closeSync();
    instance.closeSync();
    return result;
  };
  const loads = TABLES.map((table) => `CREATE TABLE ${table} AS FROM ${quoteText(fileOf(data, table))}; CHECKPOINT;`);
  await opened((duckdb) => duckdb.run(loads.join('')));
  const times = await opened((duckdb) =>
    coldAndWarm(async () => {
      for (const { sql } of queries) await peerAnswerOf(duckdb, sql);
    }),
  );
  return { bytes: statSync(file).size, ...times };
}

async function coldAndWarm(run: () => Promise<void>): Promise<Omit<Measures, 'bytes'>> {
  const [cold, warm] = [await time(run), [] as number[]];
  while (warm.length < WARM_RUNS) warm.push(await time(run));
  return { cold, warm: median(warm) };
}

/** As the TPC's generator writes them: a bar after each value, and a line for each row. */
async function textBytes(data: string): Promise<number> {
  const duckdb = await overFiles(data);
  const sizes = TABLES.map((table) => `(SELECT sum(strlen(concat_ws('|', *COLUMNS(*))) + 2) FROM ${table})`);
  const [[bytes] = []] = await peerAnswerOf(duckdb, `SELECT ${sizes.join(' + ')}`);
  duckdb.closeSync();
  return Number(bytes);
}
