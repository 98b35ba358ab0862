import { compareValues, type Schema, schemasIn, type Table, tablesIn } from '@colonnade/catalog';
import type { NameContext } from '../session/contexts.ts';
import { schemaOf } from './lookup.ts';
import { isVisible } from './temporary.ts';

export type ListedTable = Table & { readonly schemaName: string };

/** What a user may use of a database, in the order of the names. */
export interface DatabaseObjects {
  readonly database: string;
  readonly schemas: readonly string[];
  readonly tables: readonly ListedTable[];
}

export function listObjects(context: NameContext): DatabaseObjects {
  const { state, database, rights } = context;
  const tables = visibleTables(context).map((table) => ({ ...table, schemaName: schemaOf(context, table).name }));
  const usable = schemasIn(state, database.id)
    .filter((schema) => isVisible(context, schema))
    .filter((schema) => rights.onSchema(schema, 'usage') || rights.onSchema(schema, 'create'));
  const schemas = new Set([...usable.map(({ name }) => name), ...tables.map(({ schemaName }) => schemaName)]);
  return {
    database: database.name,
    schemas: [...schemas].sort(compareValues),
    tables: tables.sort((a, b) => compareValues(a.schemaName, b.schemaName) || compareValues(a.name, b.name)),
  };
}

export function visibleTables(context: NameContext): Table[] {
  return tablesIn(
    context.state,
    schemasOf(context).map(({ id }) => id),
  ).filter((table) => context.rights.onTable(table));
}

export function schemasOf(context: NameContext): Schema[] {
  return schemasIn(context.state, context.database.id).filter((schema) => isVisible(context, schema));
}
