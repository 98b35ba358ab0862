import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { LocalCluster } from '../local-cluster.ts';
import type { Answer } from './answers.ts';
import { Contest, type ContestOptions } from './contest.ts';
import { printHeading, printLine } from './timing.ts';

interface TpchOptions extends ContestOptions {
  readonly data: string;
  readonly queries: string;
  readonly answers?: string;
  readonly only?: readonly string[];
  readonly keep?: string;
}

const SHARD_KEYS = {
  lineitem: 'l_orderkey',
  orders: 'o_orderkey',
  part: 'p_partkey',
  partsupp: 'ps_partkey',
  customer: 'c_custkey',
  supplier: 'all',
  nation: 'all',
  region: 'all',
};

export async function benchTpch(options: TpchOptions): Promise<void> {
  const names = options.only ?? queriesIn(options.queries);
  const queries = names.map((name) => ({
    name,
    sql: readFileSync(join(options.queries, `${name}.sql`), 'utf8'),
    expected: options.answers === undefined ? undefined : readAnswer(join(options.answers, `${name}.csv`)),
  }));
  const contest = await loadTables(options);
  printHeading('DuckDB');
  const ratios: number[] = [];
  for (const { name, sql, expected } of queries)
    ratios.push((await contest.compare(name, sql, expected)) ?? Number.NaN);
  await contest.close();
  const wrong = ratios.filter(Number.isNaN).length;
  if (wrong > 0) throw new Error(`${wrong} of ${ratios.length} answers are wrong`);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  printLine('geometric mean', '', '', mean.toFixed(2));
  printLine('worst', '', '', Math.max(...ratios).toFixed(2));
  console.log(`All ${ratios.length} answers are right.`);
}

function queriesIn(directory: string): string[] {
  const files = readdirSync(directory).filter((file) => file.endsWith('.sql'));
  if (files.length === 0) throw new Error(`${directory} has no .sql file`);
  return files.sort().map((file) => basename(file, '.sql'));
}

function readAnswer(file: string): Answer {
  return parse(readFileSync(file), {
    from: 2,
    cast: (value, { quoting }) => (value === '' && !quoting ? null : value),
  });
}

async function loadTables(options: TpchOptions): Promise<Contest> {
  const cluster = new LocalCluster(options.nodes, options.keep);
  const contest = await Contest.open(cluster, options);
  const loaded = (await contest.db.query('SELECT name FROM sys.tables')).toArray().map(({ name }) => name);
  for (const [table, key] of Object.entries(SHARD_KEYS)) {
    const file = join(options.data, `${table}.parquet`);
    if (!loaded.includes(table)) await cluster.run('load', table, file, '--create', '--shard', key);
    await contest.giveDuckDb(table, file);
  }
  return contest;
}
