// Plans the TPC-H queries for a cluster that exists only as a topology, with as many rows on each node as the files have.
import { SLOT_COUNT, type StoredTable, type TableStatistics, useEvaluator } from '@colonnade/catalog';
import { EVALUATOR } from '@colonnade/kernel';
import {
  type DistributedPlan,
  planQuery,
  printFragment,
  type Site,
  type Topology,
  validateFragments,
} from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import {
  bindQuery,
  columnMaker,
  loadParser,
  parseStatement,
  parseTypeName,
  type Resolver,
  type SelectStatement,
} from '@colonnade/sql';
import type { DuckDBConnection } from '@duckdb/node-api';
import { peerAnswerOf } from './contest.ts';
import { duration, report } from './figures.ts';
import { median, printLine, time } from './timing.ts';
import { overFiles, queriesIn, SHARD_KEYS, type TpchFiles } from './tpch-data.ts';

interface ShardsOptions extends TpchFiles {
  readonly shards: number;
  readonly runs: number;
}

type Tables = ReadonlyMap<string, { readonly table: StoredTable; readonly statistics: TableStatistics }>;

/** A column with no more values is a list of codes, which does not grow. */
const FIXED_ROWS = 100;
const WARM_UPS = 3;
const NAMES = { database: 'main', schema: 'public', sessionUser: 'admin', currentUser: 'admin', currentRole: 'admin' };

export async function benchShards({ data, queries, shards, runs }: ShardsOptions): Promise<void> {
  useEvaluator(EVALUATOR);
  await loadParser();
  const plan = plannerOf(await tablesIn(data, shards), shards);
  const all = queriesIn(queries);
  for (let run = 0; run < WARM_UPS; run++) for (const { sql } of all) validateFragments(plan(sql));
  let worst = { name: '', milliseconds: 0 };
  for (const { name, sql } of all) {
    const times: number[] = [];
    for (let run = 0; run < runs; run++) times.push(await time(async () => plan(sql).fragments.map(printFragment)));
    if (median(times) > worst.milliseconds) worst = { name, milliseconds: median(times) };
    printLine(name, duration(median(times)));
  }
  report(
    `planning for ${shards} shards, the slowest TPC-H query`,
    worst.milliseconds,
    { most: 50, unit: ' ms' },
    `query ${worst.name}`,
  );
}

function plannerOf(tables: Tables, shards: number): (sql: string) => DistributedPlan {
  const node = (shard: number): Site => ({ kind: 'node', name: `node${shard}` });
  const layout = { id: 1, slots: Array.from({ length: SLOT_COUNT }, (_, slot) => (slot % shards) + 1) };
  const topology: Topology = {
    coordinator: { kind: 'coordinator', name: 'coordinator' },
    nodes: Array.from({ length: shards }, (_, at) => node(at + 1)),
    siteOfShard: node,
    siteOfRemote: () => present<Site>(undefined, 'a remote site'),
    reachable: () => true,
    layout: () => layout,
    otherLayouts: () => [],
    statistics: ({ name }) => present(tables.get(name)).statistics,
  };
  const resolve: Resolver = ({ name }) => {
    const { table } = present(tables.get(name), `the table ${name}`);
    return { kind: 'table', schema: NAMES.schema, name, columns: table.columns, table };
  };
  const environment = { ...NAMES, now: 0n, statementStart: 0n, timeZone: 'UTC', version: '' };
  return (sql) => {
    const newColumn = columnMaker();
    const query = bindQuery((parseStatement(sql) as SelectStatement).query, {
      resolve,
      environment,
      newColumn,
      parameters: [],
    });
    return planQuery(query, { topology, newColumn, destination: 'client' });
  };
}

async function tablesIn(data: string, shards: number): Promise<Tables> {
  const duckdb = await overFiles(data);
  const tables = new Map<string, { table: StoredTable; statistics: TableStatistics }>();
  for (const [name, key] of Object.entries(SHARD_KEYS)) {
    const described = await peerAnswerOf(duckdb, `DESCRIBE ${name}`);
    const columns = described.map(([column, type], at) => ({
      id: at + 1,
      name: String(column),
      type: parseTypeName(String(type)),
      notNull: false,
    }));
    const ids = columns.filter((column) => column.name === key).map(({ id }) => id);
    const placement = key === 'all' ? { kind: 'mirror' } : { kind: 'sharded', layout: 1, key: ids };
    // The planner reads no more of a table.
    const table = {
      kind: 'stored',
      id: tables.size + 1,
      name,
      columns,
      placement,
      indexes: [],
    } as unknown as StoredTable;
    tables.set(name, { table, statistics: await statisticsOf(duckdb, name, shards) });
  }
  duckdb.closeSync();
  return tables;
}

async function statisticsOf(duckdb: DuckDBConnection, table: string, times: number): Promise<TableStatistics> {
  const [counts = []] = await peerAnswerOf(duckdb, `SELECT count(*), approx_count_distinct(COLUMNS(*)) FROM ${table}`);
  const [rows = 0, ...distinct] = counts.map(Number);
  const grown = (count: number): number => (count > Math.max(FIXED_ROWS, rows / 1000) ? count * times : count);
  return {
    rows: grown(rows),
    columns: new Map(distinct.map((count, at) => [at + 1, { nulls: 0, distinct: grown(count) }])),
  };
}
