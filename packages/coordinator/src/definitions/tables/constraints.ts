// Adding constraints and indexes to a stored table's definition.

import { indexesOf, type StoredTable, type TableColumn } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import {
  type BindContext,
  bindTableExpression,
  type ConstraintDefinition,
  describeCheck,
  freezeMoments,
  typesNamed,
  writtenIn,
} from '@colonnade/sql';
import { requireColumn, requireTable, schemaOf } from '../../names/lookup.ts';
import { bindContext } from '../../names/relations.ts';
import type { BindingContext, NameContext } from '../../session/contexts.ts';
import { nameFor, withIndex } from '../../tables/indexes.ts';

/** Gives the column a default that is written now, or none. */
export function withDefault<Column>(context: NameContext, column: Column, sql: string | undefined): Column {
  return {
    ...column,
    default: sql,
    defaultZone: sql === undefined ? undefined : context.settings.timeZone,
    defaultTypes: undefined,
  };
}

/** Checks the column's default, and gives it the form in which it is kept. */
export function withCheckedDefault(context: BindingContext, column: TableColumn): TableColumn {
  const sql = column.default;
  if (sql === undefined) return column;
  const bind = (binding: BindContext): unknown => bindTableExpression(sql, [], column.type, binding);
  // One that is inherited, or was written earlier, has its types already.
  const { types } = column.defaultTypes
    ? writtenIn({ types: column.defaultTypes }, bindContext(context))
    : bindContext(context);
  const binding = { ...bindContext(context), types };
  const defaultTypes = typesNamed(types, (noting) => bind({ ...binding, types: noting }));
  return { ...column, default: freezeMoments(sql, binding, bind), defaultTypes };
}

export function withConstraint(
  context: BindingContext,
  table: StoredTable,
  constraint: ConstraintDefinition,
): StoredTable {
  if (constraint.kind === 'check') return withCheck(context, table, constraint);
  return constraint.kind === 'reference'
    ? withReference(context, table, constraint)
    : withIndex(context, table, constraint);
}

function withCheck(
  context: BindingContext,
  table: StoredTable,
  { sql, noInherit, name }: ConstraintDefinition & { readonly kind: 'check' },
): StoredTable {
  if (noInherit && table.partitionBy)
    throw new ColonnadeError('42P16', `cannot add NO INHERIT constraint to partitioned table "${table.name}"`);
  const check = describeCheck(sql, { ...table, schema: schemaOf(context, table).name }, bindContext(context));
  const columns = check.columns.length === 1 ? check.columns.map((column) => column.name) : [];
  const named = { ...check, noInherit, name: nameFor(context, table, { kind: 'check', name, columns }) };
  return { ...table, checks: [...table.checks, named] };
}

function withReference(
  context: NameContext,
  table: StoredTable,
  constraint: ConstraintDefinition & { readonly kind: 'reference' },
): StoredTable {
  const { name, schema = schemaOf(context, table).name } = constraint.table;
  const isOwn = name === table.name && schema === schemaOf(context, table).name;
  const other = isOwn ? table : requireTable(context, constraint.table, 'select');
  const primary = indexesOf(other).find(({ kind }) => kind === 'primaryKey');
  const named = constraint.referenced.map((column) => requireColumn(other, column).id);
  const referenced = named.length > 0 ? named : primary?.columns;
  if (!referenced) throw new ColonnadeError('42704', `there is no primary key for referenced table "${other.name}"`);
  const columns = constraint.columns.map((column) => requireColumn(table, column).id);
  if (columns.length !== referenced.length)
    throw new ColonnadeError('42830', 'number of referencing and referenced columns for foreign key disagree');
  const reference = {
    name: nameFor(context, table, constraint),
    columns,
    table: other.id,
    referenced,
  };
  return { ...table, references: [...table.references, reference] };
}
