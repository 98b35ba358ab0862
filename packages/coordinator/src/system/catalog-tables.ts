// The system tables about a database's objects. Their names and codes are MonetDB's.

import {
  BOOLEAN,
  hasQuery,
  INTEGER,
  indexesOf,
  keyPartsOf,
  queryOf,
  SMALLINT,
  TABLE_KINDS,
  type Table,
  TEXT,
  typeName,
  usesOf,
  valueOfPart,
} from '@colonnade/catalog';
import { schemasOf, visibleTables } from '../names/list-objects.ts';
import { kindOf } from '../names/lookup.ts';
import { SYSTEM_SCHEMA } from '../names/search-path.ts';
import { temporarySchema } from '../names/temporary.ts';
import type { BindingContext, NameContext } from '../session/contexts.ts';
import { type SystemTable, systemTable } from '../statements/system-table.ts';
import { viewText } from './written-text.ts';

const SYSTEM_TABLE = { typeId: 10, name: 'system table' };
const SYSTEM_VIEW = { typeId: 11, name: 'system view' };
const TEMPORARY_TABLE = { typeId: 30, name: 'local temporary table' };
const TYPES = [...Object.values(TABLE_KINDS), SYSTEM_TABLE, SYSTEM_VIEW, TEMPORARY_TABLE].sort(
  (a, b) => a.typeId - b.typeId,
);
const SYSTEM_SCHEMA_ID = 0;

function definitionOf(context: BindingContext, table: Table | undefined): string | undefined {
  if (queryOf(table)) return viewText(context, table);
  if (table?.kind !== 'remote') return undefined;
  return `colonnade://${table.address}/${[table.database, table.remoteSchema, table.remoteName].map(encodeURIComponent).join('/')}`;
}

/** `systemTables` lists all of them, these too. Their ids count down from -1. */
const listed = (context: NameContext) => [
  ...visibleTables(context).map((table) => ({
    ...table,
    typeId: TABLE_KINDS[table.kind].typeId,
  })),
  ...context.systemTables
    .filter(({ schema }) => schema === SYSTEM_SCHEMA)
    .map(({ name, columns }, position) => ({
      id: -1 - position,
      name,
      schema: SYSTEM_SCHEMA_ID,
      typeId: SYSTEM_TABLE.typeId,
      columns: columns.map((column, at) => ({ ...column, id: at + 1, notNull: false })),
    })),
];

export const CATALOG_TABLES: readonly SystemTable[] = [
  systemTable(
    'tables',
    {
      id: INTEGER,
      name: TEXT,
      schema_id: INTEGER,
      query: TEXT,
      type: SMALLINT,
      system: BOOLEAN,
      commit_action: SMALLINT,
      access: SMALLINT,
      temporary: SMALLINT,
    },
    (context) =>
      listed(context).map(({ id, name, schema, typeId }) => ({
        id,
        name,
        schema_id: schema,
        query: definitionOf(context, context.state.tables.get(id)),
        type: schema === temporarySchema(context)?.id ? TEMPORARY_TABLE.typeId : typeId,
        system: typeId === SYSTEM_TABLE.typeId,
        commit_action: 0,
        access: 0,
        temporary: Number(schema === temporarySchema(context)?.id),
      })),
  ),
  systemTable('table_types', { table_type_id: SMALLINT, table_type_name: TEXT }, () =>
    TYPES.map(({ typeId, name }) => ({ table_type_id: typeId, table_type_name: name.toUpperCase() })),
  ),
  systemTable(
    'columns',
    { id: INTEGER, name: TEXT, type: TEXT, table_id: INTEGER, number: INTEGER, null: BOOLEAN },
    (context) =>
      listed(context).flatMap((table) =>
        table.columns.map(({ id, name, type, notNull }, number) => ({
          id,
          name,
          type: typeName(type),
          table_id: table.id,
          number,
          null: !notNull,
        })),
      ),
  ),
  systemTable(
    'indexes',
    { name: TEXT, table_id: INTEGER, columns: TEXT, unique: BOOLEAN, primary_key: BOOLEAN },
    (context) =>
      visibleTables(context).flatMap((table) =>
        indexesOf(table).map(({ name, kind, ...key }) => ({
          name,
          table_id: table.id,
          columns: keyPartsOf(key)
            .map((part) => part.expression?.sql ?? valueOfPart(table, part).name)
            .join(', '),
          unique: kind !== 'index',
          primary_key: kind === 'primaryKey',
        })),
      ),
  ),
  systemTable('schemas', { id: INTEGER, name: TEXT, owner: TEXT }, (context) => [
    { id: SYSTEM_SCHEMA_ID, name: SYSTEM_SCHEMA, owner: undefined },
    ...schemasOf(context)
      .filter((schema) => context.rights.onSchema(schema, 'usage') || context.rights.onSchema(schema, 'create'))
      .map(({ id, name, owner }) => ({ id, name, owner: context.state.roles.get(owner)?.name })),
  ]),
  systemTable(
    'dependencies_vw',
    {
      id: INTEGER,
      obj_type: TEXT,
      name: TEXT,
      used_by_id: INTEGER,
      used_by_obj_type: TEXT,
      used_by_name: TEXT,
      depend_type: SMALLINT,
      dependency_type_name: TEXT,
    },
    (context) => {
      const visible = new Map(visibleTables(context).map((table) => [table.id, table]));
      return [...visible.values()].flatMap((user) =>
        usesOf(user)
          .flatMap((id) => visible.get(id) ?? [])
          .map((used) => ({
            id: used.id,
            obj_type: kindOf(used),
            name: used.name,
            used_by_id: user.id,
            used_by_obj_type: kindOf(user),
            used_by_name: user.name,
            depend_type: hasQuery(user) ? 5 : 2,
            dependency_type_name: hasQuery(user) ? 'VIEW' : 'TABLE',
          })),
      );
    },
  ),
];
