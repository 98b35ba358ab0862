import { type SqlType, sameType, type TableColumn } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { InsertStmt, Node } from 'libpg-query';
import { canCoerce, coerce, elementOf, isInteger, isString, presentColumn } from '../../functions/index.ts';
import { baseType } from '../../functions/types/categories.ts';
import { type LongList, longRowsIn } from '../../parse/long/long-list.ts';
import { checkDistinctColumns, firstRepeated } from '../../parse/names.ts';
import { at } from '../../parse/position.ts';
import { bodiesOf, locationOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Branch, Plan } from '../../plan/plan.ts';
import type { InsertStatement } from '../../statement/queries.ts';
import type { BindContext } from '../context.ts';
import { withCtes } from '../ctes.ts';
import { bindExpression } from '../expressions/expression.ts';
import { isPlainValues, stageList } from '../long-lists.ts';
import { project } from '../operators.ts';
import { bindSubquery, selectOf, valuesOf } from '../query.ts';
import { inClause, type Scope } from '../scope.ts';
import { bindStatement } from '../statement.ts';
import { rowsOf } from '../values.ts';
import { insertedParts } from './insert-parts.ts';
import {
  assign,
  checkedForNull,
  defaultOf,
  generatedAlways,
  type InsertTarget,
  namedColumn,
  noSuchColumn,
  writtenColumn,
} from './target.ts';

/** Gives one column for each of the target's.  */
export function bindInsert(statement: InsertStatement, target: InsertTarget, context: BindContext): Branch {
  const { tree, text } = statement.insert;
  return bindStatement(text, context, (outer) =>
    withCtes(tree.withClause, outer, (scope) => bindInsertedRows(tree, target, scope)),
  );
}

export function bindInsertedRows(tree: InsertStmt, target: InsertTarget, scope: Scope): Branch {
  const defaulted = target.view?.defaulted;
  if (defaulted)
    throw unsupported(`writing the default of the computed column "${defaulted.name}" of view "${defaulted.view}"`);
  const parts = insertedParts(tree, target, inClause(scope, 'VALUES'));
  if (!parts) return bindSource(tree, target, scope);
  const { plan, columns } = bindSource(parts.tree, parts.target, scope);
  const values = parts.join(columns);
  return wholeRows(plan, [...values.keys()], [...values.values()], target, scope.context);
}

function bindSource(tree: InsertStmt, target: InsertTarget, scope: Scope): Branch {
  const { text, context } = scope;
  const select = tree.selectStmt && selectOf(tree.selectStmt);
  if (!select) return bindRows([[]], tree, target, scope);
  if (isPlainValues(select)) {
    const long = longRowsIn(select.valuesLists);
    if (long) return bindLongRows(long, tree, target, scope);
    return bindRows(rowsOf(present(select.valuesLists), scope), tree, target, scope);
  }
  const query = bindSubquery(select, scope);
  const columns = givenColumns(tree, query.columns.length, target, text);
  const values = valuesOf(query).map((value, index) => supplied(value, present(columns[index]), tree, target, context));
  return wholeRows(query.plan, columns, values, target, context);
}

/**
 * The same for rows that a client sends, whose columns are matched by name. As in COPY, they may set any column.
 * With `throughText`, a value of another type than its column's is read from its text, as COPY would read it.
 */
export function bindProvidedInsert(
  name: string,
  fields: readonly { readonly name: string; readonly type: SqlType }[],
  target: InsertTarget,
  context: BindContext,
  { throughText = false } = {},
): Branch {
  const columns = fields.map((field) => writtenColumn(matchingColumn(field.name, target).name, target, 'insert'));
  checkDistinctColumns(columns.map((column) => column.name));
  const provided = fields.map((field) => context.newColumn(field.name, field.type));
  const values = columns.map((column, index) => {
    // A subscriber computes its own, whatever its publisher sends.
    if (column.generated && throughText) return omitted(column, target, context);
    if (column.generated)
      throw new ColonnadeError('42P10', `column "${column.name}" is a generated column, and cannot be loaded`);
    const given = present(provided[index]);
    const value =
      throughText && !castsAsText(given.type, column.type) ? presentColumn(given, true, context.environment) : given;
    return checkedForNull(load(value, column, context), column, target, context);
  });
  const plan: Plan = { kind: 'provided', name, columns: provided, sources: provided.map((_, index) => index) };
  return wholeRows(plan, columns, values, target, context);
}

function givenColumns(tree: InsertStmt, width: number, target: InsertTarget, text: string): TableColumn[] {
  const columns = tree.cols
    ? bodiesOf(tree.cols, 'ResTarget').map((item) => at(text, item.location, () => namedColumn(item, target, 'insert')))
    : (target.view ?? target).columns.slice(0, width).map(({ name }) => writtenColumn(name, target, 'insert'));
  const repeated = target.view && firstRepeated(columns.map((column) => column.name));
  if (repeated) throw new ColonnadeError('42601', `multiple assignments to same column "${repeated}"`);
  checkDistinctColumns(columns.map((column) => column.name));
  if (width > columns.length) throw new ColonnadeError('42601', 'INSERT has more expressions than target columns');
  if (width < columns.length) throw new ColonnadeError('42601', 'INSERT has more target columns than expressions');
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

/** Each value takes its column's type directly: the rows need not agree among themselves. */
function bindRows(nodes: readonly Node[][], tree: InsertStmt, target: InsertTarget, outer: Scope): Branch {
  const scope = inClause(outer, 'VALUES');
  const { context, text } = scope;
  const given = givenColumns(tree, present(nodes[0]).length, target, text);
  const defaults = new Map<TableColumn, Expression>();
  const bindValue = (node: Node | undefined, column: TableColumn): Expression => {
    if (node && !('SetToDefault' in node)) {
      return at(text, locationOf(node), () => supplied(bindExpression(node, scope), column, tree, target, context));
    }
    if (!defaults.has(column)) defaults.set(column, omitted(column, target, context));
    return present(defaults.get(column));
  };
  // A default that has to be computed is left to one projection, and is not repeated in every row.
  const listed = target.columns.filter(
    (column) => given.includes(column) || bindValue(undefined, column).kind === 'literal',
  );
  const positions = listed.map((column) => given.indexOf(column));
  const rows = nodes.map((row) => listed.map((column, index) => bindValue(row[positions[index] as number], column)));
  const columns = listed.map(({ name, type }) => context.newColumn(name, type));
  const plan: Plan = { kind: 'values', columns, rows };
  return listed.length === target.columns.length
    ? { plan, columns }
    : wholeRows(plan, listed, columns, target, context);
}

function bindLongRows(list: LongList, tree: InsertStmt, target: InsertTarget, scope: Scope): Branch {
  const [width = 0] = list.map(({ rows }) => rows[0]?.length);
  const given = givenColumns(tree, width, target, scope.text);
  const columns = given.map(({ name, type }) => scope.context.newColumn(name, type));
  const { plan } = stageList(list, scope, { columns, ordered: true }, (rows, own) =>
    bindRows(rows, tree, { ...target, columns: given }, own),
  );
  return wholeRows(plan, given, columns, target, scope.context);
}

function supplied(
  value: Expression,
  column: TableColumn,
  tree: InsertStmt,
  target: InsertTarget,
  context: BindContext,
): Expression {
  if (column.generated) throw generatedAlways(column);
  const assigned = assign(value, column, context);
  if (column.identity && tree.override === 'OVERRIDING_USER_VALUE') return omitted(column, target, context);
  if (column.identity?.always && tree.override !== 'OVERRIDING_SYSTEM_VALUE') {
    throw generatedAlways(column, 'Use OVERRIDING SYSTEM VALUE to override.');
  }
  return checkedForNull(assigned, column, target, context);
}

function omitted(column: TableColumn, target: InsertTarget, context: BindContext): Expression {
  return checkedForNull(defaultOf(column, context), column, target, context);
}

/** Text is read as the column's type, as COPY would. Text that is too long for its column is still an error. */
function load(value: Expression, column: TableColumn, context: BindContext): Expression {
  const { kind } = value.type.kind === 'array' ? value.type.element : value.type;
  const isText = kind === 'text' || kind === 'varchar';
  if (!isText || canCoerce(value.type, column.type, 'assignment')) return assign(value, column, context);
  // An explicit cast would cut the strings of an array to their length.
  const type = isString(elementOf(column.type)) ? baseType(column.type) : column.type;
  return assign(coerce(value, type, 'explicit', context.environment), column, context);
}

/** Whether a cast gives what reading the value's text as the other type would. */
function castsAsText(from: SqlType, to: SqlType): boolean {
  return sameType(baseType(from), baseType(to)) || isString(from) || (isInteger(from) && isInteger(to));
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
    expression: values[given.indexOf(column)] ?? omitted(column, target, context),
  }));
  return project(input, fields, context);
}
