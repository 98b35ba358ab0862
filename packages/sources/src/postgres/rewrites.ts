// To a snapshot from before a TRUNCATE, or an ALTER TABLE that rewrites it, a table is empty. Where one could not be
// locked before the snapshot was taken, that is at least found out.
import { FIRST_USER_OID } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Row } from './pool.ts';

/** Locks tables as a query does, with all that is under them. Unlike LOCK, it needs a grant on only one column. */
export const touch = (tables: readonly string[]): string =>
  tables.map((table) => `SELECT FROM ${table} LIMIT 0;`).join(' ');

/**
 * Gives a row for each table that this transaction has locked, and whose file is not the one that its snapshot knows.
 * The functions see the catalog as it is now.
 */
export const REWRITTEN_QUERY = `SELECT format('"%s"."%s"', VARIADIC o.object_names) AS rewritten
FROM pg_locks l LEFT JOIN pg_class c ON c.oid = l.relation, pg_identify_object_as_address('pg_class'::regclass, l.relation, 0) o
WHERE l.pid = pg_backend_pid() AND l.locktype = 'relation' AND l.relation >= ${FIRST_USER_OID} AND o.type = 'table'
  AND c.relfilenode IS DISTINCT FROM coalesce(pg_relation_filenode(l.relation), 0)`;

export function checkNotRewritten(rows: readonly Row[]): void {
  const table = rows.find((row) => row.rewritten)?.rewritten;
  if (table) throw new ColonnadeError('40001', `table ${table} was rewritten during the statement`);
}
