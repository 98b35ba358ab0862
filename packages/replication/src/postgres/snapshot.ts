import { randomBytes } from 'node:crypto';
import { present } from '@colonnade/protocol';
import pg from 'pg';
import { nameOf, type PostgresTable, sourceOf } from './published-tables.ts';
import { firstRow } from './server.ts';

/** Opens a transaction that sees exactly the commits before the position of a new slot, which ends with the connection. */
export async function beginAtNewSlot(client: pg.Client): Promise<{ temporary: string; position: string }> {
  const temporary = `colonnade_${randomBytes(8).toString('hex')}`;
  await client.query('BEGIN READ ONLY ISOLATION LEVEL REPEATABLE READ');
  const made = await firstRow(client, `CREATE_REPLICATION_SLOT ${temporary} TEMPORARY LOGICAL pgoutput USE_SNAPSHOT`);
  return { temporary, position: present(made.consistent_point) };
}

/**
 * Locks the tables, and gives one that was changed first. A snapshot does not cover that: a table that has been
 * rewritten or truncated since reads as empty, and a name leads to whatever has it now.
 */
export async function lockTables(
  client: pg.Client,
  tables: readonly PostgresTable[],
): Promise<PostgresTable | undefined> {
  for (const table of tables) {
    await client.query(`SELECT FROM ${sourceOf(table)} LIMIT 0`);
    if ((await firstRow(client, isChanged(table))).changed === 't') return table;
  }
  return undefined;
}

/** The catalog's tables are read at the snapshot, and its functions tell of the present. */
const isChanged = (table: PostgresTable): string => `
  WITH RECURSIVE part (oid) AS (
    SELECT ${table.id}::oid
    UNION ALL SELECT inhrelid FROM pg_inherits JOIN part ON inhparent = part.oid WHERE ${table.partitioned})
  SELECT ${pg.escapeLiteral(nameOf(table))}::regclass <> ${table.id}::oid
    OR EXISTS (
      SELECT FROM part JOIN pg_class USING (oid)
      WHERE nullif(relfilenode, 0) IS DISTINCT FROM pg_relation_filenode(oid)
        OR oid <> ${table.id} AND oid NOT IN (SELECT relid FROM pg_partition_tree(${table.id}))) AS changed`;
