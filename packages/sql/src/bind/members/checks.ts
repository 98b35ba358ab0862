import { BOOLEAN, type Check, checksOf, type RowExpression, type SqlType, type Table } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { call } from '../../functions/constructors.ts';
import type { Environment } from '../../functions/environment.ts';
import { TRUE } from '../../functions/index.ts';
import { keyOfType } from '../../functions/values/formula.ts';
import { typesNamed } from '../../parse/defined-types.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import { mapOperands } from '../../plan/traverse.ts';
import { type BindContext, writtenIn } from '../context.ts';
import { freezeMoments } from '../freeze-moments.ts';
import { bindTableExpression } from '../writes/table-expression.ts';

export type ColumnNamed = (name: string) => Column | undefined;
export type Described = Pick<Table, 'columns'>;

/** What the catalog keeps of a CHECK that is written now, on this table. With the type `unknown`, it is any value. */
export function describeCheck(
  written: string,
  table: Described & Check['table'],
  context: BindContext,
  type: SqlType = BOOLEAN,
): RowExpression {
  let fixed = true;
  const environment = new Proxy(context.environment, {
    get(known, fact: keyof Environment) {
      if (!['timeZone', 'literalZone', 'collation', 'defaultCollation'].includes(fact)) fixed = false;
      return known[fact];
    },
  });
  const { schema, name } = table;
  const scope = table.columns.map((column) => ({ ...column, column: context.newColumn(column.name, column.type) }));
  const sql = freezeMoments(written, context, (noting) =>
    bindTableExpression(written, scope, type, noting, { schema, name }),
  );
  const { used } = bindTableExpression(sql, scope, type, { ...context, environment }, { schema, name });
  const columns = table.columns.flatMap(({ id, name }) => (used.includes(name) ? [{ id, name }] : []));
  const types = typesNamed(context.types, (noting) =>
    bindTableExpression(sql, scope, type, { ...context, types: noting }, { schema, name }),
  );
  return {
    sql,
    table: { schema, name },
    columns,
    timeZone: environment.timeZone,
    types,
    fixed: fixed && !types,
    unicode: true,
  };
}

/** The condition, over the table's columns by the names that they have now. */
export function bindCheck(
  check: RowExpression,
  table: Described,
  columnNamed: ColumnNamed,
  context: BindContext,
  type: SqlType = BOOLEAN,
): Expression {
  const columns = checkedColumns(check, table, columnNamed).map((column) => present(column));
  return bindOver(check, columns, context, type);
}

/** What the table's own checks prove of its rows. A row passes a check that is NULL. */
export function provenByChecks(table: Table, columnNamed: ColumnNamed, context: BindContext): Expression[] {
  return checksOf(table).flatMap((check) => {
    // What a partition inherits is as true of all the others, and rules none out.
    if (!check.fixed || check.notValid || (check.inherited && table.partition)) return [];
    const columns = checkedColumns(check, table, columnNamed);
    if (!columns.every((column) => column !== undefined)) return [];
    const condition = rebound(check, columns, context);
    const parts = condition.kind === 'call' && condition.name === 'and' ? condition.args : [condition];
    return parts.map((part) => call('coalesce', [part, TRUE], BOOLEAN));
  });
}

function checkedColumns(check: RowExpression, table: Described, columnNamed: ColumnNamed): (Column | undefined)[] {
  return check.columns.map(({ id }) => columnNamed(present(table.columns.find((column) => column.id === id)).name));
}

function bindOver(
  check: RowExpression,
  columns: readonly Column[],
  context: BindContext,
  type: SqlType = BOOLEAN,
): Expression {
  const scope = check.columns.map(({ name }, at) => ({ name, column: present(columns[at]) }));
  const zone = { value: check.timeZone };
  const collation = { value: check.unicode ? undefined : 'C' };
  const environment = Object.create(context.environment, { timeZone: zone, literalZone: zone, collation });
  return bindTableExpression(check.sql, scope, type, { ...writtenIn(check, context), environment }, check.table)
    .expression;
}

const bound = new WeakMap<Check, { readonly expression: Expression; readonly columns: readonly Column[] }>();

/** A fixed check means the same in every statement, so it is parsed once, and afterwards only given new columns. */
function rebound(check: Check, columns: readonly Column[], context: BindContext): Expression {
  const known = bound.get(check);
  // An enum's definition may have changed since.
  const isCurrent = known?.columns.every(({ type }, at) => keyOfType(type) === keyOfType(present(columns[at]).type));
  const first = (isCurrent && known) || { expression: bindOver(check, columns, context), columns };
  bound.set(check, first);
  const rename = (term: Expression): Expression =>
    term.kind === 'column' ? present(columns[first.columns.indexOf(term)]) : mapOperands(term, rename);
  return rename(first.expression);
}
