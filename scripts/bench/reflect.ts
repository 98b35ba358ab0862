// The catalog queries with which ORMs learn a schema. Some ask about all tables at once, and some about each in turn.
import type pg from 'pg';
import { postgresInstalled, startPostgres } from '../../test/support/postgres.ts';
import { connectPg, postgresUrl } from '../../test/support/postgres-clients.ts';
import { LocalCluster } from '../local-cluster.ts';
import { duration, report } from './figures.ts';
import { printHeading, printTimes, time } from './timing.ts';

const TARGET = 3;
const AS_TEXT = { getTypeParser: () => (text: string) => text };

const FROM_TABLES = 'pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace';
const OWN = "c.relkind IN ('r', 'p') AND pg_table_is_visible(c.oid) AND n.nspname <> 'pg_catalog'";

const COLUMNS = `SELECT c.relname, a.attname, format_type(a.atttypid, a.atttypmod), a.attnotnull, a.attidentity,
    pg_get_expr(d.adbin, d.adrelid), col_description(a.attrelid, a.attnum)
  FROM ${FROM_TABLES} JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
    LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum`;
const CONSTRAINTS = `SELECT c.relname, k.conname, k.contype, pg_get_constraintdef(k.oid, true), obj_description(k.oid, 'pg_constraint')
  FROM ${FROM_TABLES} JOIN pg_constraint k ON k.conrelid = c.oid`;
const INDEXES = `SELECT c.relname, i.relname, x.indisunique, x.indisprimary, x.indkey, pg_get_indexdef(x.indexrelid)
  FROM ${FROM_TABLES} JOIN pg_index x ON x.indrelid = c.oid JOIN pg_class i ON i.oid = x.indexrelid`;
const STANDARD_COLUMNS = `SELECT table_name, column_name, data_type, character_maximum_length, is_nullable, column_default
  FROM information_schema.columns WHERE table_schema = 'public'`;

/** As SQLAlchemy, Kysely and Prisma ask. */
const AT_ONCE = [
  `SELECT c.relname, obj_description(c.oid, 'pg_class') FROM ${FROM_TABLES} WHERE ${OWN} ORDER BY 1`,
  `${COLUMNS} WHERE ${OWN} ORDER BY c.relname, a.attnum`,
  `${CONSTRAINTS} WHERE ${OWN} ORDER BY 1, 2`,
  `${INDEXES} WHERE ${OWN} ORDER BY 1, 2`,
  `SELECT c.relname, k.conname, array_agg(a.attname ORDER BY key.position)
    FROM ${FROM_TABLES} JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype = 'p'
      CROSS JOIN unnest(k.conkey) WITH ORDINALITY key (attnum, position)
      JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = key.attnum
    WHERE ${OWN} GROUP BY 1, 2 ORDER BY 1`,
  `${STANDARD_COLUMNS} ORDER BY table_name, ordinal_position`,
];

/** As Rails, Django, Knex and Sequelize ask. */
const inTurn = (table: string): string[] => [
  `${COLUMNS} WHERE c.oid = '${table}'::regclass ORDER BY a.attnum`,
  `${CONSTRAINTS} WHERE c.relname = '${table}' AND pg_table_is_visible(c.oid) ORDER BY 2`,
  `${INDEXES} WHERE c.relname = '${table}' AND n.nspname = 'public' ORDER BY 2`,
  `${STANDARD_COLUMNS} AND table_name = '${table}' ORDER BY ordinal_position`,
];

const definition = (at: number): string => `
  CREATE TABLE t${at} (
    id bigint PRIMARY KEY, parent bigint REFERENCES t${at >> 1}, code varchar(20) NOT NULL, name text, note jsonb,
    amount numeric(12,2) DEFAULT 0, quantity integer CHECK (quantity > 0), active boolean DEFAULT true, day date, made timestamptz DEFAULT now()
  );
  CREATE INDEX ON t${at} (day, code);
  COMMENT ON TABLE t${at} IS 'table ${at}'`;

async function answers(client: pg.Client, queries: readonly string[]): Promise<string> {
  const rows: unknown[] = [];
  for (const text of queries) rows.push((await client.query({ text, rowMode: 'array' })).rows);
  return JSON.stringify(rows);
}

/** `each` tables are asked about in turn. The first query after the last CREATE is timed too. */
export async function benchReflect({ tables, each }: { tables: number; each: number }): Promise<void> {
  if (!postgresInstalled) throw new Error('PostgreSQL, the peer for reflection, is not installed');
  const postgres = await startPostgres();
  const clients = [await connectPg(postgresUrl(new LocalCluster(1).url), { types: AS_TEXT }), postgres.client];
  for (let at = 0; at < tables; at++) await Promise.all(clients.map((client) => client.query(definition(at))));
  await postgres.client.query('ANALYZE');
  const workloads = {
    'all at once': AT_ONCE,
    'all at once, again': AT_ONCE,
    'table by table': Array.from({ length: Math.min(each, tables) }, (_, at) => inTurn(`t${at}`)).flat(),
  };
  const figures: [string, number, number][] = [];
  printHeading('PostgreSQL');
  for (const [name, queries] of Object.entries(workloads)) {
    const [results, times] = [new Set<string>(), [] as number[]];
    for (const client of clients) times.push(await time(async () => results.add(await answers(client, queries))));
    if (results.size > 1) throw new Error(`the answers to "${name}" differ`);
    const [ours = 0, theirs = 0] = times;
    printTimes(name, [ours, theirs]);
    figures.push([name, ours, theirs]);
  }
  for (const [name, ours, theirs] of figures)
    report(
      `reflecting ${tables} tables ${name}, against PostgreSQL`,
      ours / theirs,
      { most: TARGET, unit: '×' },
      `${duration(ours)} and ${duration(theirs)}`,
    );
  await Promise.all([clients[0]?.end(), postgres.stop()]);
}
