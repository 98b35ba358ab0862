// Parquet files where they lie.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { quoteText } from '@colonnade/protocol';
import pMap from 'p-map';
import { serverSql, startS3 } from '../../test/support/s3.ts';
import { startS3Proxy } from '../../test/support/s3-proxy.ts';
import { LocalCluster } from '../local-cluster.ts';
import { answerOf, Contest, type ContestOptions } from './contest.ts';
import { duration, megabytes, report, sum } from './figures.ts';
import { fileOf } from './generated-files.ts';
import { median, printHeading, time } from './timing.ts';
import { queriesIn, scaleOf, TABLES } from './tpch-data.ts';

interface FilesOptions extends ContestOptions {
  readonly data?: string;
  readonly queries?: string;
  readonly files: number;
}

const DAYS = 100;
const COLUMNS = 12;
const ROWS = 500;

export async function benchFiles(options: FilesOptions): Promise<void> {
  const { data, queries } = options;
  const cluster = new LocalCluster(options.nodes);
  if (data) cluster.restart(`file_roots=${data}`);
  const contest = await Contest.open(cluster, options);
  if (data && queries) await benchTpchFiles(contest, data, queries);
  await benchManyFiles(contest, join(cluster.directory, 'one.parquet'), options);
  await contest.close();
}

async function benchTpchFiles(contest: Contest, data: string, queries: string): Promise<void> {
  const { db, duckdb } = contest;
  await db.execute(`CREATE SERVER tpch FOREIGN DATA WRAPPER files_fdw OPTIONS (url ${quoteText(`file://${data}`)})`);
  for (const table of TABLES) {
    await db.execute(`CREATE FOREIGN TABLE ${table} () SERVER tpch OPTIONS (path '${table}.parquet')`);
    await duckdb.run(`CREATE VIEW ${table} AS FROM ${quoteText(fileOf(data, table))}`);
  }
  printHeading('DuckDB');
  const all: [number, number][] = [];
  for (const { name, sql } of queriesIn(queries)) {
    const times = await contest.compare(name, sql);
    // The first run reads the files, and the later ones what the nodes have kept.
    if (!times || !(await contest.check(name, sql))) throw new Error(`the answer of query ${name} is wrong`);
    all.push(times);
  }
  const mean = (side: 0 | 1): number => Math.exp(sum(all.map((times) => Math.log(times[side]))) / all.length);
  const name = `TPC-H scale ${await scaleOf(data)} over Parquet, geometric mean against DuckDB`;
  report(name, mean(0) / mean(1), { most: 1.2 }, `${duration(mean(0))} against ${duration(mean(1))}`);
}

async function benchManyFiles({ db, duckdb }: Contest, path: string, { files, runs }: FilesOptions): Promise<void> {
  const columns = Array.from({ length: COLUMNS }, (_, at) => `CAST(hash(n, ${at}) >> 8 AS BIGINT) AS c${at}`);
  await duckdb.run(`COPY (SELECT ${columns} FROM range(${ROWS}) AS series(n)) TO ${quoteText(path)}`);
  const bytes = readFileSync(path);
  const s3 = await startS3();
  const proxy = await startS3Proxy(s3.endpoint);
  const dayOf = (file: number): string => new Date(Date.UTC(2026, 0, 1 + (file % DAYS))).toISOString().slice(0, 10);
  await pMap(Array(files).keys(), (file) => s3.put(`many/day=${dayOf(file)}/${file}.parquet`, bytes), {
    concurrency: 8,
  });
  for (const sql of serverSql('lake', proxy.endpoint, '').split(';')) await db.execute(sql);
  await db.execute("CREATE FOREIGN TABLE many (c1 bigint, c7 bigint, day date) SERVER lake OPTIONS (path 'many/')");
  const query = `SELECT count(*), max(c1), max(c7) FROM many WHERE day = '${dayOf(0)}'`;
  const [[count] = []] = await answerOf(db, query);
  if (Number(count) !== ROWS * Math.ceil(files / DAYS)) throw new Error(`one day has ${count} rows`);
  const [name, total] = [`one day and two columns of ${files.toLocaleString('en')} files`, files * bytes.length];
  const fetched = `${Math.round(proxy.bytes / 1000)} kB of ${megabytes(total)}, in ${proxy.requests.length} requests`;
  report(`${name}, bytes fetched`, (100 * proxy.bytes) / total, { most: 1, unit: '%' }, fetched);
  const plans: number[] = [];
  for (let run = 0; run < runs; run++) plans.push(await time(() => db.query(`EXPLAIN ${query}`)));
  report(`${name}, listing and planning`, median(plans), { most: 1000, unit: ' ms' });
  await Promise.all([proxy.stop(), s3.stop()]);
}
