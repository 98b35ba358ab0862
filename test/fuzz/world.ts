import type pg from 'pg';
import type { Clusters } from '../corpus/clusters.ts';
import { stepsFor, stored } from '../corpus/placement.ts';
import { difference, runOnColonnade, runOnPostgres } from '../corpus/results.ts';
import type { Servers as ForeignServers } from '../corpus/servers.ts';
import type { RandomQuery } from './generate/queries.ts';
import type { RandomTable } from './generate/schema.ts';
import { namesakes, PLAIN_PATH } from './generate/search-paths.ts';

export interface Servers {
  clusters: Clusters;
  postgres: pg.Client;
  /** If given, the tables are theirs. */
  foreign?: ForeignServers;
}

/** A query is skipped if PostgreSQL gives no rows to compare with, or too many, or for a known refusal. */
export type Verdict =
  | { kind: 'same'; rows: number }
  | { kind: 'skipped'; reason: string }
  /** `symptom` is our SQLSTATE, or `rows`. Shrinking keeps it. */
  | { kind: 'different'; symptom: string; description: string };

export type Check = (query: RandomQuery) => Promise<Verdict>;

const MAX_ROWS = 5000;
/** The manual lists these. They cannot be told from a query's text alone, and so are generated. */
const isKnownRefusal = (sql: string, message: string) =>
  /CTE within nested correlated subqueries/.test(message) ||
  (/INTERSECT|EXCEPT/.test(sql) && /trailing spaces of a char of no length/.test(message));
let worlds = 0;

/** Loads the tables into both systems for as long as `use` runs. */
export async function inWorld<T>(
  { clusters, postgres, foreign }: Servers,
  tables: RandomTable[],
  use: (check: Check) => Promise<T>,
): Promise<T> {
  const schema = `world_${++worlds}`;
  const steps = tables.flatMap((table) => [
    ...stepsFor(table, stored()).map((step) => step.sql),
    `ANALYZE ${table.name}`,
  ]);
  await postgres.query(
    [`CREATE SCHEMA ${schema}`, `SET search_path = ${schema}`, ...steps, "SET statement_timeout = '1s'"].join(';'),
  );
  const session = await clusters.load(
    'three',
    schema,
    tables.map((table) => [table, table.placement]),
    foreign,
  );
  const onBoth = (sql: string) => Promise.all([postgres.query(sql), session.execute(sql)]);
  const inSchemas = (text: string) => text.replace('main', schema).replaceAll('other', `${schema}_other`);
  await onBoth(`CREATE SCHEMA ${schema}_other`);
  for (const table of namesakes(tables))
    for (const { sql } of stepsFor({ ...table, name: inSchemas(table.name) }, stored())) await onBoth(sql);
  let current = '';
  const result = await use(async ({ sql, ordered, path = PLAIN_PATH }) => {
    if (path !== current) await onBoth(`SET search_path = ${inSchemas(path)}`);
    current = path;
    const expected = await runOnPostgres(postgres, sql);
    if (expected.kind !== 'rows')
      return { kind: 'skipped', reason: expected.kind === 'error' ? expected.code : expected.tag };
    if (expected.rows.length > MAX_ROWS) return { kind: 'skipped', reason: 'too many rows' };
    const actual = await runOnColonnade(session, sql);
    if (actual.kind === 'error' && actual.code === '0A000' && isKnownRefusal(sql, actual.message!))
      return { kind: 'skipped', reason: 'refused' };
    const description = difference(expected, actual, { ordered, exactText: false });
    if (!description) return { kind: 'same', rows: expected.rows.length };
    return { kind: 'different', symptom: actual.kind === 'error' ? actual.code : 'rows', description };
  });
  await session.close();
  const schemas = `${schema}, ${schema}_other`;
  await Promise.all([
    clusters.drop(schemas),
    postgres.query(`RESET statement_timeout; DISCARD TEMP; DROP SCHEMA ${schemas} CASCADE`),
  ]);
  return result;
}
