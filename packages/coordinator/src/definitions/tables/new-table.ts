// What making any kind of table or view has in common.
import { type Grant, put, type Schema, type Table, type TableColumn } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { StatementContext } from '../../session/context.ts';
import { findSystemTable } from '../../system/system-tables.ts';
import { relationNames } from './constraints.ts';

export const MAX_COLUMNS = 1600;

export type NewTable = Pick<Table, 'id' | 'schema' | 'name' | 'owner' | 'grants' | 'columns'>;

export function numberColumns(columns: readonly Omit<TableColumn, 'id'>[]): TableColumn[] {
  if (columns.length === 0) throw new ColonnadeError('42P16', 'a table needs at least one column');
  if (columns.length > MAX_COLUMNS) throw new ColonnadeError('54011', `tables can have at most ${MAX_COLUMNS} columns`);
  const names = new Set<string>();
  return columns.map((column, position) => {
    const { name } = column;
    if (names.has(name)) throw new ColonnadeError('42701', `column "${name}" specified more than once`);
    names.add(name);
    return { ...column, id: position + 1 };
  });
}

export async function newTable(
  context: StatementContext,
  schema: Schema,
  name: string,
  columns: readonly TableColumn[],
): Promise<NewTable> {
  const { state, owner, actor } = context;
  if (relationNames(context, schema.id).includes(name))
    throw new ColonnadeError('42P07', `relation "${name}" already exists`);
  checkNotHidden(name);
  const grants: Grant[] = present(state.databases.get(schema.database))
    .futureGrants.filter((grant) => (grant.schema ?? schema.id) === schema.id)
    .filter((grant) => grant.creator === undefined || grant.creator === owner.id || grant.creator === actor.id)
    .map(({ grantee, privilege }) => ({ grantee, privilege }));
  return { id: await context.newId(), schema: schema.id, name, owner: owner.id, grants, columns };
}

/** `pg_catalog` is searched first, so queries would not find a table that had one of its names. */
export function checkNotHidden(name: string): void {
  if (findSystemTable(name)) throw new ColonnadeError('42939', `table name "${name}" is reserved for pg_catalog`);
}

export function addTable(context: StatementContext, table: Table): Table {
  context.transaction.add([put('tables', table)]);
  return table;
}
