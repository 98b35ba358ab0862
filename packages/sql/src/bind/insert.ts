import { type SqlType, type TableColumn, typeName, UNKNOWN } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { InsertStmt, Node } from 'libpg-query';
import { canCoerce, coerce, isNull, literal, raise, resolveFunction } from '../functions/index.ts';
import { checkDistinctColumns } from '../parse/names.ts';
import { at } from '../parse/position.ts';
import { bodiesOf, locationOf, refuseClauses } from '../parse/tree.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { Branch, Plan } from '../plan/plan.ts';
import type { InsertStatement } from '../statement.ts';
import type { BindContext } from './context.ts';
import { withCtes } from './ctes.ts';
import { bindExpression } from './expressions/expression.ts';
import { bindStatement } from './finish.ts';
import { ONE_ROW, project } from './operators.ts';
import { bindSubquery, hasOrderOrLimit, type Query, selectOf, valuesOf } from './query.ts';
import { inClause, type Scope } from './scope.ts';
import { rowsOf } from './values.ts';

export interface InsertTarget {
  readonly name: string;
  readonly columns: readonly TableColumn[];
}

/** Gives one column for each of the target's. */
export function bindInsert(statement: InsertStatement, target: InsertTarget, context: BindContext): Branch {
  const { tree, text } = statement.insert;
  return bindStatement(text, context, (outer) =>
    withCtes(tree.withClause, outer, (scope) => {
      const columns = namedColumns(tree, target, text) ?? target.columns;
      const source = bindSource(tree, columns, scope);
      const values = valuesOf(source).map((value, index) => assign(value, present(columns[index]), context));
      return wholeRows(source.plan, columns, values, target, context);
    }),
  );
}

/** The same for rows that a client sends, whose columns are matched by name. */
export function bindProvidedInsert(
  name: string,
  fields: readonly { readonly name: string; readonly type: SqlType }[],
  target: InsertTarget,
  context: BindContext,
): Branch {
  const columns = fields.map((field) => matchingColumn(field.name, target));
  checkDistinctColumns(columns.map((column) => column.name));
  const provided = fields.map((field) => context.newColumn(field.name, field.type));
  const values = provided.map((value, index) => load(value, present(columns[index]), context));
  const plan: Plan = { kind: 'provided', name, columns: provided, sources: provided.map((_, index) => index) };
  return wholeRows(plan, columns, values, target, context);
}

function namedColumns(tree: InsertStmt, target: InsertTarget, text: string): TableColumn[] | undefined {
  if (!tree.cols) return undefined;
  const columns = bodiesOf(tree.cols, 'ResTarget').map(({ name = '', indirection, location }) =>
    at(text, location, () => {
      refuseClauses({ 'inserting into a part of a column': indirection });
      const column = target.columns.find((candidate) => candidate.name === name);
      if (!column) throw noSuchColumn(name, target);
      return column;
    }),
  );
  checkDistinctColumns(columns.map((column) => column.name));
  return columns;
}

function matchingColumn(name: string, target: InsertTarget): TableColumn {
  const exact = target.columns.find((column) => column.name === name);
  if (exact) return exact;
  const [match, another] = target.columns.filter((column) => column.name.toLowerCase() === name.toLowerCase());
  if (another) throw new ColonnadeError('42702', `"${name}" matches more than one column of "${target.name}"`);
  if (!match) throw noSuchColumn(name, target);
  return match;
}

function noSuchColumn(name: string, target: InsertTarget): ColonnadeError {
  return new ColonnadeError('42703', `column "${name}" of relation "${target.name}" does not exist`);
}

function bindSource(tree: InsertStmt, columns: readonly TableColumn[], scope: Scope): Query {
  if (!tree.selectStmt) return { plan: ONE_ROW, columns: [] };
  const checkWidth = (width: number): void => {
    if (width > columns.length) throw new ColonnadeError('42601', 'INSERT has more expressions than target columns');
    if (tree.cols && width < columns.length) {
      throw new ColonnadeError('42601', 'INSERT has more target columns than expressions');
    }
  };
  const select = selectOf(tree.selectStmt);
  if (!select.valuesLists || select.withClause || select.lockingClause || hasOrderOrLimit(select)) {
    const query = bindSubquery(select, scope);
    checkWidth(query.columns.length);
    return query;
  }
  const rows = rowsOf(select.valuesLists, scope);
  const width = present(rows[0]).length;
  checkWidth(width);
  return bindRows(rows, columns.slice(0, width), inClause(scope, 'VALUES'));
}

/** Each value takes its column's type directly: the rows need not agree among themselves. */
function bindRows(nodes: readonly Node[][], targets: readonly TableColumn[], scope: Scope): Branch {
  const bindValue = (node: Node, index: number): Expression =>
    at(scope.text, locationOf(node), () => {
      const value = 'SetToDefault' in node ? literal(UNKNOWN, null) : bindExpression(node, scope);
      return assign(value, targets[index] as TableColumn, scope.context);
    });
  const columns = targets.map(({ name, type }) => scope.context.newColumn(name, type));
  return { plan: { kind: 'values', columns, rows: nodes.map((row) => row.map(bindValue)) }, columns };
}

function assign(value: Expression, column: TableColumn, context: BindContext): Expression {
  if (canCoerce(value.type, column.type, 'assignment')) {
    return coerce(value, column.type, 'assignment', context.environment);
  }
  const types = `${typeName(column.type)} but expression is of type ${typeName(value.type)}`;
  throw new ColonnadeError('42804', `column "${column.name}" is of type ${types}`, {
    hint: 'You will need to rewrite or cast the expression.',
  });
}

/** Text is read as the column's type, as COPY would. Text that is too long for its column is still an error. */
function load(value: Column, column: TableColumn, context: BindContext): Expression {
  const isText = value.type.kind === 'text' || value.type.kind === 'varchar';
  if (!isText || canCoerce(value.type, column.type, 'assignment')) return assign(value, column, context);
  return coerce(value, column.type, 'explicit', context.environment);
}

function wholeRows(
  input: Plan,
  given: readonly TableColumn[],
  values: readonly Expression[],
  target: InsertTarget,
  context: BindContext,
): Branch {
  const fields = target.columns.map((column) => ({
    name: column.name,
    expression: values[given.indexOf(column)] ?? literal(column.type, null),
  }));
  const rows = project(input, fields, context);
  if (!target.columns.some((column) => column.notNull)) return rows;
  const checked = rows.columns.map((value, index) => ({
    name: value.name,
    expression: target.columns[index]?.notNull ? notNull(value, target, context) : value,
  }));
  return project(rows.plan, checked, context);
}

function notNull(value: Column, target: InsertTarget, context: BindContext): Expression {
  const message = `null value in column "${value.name}" of relation "${target.name}" violates not-null constraint`;
  return resolveFunction('case', [isNull(value), raise('23502', message, value.type), value], context.environment);
}
