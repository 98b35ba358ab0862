// Compares a mirror with its PostgreSQL.
import { expect, vi } from 'vitest';
import { type Reached, statusOf } from './servers.ts';

const COLUMNS = (schemas: string[]) => `
  SELECT table_schema || '.' || table_name, column_name, udt_name, is_nullable, character_maximum_length, collation_name
  FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
  WHERE table_schema IN ('${schemas.join("', '")}') AND table_type = 'BASE TABLE' ORDER BY ordinal_position`;

const KEYS = (table: string) => `
  SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = '${table}'::regclass AND contype IN ('p', 'u')`;

/** The columns, keys and rows of each table. */
export async function contentsOf(server: Reached, schemas: string[], tables: string[]) {
  const columns = await server.lines(COLUMNS(schemas));
  const contents: Record<string, object> = {};
  for (const table of tables) {
    contents[table] = {
      columns: columns.filter((line) => line.startsWith(`${table}|`)),
      keys: (await server.lines(KEYS(table))).sort(),
      rows: (await server.lines(`TABLE ${table}`)).sort(),
    };
  }
  return contents;
}

/** Waits until the subscription has all that the publisher now has in those schemas. */
export async function equalled(mirror: Reached, publisher: Reached, name: string, schemas = [name]) {
  const tables = await publisher.lines(
    `SELECT DISTINCT schemaname || '.' || tablename FROM pg_publication_tables WHERE pubname = '${name}'`,
  );
  const expected = await contentsOf(publisher, schemas, tables);
  const check = async () => {
    const status = await statusOf(mirror, name);
    expect(status).toBe('streaming|∅|∅');
    expect(await contentsOf(mirror, schemas, tables)).toEqual(expected);
  };
  await vi.waitFor(check, { timeout: Number(process.env.PATIENCE_MS ?? 30_000), interval: 100 });
}
