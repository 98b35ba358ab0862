// `npm run bench`. docs/reference/performance.md gives the method.
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { ColonnadeError } from '@colonnade/client';
import { Command, InvalidArgumentError, Option } from 'commander';
import { benchBig } from './big.ts';
import { benchDisk } from './disk.ts';
import { recording } from './figures.ts';
import { benchFlights } from './flights.ts';
import { asParquet } from './generated-files.ts';
import { benchLookup } from './lookup.ts';
import { benchManyNodes, benchScaling } from './scaling.ts';
import { benchTpcds } from './tpcds.ts';
import { benchTpch } from './tpch.ts';

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a number from 1.');
}

/** npm runs a script in the package's directory, wherever the user is. */
const path = (text: string): string => resolve(process.env.INIT_CWD ?? '.', text);

const program = new Command('npm run bench --')
  .option('--record', 'put the figures in docs/reference/performance.md')
  .hook('preAction', async (_, command) => {
    recording.on = program.opts().record === true;
    console.log(`${availableParallelism()} cores, ${process.arch} (${cpus()[0]?.model}), Node ${process.version}`);
    if (command.opts().schema) command.setOptionValue('data', await asParquet(command.opts()));
  });

const workload = (name: string, description: string, runs: number): Command =>
  program
    .command(name, { isDefault: name === 'flights' })
    .description(description)
    .option('--nodes <count>', 'data nodes', count, 2)
    .option('--runs <count>', 'timed runs of each query', count, runs)
    .option('--explain', "also print each query's EXPLAIN ANALYZE");

const DATA = [
  '--data <dir>',
  'has TABLE.parquet for each table, or with --schema, TABLE.tbl or TABLE.dat',
  path,
] as const;
const SCHEMA = ['--schema <file>', "has the tables' CREATE TABLE statements", path] as const;
const QUERIES = ['--queries <dir>', 'has NAME.sql for each query', path] as const;
const KEEP = ['--keep <dir>', 'keep loaded clusters here, so that later runs need not load them', path] as const;
const BULK_ROWS = [
  '--rows <count>',
  'rows in a load, and half of those in the changed table',
  count,
  5_000_000,
] as const;
const onTpch = (command: Command): Command =>
  command
    .requiredOption(...DATA)
    .requiredOption(...QUERIES)
    .option(...SCHEMA);
const suite = (name: string, description: string, runs: number): Command =>
  workload(name, description, runs)
    .option('--only <names>', 'run only these queries, such as 01,17', (names) => names.split(','))
    .option('--clients <count>', 'how many then share the queries', count, 8)
    .option(...KEEP);

workload('flights', 'three million flights, a round trip and a large result', 15)
  .option('--times <count>', 'how many times as many flights the star joins are then run on', count, 10)
  .action(benchFlights);
onTpch(suite('tpch', 'the TPC-H queries', 5))
  .option('--answers <dir>', "has NAME.csv for each query, to check against instead of DuckDB's answers", path)
  .action(benchTpch);
suite('tpcds', 'the TPC-DS queries', 3)
  .requiredOption(...DATA)
  .requiredOption(...QUERIES)
  .requiredOption(...SCHEMA)
  .action(benchTpcds);
onTpch(program.command('scaling').description('TPC-H on 1, 2, 4 and 8 nodes, and a model of more'))
  .option('--tenth <dir>', 'has the same tables with a tenth of the rows', path)
  .option('--small <dir>', 'has them with few rows, for runs on up to 32 nodes, and the model', path)
  .option('--runs <count>', 'measured runs through the queries', count, 1)
  .option(...KEEP)
  .action(benchScaling);
onTpch(program.command('many').description('what a query costs for each node, on 8, 16 and 32 nodes'))
  .option('--runs <count>', 'measured runs through the queries', count, 3)
  .option(...KEEP)
  .action(async (options) => void (await benchManyNodes(options)));
onTpch(program.command('disk').description("TPC-H's bytes on disk, and its cold and warm times"))
  .option('--nodes <count>', 'data nodes', count, 2)
  .action(benchDisk);
onTpch(program.command('shards').description('planning for many simulated shards'))
  .option('--shards <count>', 'each on a node of its own', count, 256)
  .option('--runs <count>', 'timed runs of each query', count, 9)
  .action(async (options) => (await import('./shards.ts')).benchShards(options));
program
  .command('lookup')
  .description('lookups by key, alone and beside the TPC-H queries')
  .option('--nodes <count>', 'data nodes', count, 2)
  .option('--rows <count>', 'rows in the table', count, 10_000_000)
  .option(...DATA)
  .option(...QUERIES)
  .option(...KEEP)
  .action(benchLookup);
workload('big', 'joins and a distinct count that do not fit in query memory', 1)
  .option('--rows <count>', 'rows in each table', count, 20_000_000)
  .action(benchBig);
program
  .command('stalls')
  .description("the longest that a large statement holds a node's event loop")
  .option('--nodes <count>', 'data nodes', count, 2)
  .option('--rows <count>', 'rows in the table that loses half of them, a multiple of 4', count, 20_000_000)
  .option('--only <pattern>', 'run only the cases whose names match', (pattern) => new RegExp(pattern))
  .action(async (options) => (await import('./stalls.ts')).benchStalls(options));
workload('writes', 'loading, small commits and keyed inserts', 15)
  .option('--data <dir>', "has TPC-H's lineitem.parquet", path)
  .option(...BULK_ROWS)
  .option('--seconds <count>', 'for each kind of small commit', count, 15)
  .addOption(
    new Option('--only <kind>', 'one kind of small commit').choices(['inserts', 'serial', 'contended', 'separate']),
  )
  .option('--keyed <count>', 'rows in the larger keyed table', count, 10_000_000)
  .action(async (options) => (await import('./writes.ts')).benchWrites(options));
workload('steady', 'memory, the log, segments and a scan, under a steady stream of one-row commits', 15)
  .option('--seconds <count>', 'how long the stream lasts', count, 600)
  .option('--rate <count>', 'commits a second', count, 1000)
  .action(async (options) => (await import('./steady.ts')).benchSteady(options));
program
  .command('history')
  .description("history's processor time and disk under one-row commits, and a clone")
  .option('--nodes <count>', 'data nodes', count, 2)
  .option('--seconds <count>', 'how long each of the six streams lasts', count, 60)
  .option('--rate <count>', 'commits a second', count, 1000)
  .option('--rows <count>', 'rows in the table that is cloned', count, 100_000_000)
  .action(async (options) => (await import('./history.ts')).benchHistory(options));
program
  .command('sharing')
  .description("one user's queries beside another's heavy joins, the cost of the query history, and its advice")
  .option('--nodes <count>', 'data nodes', count, 2)
  .option('--rows <count>', 'rows that are aggregated and joined', count, 8_000_000)
  .option('--seconds <count>', 'for each timed part', count, 8)
  .addOption(new Option('--only <part>', 'one part').choices(['fairness', 'recording', 'advice']))
  .option(...DATA)
  .option(...QUERIES)
  .action(async (options) => (await import('./sharing.ts')).benchSharing(options));
program
  .command('live')
  .description("a dashboard's query from a live view under inserts, what the view costs writers, and a clone")
  .option('--nodes <count>', 'data nodes', count, 2)
  .option('--rows <count>', 'rows in the table', count, 100_000_000)
  .option('--seconds <count>', 'how long each of the eight streams lasts', count, 15)
  .option('--rate <count>', 'commits a second beside the query', count, 1000)
  .action(async (options) => (await import('./live.ts')).benchLive(options));
program
  .command('bulk')
  .description('loads, and an UPDATE, a MERGE and a DELETE of many rows, beside DuckDB')
  .option('--nodes <count>', 'data nodes', count, 2)
  .option(...BULK_ROWS)
  .option('--data <dir>', "has TPC-H's lineitem.parquet, which is then loaded too", path)
  .action(async (options) => (await import('./bulk.ts')).benchBulk(options));
workload('partitions', 'planning over many partitions, beside PostgreSQL', 15)
  .option('--partitions <count>', 'daily partitions', count, 1000)
  .action(async (options) => (await import('./partitions.ts')).benchPartitions(options));
workload('cubes', 'two-level pivots with totals, as MDX and as SQL', 25)
  .option('--rows <count>', 'flights to keep', count, 3_000_000)
  .action(async (options) => (await import('./cubes.ts')).benchCubes(options));
workload('json', 'a filter and a group on nested jsonb paths, beside plain columns and DuckDB', 5)
  .option('--rows <count>', 'events', count, 10_000_000)
  .action(async (options) => (await import('./json.ts')).benchJson(options));
const generated = (name: string, description: string): Command =>
  suite(name, description, 5).option('--cpu', "also print each query's CPU time, which other work changes little");
generated('events', 'two sets of twenty queries over skewed, text-heavy events')
  .option('--rows <count>', 'events', count, 10_000_000)
  .action(async (options) => (await import('./generated.ts')).benchEvents(options));
generated('joins', 'joins of 8 to 15 tables, with correlated and skewed filters')
  .option('--rows <count>', 'films, each of which has about 27 rows in other tables', count, 500_000)
  .action(async (options) => (await import('./generated.ts')).benchJoins(options));
workload('files', 'one day of many Parquet files in a bucket, and TPC-H over Parquet files beside DuckDB', 5)
  .option(...DATA)
  .option(...QUERIES)
  .option('--files <count>', 'files in the bucket', count, 10_000)
  .action(async (options) => (await import('./files.ts')).benchFiles(options));
program
  .command('functions')
  .description("every scalar function on a column, beside DuckDB's")
  .option('--only <pattern>', 'run only the functions whose signatures match', (pattern) => new RegExp(pattern))
  .action(async (options) => (await import('./functions.ts')).benchFunctions(options));
workload('transfer', 'a large result, beside PostgreSQL', 5)
  .option('--rows <count>', 'rows in the result', count, 1_000_000)
  .action(async (options) => (await import('./transfer.ts')).benchTransfer(options));
program
  .command('reporting')
  .description('a reporting server on five machines, beside the same on PostgreSQL')
  .option('--rows <count>', 'rows inserted at the intake', count, 1_000_000)
  .option('--runs <count>', 'timed runs of each query', count, 9)
  .action(async (options) => (await import('./reporting.ts')).benchReporting(options));
program
  .command('reflect')
  .description('the catalog queries of ORMs over many tables, beside PostgreSQL')
  .option('--tables <count>', 'tables in the schema', count, 2000)
  .option('--each <count>', 'how many of them are then asked about one by one', count, 2000)
  .action(async (options) => (await import('./reflect.ts')).benchReflect(options));
program
  .command('federation')
  .description('an aggregate over PostgreSQL and ClickHouse, and a scan beside postgres_fdw')
  .option('--rows <count>', 'rows in each source', count, 1_000_000)
  .option('--runs <count>', 'timed runs of each query', count, 5)
  .action(async (options) => (await import('./federation.ts')).benchFederation(options));

await program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof ColonnadeError ? `ERROR: ${error.message} (SQLSTATE ${error.code})` : `${error}`);
  process.exit(1);
});
