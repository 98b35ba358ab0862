import { select } from '../api.ts';

interface Named {
  readonly name: string;
  /** As SQL must write it. */
  readonly quoted: string;
}

/** A table or a view. */
export interface Relation extends Named {
  readonly schema: string;
  /** With its schema. */
  readonly qualified: string;
  readonly columns: readonly (Named & { readonly type: string })[];
}

const RELATIONS = `SELECT s.name AS schema, t.name, quote_ident(t.name) AS quoted,
  quote_ident(s.name) || '.' || quote_ident(t.name) AS qualified,
  json_agg(json_build_object('name', c.name, 'quoted', quote_ident(c.name), 'type', c.type) ORDER BY c.number) AS columns
FROM sys.tables t JOIN sys.schemas s ON s.id = t.schema_id JOIN sys.columns c ON c.table_id = t.id
GROUP BY t.system, s.name, t.name ORDER BY t.system, s.name, t.name`;

export async function loadRelations(database: string, signal: AbortSignal): Promise<Relation[]> {
  const rows = await select<Record<keyof Relation, string>>({ database, sql: RELATIONS }, signal);
  return rows.map((row) => ({ ...row, columns: JSON.parse(row.columns) }));
}
