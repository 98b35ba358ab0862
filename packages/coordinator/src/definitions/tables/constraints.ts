// Adding constraints and indexes to a stored table's definition.

import type { StoredTable, TableColumn } from '@colonnade/catalog';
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
import { schemaOf } from '../../names/lookup.ts';
import { bindContext } from '../../names/relations.ts';
import type { BindingContext, NameContext } from '../../session/contexts.ts';
import { nameFor, withIndex } from '../../tables/indexes.ts';
import { isNew, withReference } from '../references/declare-reference.ts';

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
  if (constraint.kind === 'reference') return withReference(context, table, constraint);
  const { indexes, ...keyed } = withIndex(context, table, constraint);
  const { deferral } = constraint;
  return {
    ...keyed,
    indexes: indexes.map((index) => (deferral && !table.indexes.includes(index) ? { ...index, deferral } : index)),
  };
}

function withCheck(
  context: BindingContext,
  table: StoredTable,
  { sql, noInherit, notValid, name }: ConstraintDefinition & { readonly kind: 'check' },
): StoredTable {
  if (noInherit && table.partitionBy)
    throw new ColonnadeError('42P16', `cannot add NO INHERIT constraint to partitioned table "${table.name}"`);
  const check = describeCheck(sql, { ...table, schema: schemaOf(context, table).name }, bindContext(context));
  const columns = check.columns.length === 1 ? check.columns.map((column) => column.name) : [];
  const named = {
    ...check,
    noInherit,
    notValid: isNew(context, table) ? undefined : notValid,
    name: nameFor(context, table, { kind: 'check', name, columns }),
  };
  return { ...table, checks: [...table.checks, named] };
}
