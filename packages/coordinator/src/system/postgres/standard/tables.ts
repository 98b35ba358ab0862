// The tables of `information_schema` about schemas, tables, views and columns.
import {
  domainOf,
  hasQuery,
  isWritable,
  queryOf,
  type Sequence,
  type TableColumn,
  unitesMembers,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { remembered } from '../../../names/remembered.ts';
import type { BindingContext, NameContext } from '../../../session/contexts.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { isUpdatable } from '../../../writes/through-views.ts';
import { defaultText } from '../../written-text.ts';
import { viewDefinition } from '../definitions.ts';
import { expressionText } from '../index-definitions.ts';
import { objectsOf, type Relation, roleName } from '../objects.ts';
import { isView } from '../tables/relations.ts';
import { collationNamed, dataType, named, sizesOf, standardTables, underlyingType, yesOrNo } from './names.ts';

function tableType(relation: Relation): string {
  if (isView(relation)) return 'VIEW';
  return relation.namespace.schema?.session ? 'LOCAL TEMPORARY' : 'BASE TABLE';
}

const takesWrites =
  ({ table }: Relation) =>
  (context: BindingContext): string =>
    yesOrNo(
      hasQuery(table)
        ? remembered(context, table, () => isUpdatable(context, table))
        : isWritable(table) || (unitesMembers(table) && table.partitionBy),
    );

function identityColumns(sequence: Sequence | undefined): SystemRow {
  return {
    identity_start: sequence?.start,
    identity_increment: sequence?.increment,
    identity_maximum: sequence?.max,
    identity_minimum: sequence?.min,
    identity_cycle: yesOrNo(sequence?.cycle),
  };
}

/** What follows from a column's type, which many columns share. */
function typeColumns(context: NameContext, { type, domain }: TableColumn): SystemRow {
  return remembered(context, `standard type ${domain} ${JSON.stringify(type)}`, () => ({
    ...{ data_type: dataType(type), ...sizesOf(type), ...collationNamed(context, type) },
    ...named(context, 'domain', domainOf({ type, domain }, context.state.types)),
    ...named(context, 'udt', underlyingType(context, { type, domain })),
  }));
}

function columnRows(context: NameContext, table: Relation): SystemRow[] {
  const is_updatable = takesWrites(table);
  const own = table.table;
  const usable = own ? table.columns.filter(({ id }) => context.rights.onColumn(own, undefined, id)) : table.columns;
  return usable.map((column) => {
    const { id, name, notNull, identity, generated } = column;
    const typed = typeColumns(context, column);
    const row: SystemRow = {
      table_catalog: context.database.name,
      table_schema: table.namespace.name,
      table_name: table.name,
      column_name: name,
      ordinal_position: id,
      column_default: (now) => defaultText(now, column),
      is_nullable: yesOrNo(!notNull && !domainOf(column, context.state.types)?.domain?.notNull),
      dtd_identifier: String(id),
      is_self_referencing: 'NO',
      is_identity: yesOrNo(identity),
      identity_generation: identity && (identity.always ? 'ALWAYS' : 'BY DEFAULT'),
      identity_cycle: 'NO',
      is_generated: generated ? 'ALWAYS' : 'NEVER',
      generation_expression: generated && ((now) => expressionText(now, generated, table)),
      is_updatable,
    };
    // Copying so many cells into each row would take most of the time.
    const whole: SystemRow = Object.setPrototypeOf(row, typed);
    return identity
      ? Object.assign(whole, identityColumns(context.state.sequences.get(identity.sequence ?? -1)))
      : whole;
  });
}

const ofColumns = (
  name: string,
  rows: (context: NameContext, column: TableColumn, table: Relation) => SystemRow[],
): SystemTable =>
  catalogTable(name, (context) =>
    standardTables(context).flatMap((table) =>
      table.columns.flatMap((column) =>
        rows(context, column, table).map((row) => ({
          ...named(context, 'table', table),
          column_name: column.name,
          ...row,
        })),
      ),
    ),
  );

function tablesUsed(context: NameContext): { row: SystemRow; columns: string[] }[] {
  return standardTables(context).flatMap((view) =>
    [...new Map(queryOf(view.table)?.uses.map((use) => [use.table, use])).values()].flatMap((use) => {
      const table = present(context.state.tables.get(use.table));
      if (!context.rights.onTable(table)) return [];
      const columns = table.columns.filter(({ id }) => use.columns.some((column) => column.id === id && column.read));
      return {
        row: { ...named(context, 'view', view), ...named(context, 'table', table) },
        columns: columns.map(({ name }) => name),
      };
    }),
  );
}

export const STANDARD_TABLES: readonly SystemTable[] = [
  catalogTable('information_schema_catalog_name', ({ database }) => [{ catalog_name: database.name }]),
  catalogTable('schemata', (context) =>
    objectsOf(context).namespaces.map(({ name, owner }) => ({
      catalog_name: context.database.name,
      schema_name: name,
      schema_owner: roleName(context, owner),
    })),
  ),
  catalogTable('tables', (context) =>
    standardTables(context).map((table) => ({
      ...named(context, 'table', table),
      ...{ table_type: tableType(table), is_insertable_into: takesWrites(table), is_typed: 'NO' },
    })),
  ),
  catalogTable('views', (context) =>
    objectsOf(context)
      .tables.filter(isView)
      .map((view) => ({
        ...named(context, 'table', view),
        view_definition: (now) => viewDefinition(now, view),
        check_option: (hasQuery(view.table) && view.table.checkOption?.toUpperCase()) || 'NONE',
        ...{ is_updatable: takesWrites(view), is_insertable_into: takesWrites(view) },
        ...{ is_trigger_updatable: 'NO', is_trigger_deletable: 'NO', is_trigger_insertable_into: 'NO' },
      })),
  ),
  catalogTable('columns', (context) => standardTables(context).flatMap((table) => columnRows(context, table))),
  ofColumns('column_udt_usage', (context, column) => [named(context, 'udt', underlyingType(context, column))]),
  ofColumns('column_domain_usage', (context, column) => {
    const domain = domainOf(column, context.state.types);
    return domain ? [named(context, 'domain', domain)] : [];
  }),
  ofColumns('column_column_usage', (_, { id }, { columns }) =>
    columns
      .filter(({ generated }) => generated?.columns.some((read) => read.id === id))
      .map(({ name }) => ({ dependent_column: name })),
  ),
  catalogTable('view_table_usage', (context) => tablesUsed(context).map(({ row }) => row)),
  catalogTable('view_column_usage', (context) =>
    tablesUsed(context).flatMap(({ row, columns }) => columns.map((column_name) => ({ ...row, column_name }))),
  ),
];
