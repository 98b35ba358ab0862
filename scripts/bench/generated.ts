// Workloads whose rows we generate, and whose queries are in queries/.
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { quoteText } from '@colonnade/protocol';
import { LocalCluster } from '../local-cluster.ts';
import { answerOf, Contest } from './contest.ts';
import { cpuOf } from './cpu.ts';
import { storedBytes } from './disk.ts';
import { events } from './events-data.ts';
import { megabytes, report, sum } from './figures.ts';
import { filmTables } from './joins-data.ts';
import type { GeneratedTable } from './random-sql.ts';
import { runSuite, type SuiteOptions } from './suite.ts';
import { printHeading, printTimes } from './timing.ts';
import type { NamedQuery } from './tpch-data.ts';

interface GeneratedOptions extends SuiteOptions {
  readonly rows: number;
  readonly only?: readonly string[];
  readonly keep?: string;
  readonly cpu?: boolean;
}

interface Workload {
  readonly name: string;
  readonly what: string;
  readonly tables: readonly GeneratedTable[];
  /** Each is timed and reported by itself. Its `label` ends its name in the figures. */
  readonly sets: readonly { readonly file: string; readonly label: string }[];
}

/** Nothing may be tuned for the second set, whose figures show how well the first's carry over. */
const EVENT_SETS = [
  { file: 'events', label: '' },
  { file: 'events-untuned', label: ', untuned queries' },
];

export const benchEvents = (options: GeneratedOptions): Promise<void> =>
  benchGenerated(
    { name: 'events', what: 'events', tables: [{ name: 'events', query: events(options.rows) }], sets: EVENT_SETS },
    options,
  );

export const benchJoins = (options: GeneratedOptions): Promise<void> =>
  benchGenerated(
    {
      name: 'joins',
      what: 'films, many joins',
      tables: filmTables(options.rows),
      sets: [{ file: 'joins', label: '' }],
    },
    options,
  );

async function benchGenerated(workload: Workload, options: GeneratedOptions): Promise<void> {
  const { rows, nodes, keep, only } = options;
  const name = `${rows.toLocaleString('en')} ${workload.what}${only ? ', some queries' : ''}`;
  const isWanted = (query: NamedQuery): boolean => only?.some((start) => query.name.startsWith(start)) ?? true;
  const suites = workload.sets
    .map(({ file, label }) => ({
      name: name + label,
      chart: `${file}-${rows}.svg`,
      queries: publishedQueries(file).filter(isWanted),
      most: { mean: 1, worst: 2.5 },
    }))
    .filter(({ queries }) => queries.length > 0);
  if (suites.length === 0) throw new Error(`no query's name begins with ${only?.join(' or ')}`);
  const cluster = new LocalCluster(nodes, keep && join(keep, `${workload.name}-${rows}-nodes-${nodes}`));
  const contest = await Contest.open(cluster, options);
  for (const table of workload.tables) await load(cluster, contest, table);
  for (const suite of suites) await runSuite(contest, suite, options);
  const [ours, theirs] = [await storedBytes(contest.db), statSync(join(cluster.directory, 'peer.duckdb')).size];
  report(
    `${name}, on disk against DuckDB`,
    ours / theirs,
    { most: 1.3 },
    [ours, theirs].map(megabytes).join(' against '),
  );
  if (options.cpu) {
    printHeading('DuckDB');
    for (const query of suites.flatMap(({ queries }) => queries))
      printTimes(query.name, await cpuTimes(cluster, contest, query.sql, options.runs));
  }
  await contest.close();
}

/** Each follows a line of `-- name: NAME`. */
function publishedQueries(file: string): NamedQuery[] {
  const text = readFileSync(`scripts/bench/queries/${file}.sql`, 'utf8');
  return [...text.matchAll(/^-- name: (.+)\n([^;]+);/gm)].map(([, name = '', sql = '']) => ({ name, sql }));
}

async function load(cluster: LocalCluster, contest: Contest, { name, query, shard }: GeneratedTable): Promise<void> {
  if (
    (await answerOf(contest.db, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")).some(
      ([loaded]) => loaded === name,
    )
  )
    return;
  const file = join(cluster.directory, `${name}.parquet`);
  await contest.duckdb.run(`COPY (${query}) TO ${quoteText(file)}`);
  await contest.giveDuckDb(name, file);
  await cluster.run('load', name, file, '--create', ...(shard ? ['--shard', shard] : []));
  rmSync(file);
}

/** Of a run with a cached plan: that of all the nodes, and that of DuckDB. Other work on the machine changes these little. */
async function cpuTimes(cluster: LocalCluster, contest: Contest, sql: string, runs: number): Promise<[number, number]> {
  const used = async (processes: readonly { pid: number }[], run: () => Promise<unknown>): Promise<number> => {
    const before = sum(processes.map(cpuOf));
    for (let count = 0; count < runs; count++) await run();
    return (sum(processes.map(cpuOf)) - before) / runs;
  };
  return [await used(cluster.nodes, () => contest.db.query(sql)), await used([process], () => contest.duckdb.run(sql))];
}
