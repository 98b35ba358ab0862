// What making any kind of table or view has in common.

import { findType, type Grant, put, type Schema, type Table, type TableColumn } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { findSystemTable } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import { relationNames } from '../../tables/indexes.ts';

export type NewTable = Pick<Table, 'id' | 'schema' | 'name' | 'owner' | 'grants' | 'columns'>;

export async function newTable(
  context: DefinitionContext,
  schema: Schema,
  name: string,
  columns: readonly TableColumn[],
): Promise<NewTable> {
  checkFreeRelationName(context, schema.id, name);
  const grants = defaultGrants(context, schema);
  return { id: await context.newId(), schema: schema.id, name, owner: context.owner.id, grants, columns };
}

/** What ALTER DEFAULT PRIVILEGES gives on a new table, or on a new sequence. */
export function defaultGrants({ state, owner, actor }: DefinitionContext, schema: Schema, on?: 'sequences'): Grant[] {
  return present(state.databases.get(schema.database))
    .futureGrants.filter((grant) => grant.on === on && (grant.schema ?? schema.id) === schema.id)
    .filter((grant) => grant.creator === undefined || grant.creator === owner.id || grant.creator === actor.id)
    .map(({ grantee, privilege, grantable }) => ({ grantee, privilege, ...(grantable && { grantable }) }));
}

export function checkFreeRelationName(context: NameContext, schema: number, name: string): void {
  if (relationNames(context, schema).includes(name))
    throw new ColonnadeError('42P07', `relation "${name}" already exists`);
  if (findType(context.state, schema, name)) throw new ColonnadeError('42710', `type "${name}" already exists`);
  checkNotHidden(context, name);
}

/** `pg_catalog` is searched first, so queries would not find a table that had one of its names. */
function checkNotHidden(context: NameContext, name: string): void {
  if (findSystemTable(context, name))
    throw new ColonnadeError('42939', `table name "${name}" is reserved for pg_catalog`);
}

export function addTable(context: DefinitionContext, table: Table): Table {
  context.transaction.add([put('tables', table)]);
  return table;
}
