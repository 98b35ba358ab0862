import { join } from 'node:path';
import { quoteText } from '@colonnade/protocol';
import { DuckDBInstance } from '@duckdb/node-api';
import { LocalCluster } from '../local-cluster.ts';
import { answerOf, Contest, peerAnswerOf } from './contest.ts';
import { fileOf, tablesIn } from './generated-files.ts';
import { runSuite, type SuiteOptions, type SuiteQuery } from './suite.ts';
import { queriesIn, type TpchFiles } from './tpch-data.ts';

interface TpcdsOptions extends SuiteOptions, TpchFiles {
  readonly schema: string;
  readonly only?: readonly string[];
  readonly keep?: string;
}

const STORE_SALES_A_SCALE = 2_880_000;
/** The queries in which DuckDB's answer is not PostgreSQL's. */
const DIFFERENCES = new Map([
  // It rounds a quotient of doubles, so 0.575 goes down.
  ['78', allowing(3, (theirs, ours) => Math.round((Number(ours) - Number(theirs)) * 100) === 1)],
  // Its concat does not pad a char(n).
  ['84', allowing(1, (theirs, ours) => ours.replace(/ +(,|$)/g, '$1') === theirs.trimEnd())],
]);

export async function benchTpcds(options: TpcdsOptions): Promise<void> {
  const { data, nodes, keep } = options;
  const queries = queriesIn(options.queries, options.only).map((query) => ({
    ...query,
    expect: DIFFERENCES.get(query.name),
  }));
  const scale = await scaleOf(data);
  const cluster = new LocalCluster(nodes, keep && join(keep, `tpcds-scale-${scale}-nodes-${nodes}`));
  const contest = await Contest.open(cluster, options);
  // These two make DuckDB read the queries as PostgreSQL does.
  await contest.duckdb.run(`SET GLOBAL integer_division = true; SET GLOBAL default_null_order = 'postgres'`);
  const made = (await answerOf(contest.db, 'SELECT name FROM sys.tables')).flat();
  for (const { name, sql } of tablesIn(options.schema)) {
    if (!made.includes(name)) await contest.db.execute(sql);
    const isEmpty = (await answerOf(contest.db, `SELECT 1 FROM ${name} LIMIT 1`)).length === 0;
    if (isEmpty) await cluster.run('load', name, fileOf(data, name));
    await contest.giveDuckDb(name, fileOf(data, name));
  }
  const suite = { name: `TPC-DS scale ${scale}`, chart: `tpcds-${scale}.svg`, queries, most: { mean: 1, worst: 3 } };
  await runSuite(contest, suite, options);
  await contest.close();
}

async function scaleOf(data: string): Promise<number> {
  const duckdb = await (await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' })).connect();
  const [[rows] = []] = await peerAnswerOf(duckdb, `SELECT count(*) FROM ${quoteText(fileOf(data, 'store_sales'))}`);
  duckdb.closeSync();
  return Number((Number(rows) / STORE_SALES_A_SCALE).toPrecision(2));
}

function allowing(column: number, isAlike: (theirs: string, ours: string) => boolean): SuiteQuery['expect'] {
  return (theirs, ours) =>
    theirs.map((row, at) => {
      const value = ours[at]?.[column];
      return value && isAlike(row[column] ?? '', value) ? row.with(column, value) : row;
    });
}
