// The table that a statement writes, and the values that go into its columns.
import { domainOf, type TableColumn, typeName, type WrittenSql } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { RangeVar, ResTarget } from 'libpg-query';
import {
  canCoerce,
  coerce,
  literal,
  nextIdentity,
  raise,
  refusingPadding,
  resolveFunction,
} from '../../functions/index.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import { type BindContext, type Relation, type RowPolicies, writtenIn } from '../context.ts';
import { TABLE_OID } from '../from/table-oid.ts';
import type { Range } from '../scope.ts';
import { bindTableExpression } from './table-expression.ts';

type ColumnWrite = 'insert' | 'update';

export interface InsertTarget {
  readonly name: string;
  readonly schema?: number;
  readonly columns: readonly TableColumn[];
  /** What the statement names in place of the table. */
  readonly view?: WrittenView | undefined;
  /** The system column of that name, over a row's columns. */
  readonly tableOid?: (columns: readonly Column[]) => Expression;
  /** The error's message, if the statement may not do that to the column that it knows by this name. */
  readonly denial?: (privilege: 'select' | ColumnWrite, name: string) => string | undefined;
  /** The statement finds only the rows that pass these. */
  readonly visible?: RowPolicies | undefined;
  /** A row that MERGE is about to change must pass these. */
  readonly changeable?: { readonly update?: RowPolicies | undefined; readonly delete?: RowPolicies | undefined };
}

/** One of the views between a statement and its table. */
export interface ViewLayer {
  readonly relation: Relation & { readonly kind: 'view' };
  readonly columns: readonly TableColumn[];
  /** The columns of what it reads, by the names that it knows them by. One that has been dropped is at -1. */
  readonly reads: readonly { readonly name: string; readonly position: number }[];
  /** Whether a CHECK OPTION holds new rows to its condition. */
  readonly checked: boolean;
}

export interface WrittenView {
  readonly name: string;
  /** The one on the table comes first. */
  readonly layers: readonly ViewLayer[];
  /** Each with the name of the table's column that it is, if it is one. */
  readonly columns: readonly { readonly name: string; readonly base: string | undefined }[];
  /** A computed column that has a default, which every INSERT would write. */
  readonly defaulted?: { readonly view: string; readonly name: string } | undefined;
}

/** The target's rows, under the name or alias that the statement gives it. `columns` are those of its view, if it has one. */
export function targetRange(table: RangeVar | undefined, target: InsertTarget, columns: readonly Column[]): Range {
  const fields = (target.view ?? target).columns.map(({ name }, index) => ({
    name,
    expression: present(columns[index]),
    denial: target.denial?.('select', name),
  }));
  const { alias, relname, schemaname } = present(table);
  const system = target.tableOid && [{ name: TABLE_OID, expression: target.tableOid(columns) }];
  const named = alias ? { name: alias.aliasname } : { name: relname, schema: schemaname };
  return { ...named, fields, ...(system && { system }), isTarget: true, open: true };
}

export function namedColumn({ name = '' }: ResTarget, target: InsertTarget, write: ColumnWrite): TableColumn {
  return writtenColumn(name, target, write);
}

/** The table's column that the statement knows by this name. */
export function writtenColumn(name: string, target: InsertTarget, write: ColumnWrite): TableColumn {
  const shown = target.view?.columns.find((candidate) => candidate.name === name);
  if (shown && !shown.base) throw unsupported(`writing the computed column "${name}" of view "${target.view?.name}"`);
  const column = target.columns.find((candidate) => candidate.name === (target.view ? shown?.base : name));
  if (!column) throw noSuchColumn(name, target);
  const denial = target.denial?.(write, name);
  if (denial !== undefined) throw new ColonnadeError('42501', denial);
  return column;
}

export function noSuchColumn(name: string, target: InsertTarget): ColonnadeError {
  return new ColonnadeError('42703', `column "${name}" of relation "${(target.view ?? target).name}" does not exist`);
}

export function assign(value: Expression, column: TableColumn, context: BindContext): Expression {
  if (canCoerce(value.type, column.type, 'assignment')) {
    return refusingPadding(coerce(value, column.type, 'assignment', context.environment));
  }
  const types = `${typeName(column.type)} but expression is of type ${typeName(value.type)}`;
  throw new ColonnadeError('42804', `column "${column.name}" is of type ${types}`, {
    hint: 'You will need to rewrite or cast the expression.',
  });
}

/** The column's own, or else its domain's. */
export function writtenDefault(column: Omit<TableColumn, 'id'>, { types }: BindContext): WrittenSql | undefined {
  if (column.default !== undefined)
    return { sql: column.default, timeZone: column.defaultZone, types: column.defaultTypes };
  return domainOf(column, types)?.domain?.default;
}

export function defaultOf(column: TableColumn, context: BindContext): Expression {
  const sequence = column.identity?.sequence;
  if (sequence !== undefined) return assign(nextIdentity(sequence), column, context);
  const written = !column.generated && writtenDefault(column, context);
  if (!written) return literal(column.type, null);
  return bindTableExpression(written.sql, [], column.type, writtenIn(written, context)).expression;
}

/** The value, which fails if it is NULL and the column may not be. A generated column is checked once it is computed. */
export function checkedForNull(
  value: Expression,
  column: TableColumn,
  target: InsertTarget,
  context: BindContext,
): Expression {
  if (!column.notNull || column.generated || (value.kind === 'literal' && value.value !== null)) return value;
  const message = `null value in column "${column.name}" of relation "${target.name}" violates not-null constraint`;
  const subject = { schema: context.schemaName?.(target.schema), table: target.name, column: column.name };
  return resolveFunction('coalesce', [value, raise('23502', message, column.type, subject)], context.environment);
}

export function generatedAlways(
  column: TableColumn,
  hint = 'It is computed from other columns. Give it DEFAULT.',
): ColonnadeError {
  return new ColonnadeError('428C9', `column "${column.name}" is GENERATED ALWAYS, and cannot be given a value`, {
    hint,
  });
}
