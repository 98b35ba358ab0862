// Adding constraints and indexes to a stored table's definition, and checking its rows against them.
import {
  dataOf,
  hashFamily,
  type Index,
  type StoredTable,
  type TableColumn,
  tablesIn,
  typeName,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import {
  bindTableExpression,
  type Column,
  type ConstraintDefinition,
  type Expression,
  isNull,
  not,
} from '@colonnade/sql';
import type { StatementContext } from '../context.ts';
import { requireColumn, requireTable } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { numberedNames, numberedRelation, ownQuery } from '../queries/own-query.ts';
import { firstRow } from '../queries/run-query.ts';
import { checkUnique } from '../writes/keys.ts';
import { checkHolds } from '../writes/routes.ts';

const SUFFIXES = {
  primaryKey: 'pkey',
  unique: 'key',
  uniqueIndex: 'idx',
  index: 'idx',
  check: 'check',
  reference: 'fkey',
};

export function checkDefault(context: StatementContext, column: TableColumn): void {
  if (column.default !== undefined) bindTableExpression(column.default, [], column.type, bindContext(context));
}

export function withConstraint(
  context: StatementContext,
  table: StoredTable,
  constraint: ConstraintDefinition,
): StoredTable {
  if (constraint.kind === 'check') {
    const scope = table.columns.map(({ name, type }) => ({ name, column: context.newColumn(name, type) }));
    const { used } = bindTableExpression(constraint.sql, scope, { kind: 'boolean' }, bindContext(context));
    const columns = [...new Set(used)].map((name) => ({ id: requireColumn(table, name).id, name }));
    const name = nameFor(context, table, { ...constraint, columns: columns.length === 1 ? used.slice(0, 1) : [] });
    return { ...table, checks: [...table.checks, { name, sql: constraint.sql, columns }] };
  }
  if (constraint.kind !== 'reference') return withIndex(context, table, constraint);
  const referenced = constraint.table.name === table.name ? table : requireTable(context, constraint.table, 'select');
  for (const name of constraint.referenced) requireColumn(referenced, name);
  const columns = constraint.columns.map((name) => requireColumn(table, name).id);
  return { ...table, references: [...table.references, { name: nameFor(context, table, constraint), columns }] };
}

interface Named {
  readonly name?: string | undefined;
  readonly columns: readonly string[];
}

export function withIndex(
  context: StatementContext,
  table: StoredTable,
  index: Named & Pick<Index, 'kind'>,
): StoredTable {
  const { kind } = index;
  const keyed = index.columns.map((name) => requireColumn(table, name));
  const unfit = keyed.find(({ type }) => !hashFamily(type));
  if (unfit)
    throw new ColonnadeError(
      '42704',
      `column "${unfit.name}" of type ${typeName(unfit.type)} cannot be in a key or an index`,
    );
  if (kind === 'primaryKey' && table.indexes.some((other) => other.kind === kind)) {
    throw new ColonnadeError('42P16', `multiple primary keys for table "${table.name}" are not allowed`);
  }
  const name = nameFor(context, table, kind === 'primaryKey' ? { ...index, columns: [] } : index);
  const columns = table.columns.map((column) =>
    kind === 'primaryKey' && keyed.includes(column) ? { ...column, notNull: true } : column,
  );
  return {
    ...table,
    columns,
    indexes: [...table.indexes, { kind, name, columns: [...new Set(keyed.map(({ id }) => id))] }],
  };
}

/** The names of the schema's tables and indexes. */
export function relationNames(context: StatementContext, schema: number): string[] {
  return tablesIn(context.state, [schema]).flatMap((table) => [
    table.name,
    ...(table.kind === 'stored' ? table.indexes.map(({ name }) => name) : []),
  ]);
}

function nameFor(
  context: StatementContext,
  table: StoredTable,
  { kind, name, columns }: Named & { kind: keyof typeof SUFFIXES },
): string {
  const isIndex = kind !== 'check' && kind !== 'reference';
  const own = [...table.indexes, ...table.checks, ...table.references].map((other) => other.name);
  const taken = new Set([...own, ...(isIndex ? relationNames(context, table.schema) : [])]);
  if (name !== undefined && taken.has(name)) {
    throw new ColonnadeError(
      isIndex ? '42P07' : '42710',
      `${isIndex ? 'relation' : 'constraint'} "${name}" already exists`,
    );
  }
  const stem = name ?? [table.name, ...columns, SUFFIXES[kind]].join('_');
  for (let number = 0; ; number++) if (!taken.has(`${stem}${number || ''}`)) return `${stem}${number || ''}`;
}

/** Checks the rows against whatever `table` demands and `old` did not. Gives true if there was any such demand. */
export async function checkRows(context: StatementContext, old: StoredTable, table: StoredTable): Promise<boolean> {
  const rows = ownQuery(context, `SELECT ${numberedNames(table)} FROM target`, { target: numberedRelation(table) });
  const column = (name: string): Column => rows.columns[table.columns.indexOf(requireColumn(table, name))] as Column;
  const refuseAny = async (condition: Expression, code: string, message: string): Promise<void> => {
    const found = await firstRow(context, {
      plan: { kind: 'filter', input: rows.plan, condition },
      columns: rows.columns.slice(0, 1),
    });
    if (found) throw new ColonnadeError(code, message);
  };
  const required = table.columns.filter(
    ({ id, notNull }) => notNull && !old.columns.find((was) => was.id === id)?.notNull,
  );
  const checks = table.checks.filter((check) => !old.checks.includes(check));
  const keys = table.indexes.filter((index) => index.kind !== 'index' && !old.indexes.includes(index));
  const { segments } = dataOf(context.state, table.id);
  for (const index of keys) await checkUnique(context, table, index, segments, segments);
  for (const { name } of required)
    await refuseAny(isNull(column(name)), '23502', `column "${name}" of relation "${table.name}" contains null values`);
  for (const check of checks) {
    const message = `check constraint "${check.name}" of relation "${table.name}" is violated by some row`;
    await refuseAny(not(checkHolds(context, table, check, column)), '23514', message);
  }
  return required.length + checks.length + keys.length > 0;
}
