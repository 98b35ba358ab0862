// Writes packages/sql/src/postgres/catalogs.ts from a live PostgreSQL's catalogs.
import type pg from 'pg';
import { constant, wrapped } from './builtin-lists.ts';

/** A domain of `information_schema` is listed as its base type, which is what clients are sent. */
const SHAPES = `
  SELECT concat_ws(',', nspname || '.' || relname, relkind, CASE nspname WHEN 'pg_catalog' THEN c.oid END) || ' ' ||
    string_agg(attname || ':' || coalesce(base.typname, t.typname) || CASE WHEN attnotnull THEN '!' ELSE '' END, ' ' ORDER BY attnum)
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace JOIN pg_attribute ON attrelid = c.oid
    JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_type base ON base.oid = t.typbasetype
  WHERE nspname IN ('pg_catalog', 'information_schema') AND relkind IN ('r', 'v') AND attnum > 0
  GROUP BY nspname, c.oid ORDER BY nspname, relname`;

export async function catalogLists(client: pg.Client) {
  const words = async (text: string) => (await client.query({ text, rowMode: 'array' })).rows.flat() as string[];
  return [
    '// The catalogs of PostgreSQL 15. Written by `npx vitest run test/postgres/refusals.test.ts -u`.\n',
    constant(
      'CATALOGS',
      'Each table or view with its kind and OID, and then its columns. `!` is for NOT NULL.',
      (await words(SHAPES)).map((shape) => wrapped(shape.split(' '))).join('\n\n'),
    ),
  ].join('\n');
}
