// From the names in a statement to the catalog's objects, with the errors that users see.

import {
  type Database,
  findPredefinedRole,
  findRole,
  findSchema,
  findSequence,
  findTable,
  hasSegments,
  type Privilege,
  PUBLIC_ROLE,
  Rights,
  type Role,
  type Schema,
  type Sequence,
  type StoredTable,
  type Table,
  type TableColumn,
  tableKindOf,
} from '@colonnade/catalog';
import { ColonnadeError, type ErrorSubject, present, unsupported } from '@colonnade/protocol';
import { CURRENT_USER, SESSION_USER, type TableName } from '@colonnade/sql';
import type { DefinitionContext, NameContext, SystemRelation } from '../session/contexts.ts';
import { noteAccess } from './own-writes.ts';
import { CATALOG_SCHEMA, lookupPath, SYSTEM_SCHEMAS, searchPath } from './search-path.ts';
import { isVisible, makeTemporarySchema, TEMPORARY_SCHEMA, temporaryName, temporarySchema } from './temporary.ts';

export function kindOf(table: Pick<Table, 'kind'>): string {
  return tableKindOf(table).name;
}

/** For an error about one of a table's columns or constraints. */
export function subjectOf(
  context: NameContext,
  table: Table,
  part: Pick<ErrorSubject, 'column' | 'constraint'> = {},
): ErrorSubject {
  return { schema: schemaOf(context, table).name, table: table.name, ...part };
}

/** Such as `merge table "sales"`. */
export function labelOf(table: Table): string {
  return `${kindOf(table)} "${table.name}"`;
}

export function written({ schema, name }: TableName): string {
  return schema === undefined ? name : `${schema}.${name}`;
}

export function checkDatabase(context: NameContext, { database, position }: TableName): void {
  if (database === undefined || database === context.database.name) return;
  throw unsupported('a reference to another database', { position, hint: 'Create a remote table for it.' });
}

/** A role that is granted something, or is granted itself. Only there may a predefined one be named. */
export function requireAnyRole(context: NameContext, name: string): Role {
  return findRole(context.state, name) ?? findPredefinedRole(name) ?? requireRole(context, name);
}

export function granteeNamed(context: NameContext, name: string): number {
  return name === 'public' ? PUBLIC_ROLE : requireAnyRole(context, name).id;
}

export function requireRole(context: NameContext, name: string): Role {
  if (name === CURRENT_USER) return context.actor;
  if (name === SESSION_USER) return context.user;
  const role = findRole(context.state, name);
  if (role) return role;
  if (findPredefinedRole(name))
    throw unsupported(`this use of the predefined role "${name}"`, { hint: 'Grant it to a role of your own.' });
  throw new ColonnadeError('42704', `role "${name}" does not exist`);
}

export function requireSchema(context: NameContext, name: string): Schema {
  if (SYSTEM_SCHEMAS.includes(name))
    throw new ColonnadeError('42501', `permission denied: schema "${name}" cannot be changed`);
  const schema = findSchema(context.state, context.database.id, name);
  if (schema && !schema.session) return schema;
  throw new ColonnadeError('3F000', `schema "${name}" does not exist`);
}

export function schemaOf(context: NameContext, { schema }: { readonly schema: number }): Schema {
  return present(context.state.schemas.get(schema));
}

export function schemasToSearch(context: NameContext, name: TableName): Schema[] {
  checkDatabase(context, name);
  if (name.schema === undefined) {
    const path = lookupPath(context);
    // A system table hides its namesakes further on.
    const end = path.findIndex((entry) => !entry.schema && findSystemTable(context, name.name, entry.name));
    return path.slice(0, end < 0 ? undefined : end).flatMap(({ schema }) => schema ?? []);
  }
  if (SYSTEM_SCHEMAS.includes(name.schema)) requireSchema(context, name.schema);
  const schema =
    name.schema === TEMPORARY_SCHEMA
      ? temporarySchema(context)
      : findSchema(context.state, context.database.id, name.schema);
  return schema && isVisible(context, schema) ? [schema] : [];
}

/** Of a table and a sequence with one name, the first on the search path hides the other. */
export function lookUpRelation(context: NameContext, name: TableName): Table | Sequence | undefined {
  const { state } = context;
  return schemasToSearch(context, name)
    .map(({ id }) => findTable(state, id, name.name) ?? findSequence(state, id, name.name))
    .find(Boolean);
}

export function lookUpTable(context: NameContext, name: TableName): Table | undefined {
  const found = lookUpRelation(context, name);
  return found && 'kind' in found ? found : undefined;
}

export function lookUpSequence(context: NameContext, name: TableName): Sequence | undefined {
  const found = lookUpRelation(context, name);
  return found && 'kind' in found ? undefined : found;
}

export function requireColumn(table: Pick<Table, 'name' | 'columns'>, name: string): TableColumn {
  const column = table.columns.find((candidate) => candidate.name === name);
  if (column) return column;
  throw new ColonnadeError('42703', `column "${name}" of relation "${table.name}" does not exist`);
}

export function requireStored(table: Table, done: string, orMaterialized = false): StoredTable {
  if (hasSegments(table) && (orMaterialized || !table.materialized)) return table;
  throw new ColonnadeError('42809', `${labelOf(table)} cannot be ${done}`);
}

export function noSuchTable(name: TableName): ColonnadeError {
  return new ColonnadeError('42P01', `relation "${written(name)}" does not exist`, { position: name.position });
}

export const denialOf = (table: Table): string => `permission denied for ${kindOf(table)} ${table.name}`;

export function permissionDenied(table: Table, detail?: string): ColonnadeError {
  return new ColonnadeError('42501', denialOf(table), { detail });
}

export function requireControl(context: NameContext, table: Table): void {
  if (!context.rights.controls(table))
    throw new ColonnadeError('42501', `must be owner of ${kindOf(table)} ${table.name}`);
}

export function requireSchemaControl(context: NameContext, schema: Schema): void {
  if (!context.rights.actsAs(schema.owner)) throw new ColonnadeError('42501', `must be owner of schema ${schema.name}`);
}

export function requireDatabaseControl({ rights }: NameContext, { name, owner = -1 }: Database): void {
  if (!rights.actsAs(owner)) throw new ColonnadeError('42501', `must be owner of database ${name}`);
}

/** It checks no privilege. */
export function tableNamed(context: NameContext, name: TableName): Table {
  const table = lookUpTable(context, name);
  if (table) return table;
  throw lookUpSequence(context, name) ? new ColonnadeError('42809', `"${name.name}" is a sequence`) : noSuchTable(name);
}

/** With the privilege on all its columns, and for SELECT on all its rows. */
export function requireTable(context: NameContext, name: TableName, need: Privilege | 'control'): Table {
  const table = need === 'control' ? tableNamed(context, name) : requireSomeColumn(context, name, need);
  if (need === 'control') requireControl(context, table);
  else if (!context.rights.onTable(table, need)) throw permissionDenied(table);
  if (need === 'select' && context.rights.isUnderPolicies(table))
    throw permissionDenied(table, 'This takes all its rows, and its policies apply to the user.');
  return table;
}

/** For a statement that takes only its definition, or reads it by `relationOf`. */
export function requireSelectable(context: NameContext, name: TableName): Table {
  const table = tableNamed(context, name);
  if (context.rights.onTable(table, 'select')) return table;
  throw permissionDenied(table);
}

/** For a caller that goes on to check each column that is used. */
export function requireSomeColumn(context: NameContext, name: TableName, need: Privilege): Table {
  const table = tableNamed(context, name);
  if (!context.rights.onSomeColumn(table, need)) throw permissionDenied(table);
  if (need === 'insert' || need === 'update' || need === 'delete') noteAccess(context, table, 'written');
  return table;
}

/** Those of the role as which a table is reached: a view's owner, or by default the statement's own. */
export function rightsOf({ rights, authority, state }: NameContext, role: number | undefined): Rights {
  return role === undefined
    ? rights
    : new Rights(authority, present(authority.roles.get(role) ?? state.roles.get(role)));
}

/** Where a new table of this name goes. */
export async function schemaForNew(context: DefinitionContext, name: TableName, temporary = false): Promise<Schema> {
  checkDatabase(context, name);
  if (name.schema === TEMPORARY_SCHEMA || (temporary && name.schema === undefined))
    return temporarySchema(context) ?? makeTemporarySchema(context);
  if (temporary) throw new ColonnadeError('42P16', 'cannot create temporary relation in non-temporary schema');
  const chosen = name.schema === undefined ? searchPath(context)[0] : { name: name.schema };
  if (!chosen) throw new ColonnadeError('3F000', 'no schema has been selected to create in');
  if (context.session && chosen.name === temporaryName(context.session.id))
    return temporarySchema(context) ?? makeTemporarySchema(context);
  const schema = requireSchema(context, chosen.name);
  if (context.rights.onSchema(schema, 'create')) return schema;
  throw new ColonnadeError('42501', `permission denied for schema ${schema.name}`, {
    hint: `Its owner can allow it with GRANT CREATE ON SCHEMA ${schema.name}.`,
  });
}

/** For something to be dropped that is not there: a notice under IF EXISTS, and otherwise an error. */
export function missing(context: DefinitionContext, ifExists: boolean, code: string, what: string): [] {
  if (!ifExists) throw new ColonnadeError(code, `${what} does not exist`);
  context.notices.push(`${what} does not exist, skipping`);
  return [];
}

export function requireAdmin({ rights }: NameContext, action: string): void {
  if (!rights.admin) throw new ColonnadeError('42501', `permission denied: only an admin may ${action}`);
}

/** As in PostgreSQL, a name without a schema is looked for in `pg_catalog` before the search path. */
export function findSystemTable(
  context: NameContext,
  name: string,
  schema = CATALOG_SCHEMA,
): SystemRelation | undefined {
  return context.systemTables.find((table) => table.name === name && table.schema === schema);
}
