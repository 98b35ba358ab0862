// Workloads whose rows we generate, and whose queries are in queries/.
import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { quoteText } from '@colonnade/protocol';
import { LocalCluster } from '../local-cluster.ts';
import { difference } from './answers.ts';
import type { Bar } from './chart.ts';
import { answerOf, Contest, type ContestOptions, peerAnswerOf } from './contest.ts';
import { cpuOf } from './cpu.ts';
import { storedBytes } from './disk.ts';
import { events } from './events-data.ts';
import { duration, megabytes, report, sum } from './figures.ts';
import { filmTables } from './joins-data.ts';
import type { GeneratedTable } from './random-sql.ts';
import { printHeading, printTimes, race } from './timing.ts';
import type { NamedQuery } from './tpch-data.ts';

interface GeneratedOptions extends ContestOptions {
  readonly rows: number;
  readonly only?: readonly string[];
  readonly keep?: string;
  readonly cpu?: boolean;
}

export const benchEvents = (options: GeneratedOptions): Promise<void> =>
  benchGenerated('events', 'events', [{ name: 'events', query: events(options.rows) }], options);

export const benchJoins = (options: GeneratedOptions): Promise<void> =>
  benchGenerated('joins', 'films, many joins', filmTables(options.rows), options);

async function benchGenerated(
  workload: string,
  what: string,
  tables: readonly GeneratedTable[],
  options: GeneratedOptions,
): Promise<void> {
  const { rows, nodes, keep, only } = options;
  const queries = publishedQueries(workload).filter(
    ({ name }) => only?.some((start) => name.startsWith(start)) ?? true,
  );
  if (queries.length === 0) throw new Error(`no query's name begins with ${only?.join(' or ')}`);
  const cluster = new LocalCluster(nodes, keep && join(keep, `${workload}-${rows}-nodes-${nodes}`));
  const contest = await Contest.open(cluster, options);
  for (const table of tables) await load(cluster, contest, table);
  printHeading('DuckDB');
  const bars: Bar[] = [];
  for (const { name, sql } of queries) {
    const times = await compareUncached(contest, { name, sql }, options.runs);
    if (times) bars.push({ name, times });
    if (times && options.cpu) printTimes('   CPU time', await cpuTimes(cluster, contest, sql, options.runs));
  }
  const [ours, theirs] = [await storedBytes(contest.db), statSync(join(cluster.directory, 'peer.duckdb')).size];
  await contest.close();
  if (bars.length < queries.length)
    throw new Error(`${queries.length - bars.length} of ${queries.length} answers are wrong`);
  console.log(`All ${bars.length} answers are right.\n`);
  const title = `${rows.toLocaleString('en')} ${what}${only ? ', some queries' : ''}`;
  summarize(title, bars);
  report(
    `${title}, on disk against DuckDB`,
    ours / theirs,
    { most: 1.3 },
    [ours, theirs].map(megabytes).join(' against '),
  );
}

/** Plans are kept by a statement's text, so one with a new comment has none. */
async function compareUncached(
  { db, duckdb }: Contest,
  { name, sql }: NamedQuery,
  runs: number,
): Promise<[number, number] | undefined> {
  const fault = difference(await answerOf(db, sql), await peerAnswerOf(duckdb, sql));
  if (fault) return void console.log(`${name.padEnd(24)}WRONG: ${fault}`);
  const times = await race(
    runs,
    () => db.query(`/* ${randomUUID()} */ ${sql}`),
    () => duckdb.run(sql),
  );
  printTimes(name, times);
  return times;
}

/** Each follows a line of `-- name: NAME`. */
function publishedQueries(workload: string): NamedQuery[] {
  const text = readFileSync(`scripts/bench/queries/${workload}.sql`, 'utf8');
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

/** Of a run: that of all the nodes, and that of DuckDB. Other work on the machine changes these little. */
async function cpuTimes(cluster: LocalCluster, contest: Contest, sql: string, runs: number): Promise<[number, number]> {
  const used = async (processes: readonly { pid: number }[], run: () => Promise<unknown>): Promise<number> => {
    const before = sum(processes.map(cpuOf));
    for (let count = 0; count < runs; count++) await run();
    return (sum(processes.map(cpuOf)) - before) / runs;
  };
  return [await used(cluster.nodes, () => contest.db.query(sql)), await used([process], () => contest.duckdb.run(sql))];
}

function summarize(title: string, bars: readonly Bar[]): void {
  const mean = (side: 0 | 1): number => Math.exp(sum(bars.map(({ times }) => Math.log(times[side]))) / bars.length);
  const ratioOf = ({ times }: Bar): number => times[0] / times[1];
  const worst = bars.reduce((a, b) => (ratioOf(b) > ratioOf(a) ? b : a));
  const means = `${duration(mean(0))} against ${duration(mean(1))}`;
  report(`${title}, no cached plan, geometric mean against DuckDB`, mean(0) / mean(1), { most: 1 }, means);
  report(`${title}, no cached plan, the worst query`, ratioOf(worst), { most: 2.5 }, `query ${worst.name}`);
}
