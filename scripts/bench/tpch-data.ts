// TPC-H's tables and queries, which the user supplies, and clusters that have them.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { connect } from '@colonnade/client';
import { quoteText } from '@colonnade/protocol';
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import { LocalCluster } from '../local-cluster.ts';
import { fileOf } from './generated-files.ts';

export interface TpchFiles {
  readonly data: string;
  readonly queries: string;
}

export interface NamedQuery {
  readonly name: string;
  readonly sql: string;
}

export const SHARD_KEYS = {
  lineitem: 'l_orderkey',
  orders: 'o_orderkey',
  part: 'p_partkey',
  partsupp: 'ps_partkey',
  customer: 'c_custkey',
  supplier: 'all',
  nation: 'all',
  region: 'all',
};
export const TABLES = Object.keys(SHARD_KEYS);
const ORDERS_A_SCALE = 1_500_000;

export function queriesIn(directory: string, only?: readonly string[]): NamedQuery[] {
  const files = readdirSync(directory).filter((file) => file.endsWith('.sql'));
  if (files.length === 0) throw new Error(`${directory} has no .sql file`);
  const names = only ?? files.sort().map((file) => basename(file, '.sql'));
  return names.map((name) => ({ name, sql: readFileSync(join(directory, `${name}.sql`), 'utf8') }));
}

/** A DuckDB that reads the files where they are. */
export async function overFiles(data: string): Promise<DuckDBConnection> {
  const duckdb = await (await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' })).connect();
  for (const table of TABLES) await duckdb.run(`CREATE VIEW ${table} AS FROM ${quoteText(fileOf(data, table))}`);
  return duckdb;
}

export async function scaleOf(data: string): Promise<number> {
  const duckdb = await overFiles(data);
  const [[orders] = []] = (await duckdb.runAndReadAll('SELECT count(*) FROM orders')).getRows();
  duckdb.closeSync();
  return Number(orders) / ORDERS_A_SCALE;
}

/** Under `keep`, each scale and number of nodes has a cluster of its own, which is loaded once. */
export async function loadedCluster(data: string, nodes: number, keep?: string): Promise<LocalCluster> {
  const cluster = new LocalCluster(nodes, keep && join(keep, `scale-${await scaleOf(data)}-nodes-${nodes}`));
  const db = await connect(cluster.url);
  const loaded = (await db.query('SELECT name FROM sys.tables')).toArray().map(({ name }) => name);
  await db.close();
  for (const [table, key] of Object.entries(SHARD_KEYS))
    if (!loaded.includes(table)) await cluster.run('load', table, fileOf(data, table), '--create', '--shard', key);
  return cluster;
}
