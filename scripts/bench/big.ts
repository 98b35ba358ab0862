import { connect, type Database } from '@colonnade/client';
import type { PlanDescription } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import { LocalCluster } from '../local-cluster.ts';
import { answerOf, Contest, type ContestOptions } from './contest.ts';
import { withPeakMemory } from './memory.ts';
import { printHeading } from './timing.ts';

const QUERY_MEMORY = '512MB';

// The sum needs both sides of each pair, so that neither can be aggregated before the join.
const joinOn = (key: string): string => `SELECT count(*), sum((l.v * r.v) % 1000) FROM l JOIN r ON l.${key} = r.k`;

const QUERIES = {
  join: joinOn('k'),
  'skewed join': joinOn('skewed'),
  'count distinct': 'SELECT count(DISTINCT k) FROM l',
};

/** Multiplying by a prime scatters the keys, and repeats none. In `skewed`, half the rows have the key 1. */
function rowsOf(count: number, prime: number): string {
  const key = `(id * ${prime}) % ${count}`;
  return `SELECT id, ${key} AS k, CASE WHEN id % 2 = 0 THEN 1 ELSE ${key} END AS skewed, id % 9973 AS v
    FROM generate_series(CAST(1 AS bigint), ${count}) AS series(id)`;
}

/** A row in a hundred of the join's result is counted on the node that makes it. */
async function busiestShare(db: Database): Promise<string> {
  const sampled = 'SELECT l.id FROM l JOIN r ON l.skewed = r.k WHERE (l.v + r.v) % 100 = 0';
  const [[json] = []] = await answerOf(db, `EXPLAIN (ANALYZE, FORMAT JSON) ${sampled}`);
  const { fragments }: PlanDescription = JSON.parse(String(json));
  const rows = present(fragments.at(-2)?.tasks).map((task) => task.rows);
  return ((Math.max(...rows) * rows.length) / rows.reduce((sum, count) => sum + count)).toFixed(2);
}

export async function benchBig(options: ContestOptions & { readonly rows: number }): Promise<void> {
  const tables = Object.entries({ l: rowsOf(options.rows, 15_485_863), r: rowsOf(options.rows, 32_452_843) });
  const cluster = new LocalCluster(options.nodes);
  const db = await connect(cluster.url);
  for (const [table, rows] of tables) {
    await db.execute(`CREATE TABLE ${table} (id bigint, k bigint, skewed bigint, v bigint) WITH (shard_key = 'id')`);
    await db.execute(`INSERT INTO ${table} ${rows}`);
  }
  await db.close();
  cluster.restart(`query_memory=${QUERY_MEMORY}`);
  const contest = await Contest.open(cluster, options);
  for (const [table, rows] of tables) await contest.duckdb.run(`CREATE TABLE ${table} AS ${rows}; CHECKPOINT`);
  console.log(`${options.rows} rows in each table. A node has ${QUERY_MEMORY} for a query, and DuckDB has no limit.`);
  printHeading('DuckDB');
  for (const [name, sql] of Object.entries(QUERIES))
    await withPeakMemory(cluster.nodes, () => contest.compare(name, sql));
  console.log(`In the skewed join, the busiest node joins ${await busiestShare(contest.db)} times the mean of rows.`);
  await contest.close();
}
