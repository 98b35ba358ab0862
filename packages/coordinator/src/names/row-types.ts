// A table's name is also that of the type of its rows.
import { type DefinedType, rowType, type Schema, type Table } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { isBuiltinType, quoteIfNeeded } from '@colonnade/sql';
import type { NameContext } from '../session/contexts.ts';

export function spellingOf(schema: Schema, name: string): string {
  const bare = (schema.name === 'public' || schema.session !== undefined) && !isBuiltinType(name);
  return bare ? quoteIfNeeded(name) : `${quoteIfNeeded(schema.name)}.${quoteIfNeeded(name)}`;
}

/** The type of a table's rows has the table's own id. */
export function rowTypeOf({ state }: NameContext, { id, schema, name, owner, columns }: Table): DefinedType {
  const spelling = spellingOf(present(state.schemas.get(schema)), name);
  return { id, schema, name, owner, type: rowType(columns, { id, name, spelling, ofTable: true }) };
}

export function typeWithId(context: NameContext, id: number): DefinedType | undefined {
  const table = context.state.tables.get(id);
  return table ? rowTypeOf(context, table) : context.state.types.get(id);
}
