import type { Queryable } from '@colonnade/client';
import { ColonnadeError } from '@colonnade/protocol';
import { parseIdentifiers, parseTableName } from '@colonnade/sql';

export interface FoundTable {
  readonly id: number;
  readonly schema: string;
  readonly name: string;
  readonly type: string;
}

export const TABLES = `sys.tables t
  JOIN sys.schemas s ON s.id = t.schema_id JOIN sys.table_types k ON k.table_type_id = t.type`;

/** The columns of the table whose id is `$1`. */
export const COLUMNS =
  'SELECT name AS "column", type, "null" AS nullable FROM sys.columns WHERE table_id = $1 ORDER BY number';

const NAMESAKES = `SELECT t.id, s.name AS schema, t.name, lower(k.table_type_name) AS type, current_user AS viewer
  FROM ${TABLES} WHERE t.name = $1`;

/** Resolves a name as a statement would, but needs no right to read the table. */
export async function findTable(
  db: Queryable,
  text: string,
  { signal, hint }: { readonly signal?: AbortSignal | undefined; readonly hint?: string },
): Promise<FoundTable> {
  const { schema, name } = parseTableName(text);
  const namesakes = (await db.query(NAMESAKES, [name], { signal })).toArray();
  for (const wanted of schema === undefined ? await searchPath(db, signal) : [schema]) {
    const table = namesakes.find((row) => row.schema === (wanted === '$user' ? row.viewer : wanted));
    if (table) return table;
  }
  throw new ColonnadeError('42P01', `relation "${schema ? `${schema}.` : ''}${name}" does not exist`, { hint });
}

async function searchPath(db: Queryable, signal: AbortSignal | undefined): Promise<string[]> {
  const path: string = (await db.query('SHOW search_path', [], { signal })).getChildAt(0)?.get(0);
  return path ? parseIdentifiers(path) : [];
}
