// SEARCH and CYCLE add columns to a recursive query, each computed from a row and from the row that led to it.
import { BIGINT } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { CommonTableExpr, CTECycleClause, CTESearchClause, Node, RangeVar, SelectStmt } from 'libpg-query';
import { call } from '../functions/constructors.ts';
import { FALSE, literal, resolveArrayComparison } from '../functions/index.ts';
import { builderFor } from '../functions/resolve.ts';
import { fieldAt, makeRow } from '../functions/rows/values.ts';
import { arrayOf } from '../functions/types/categories.ts';
import { firstRepeated } from '../parse/names.ts';
import { refuseClauses, stringsOf } from '../parse/tree.ts';
import type { Expression } from '../plan/expression.ts';
import type { Field, Scope } from './scope.ts';

export function addedNames({ search_clause: search, cycle_clause: cycle }: CommonTableExpr): string[] {
  const names = [search?.search_seq_column, cycle?.cycle_mark_column, cycle?.cycle_path_column];
  return names.filter((name) => name !== undefined);
}

/** `before` has the added columns of the row that led to this one. A row of the first round has none. */
export function addedFields(
  cte: CommonTableExpr,
  row: readonly Field[],
  before: readonly Expression[],
  scope: Scope,
): Field[] {
  const { search_clause: search, cycle_clause: cycle } = cte;
  const names = addedNames(cte);
  const taken = names.find((name, at) => names.indexOf(name) < at || row.some((field) => field.name === name));
  if (taken) throw new ColonnadeError('42601', `column name "${taken}" is already used in WITH query "${cte.ctename}"`);
  const values = [
    ...(search ? [sequence(search, row, before[0], scope)] : []),
    ...(cycle ? markAndPath(cycle, row, before.at(-1), scope) : []),
  ];
  return values.map((expression, at) => ({ name: present(names[at]), expression }));
}

/** Of a row with its added columns: that it does not close a cycle, and so may lead to others. */
export function leadsOn(
  { cycle_clause }: CommonTableExpr,
  row: readonly Expression[],
  scope: Scope,
): Expression | undefined {
  if (!cycle_clause) return undefined;
  const closed = scope.binders.expression(present(cycle_clause.cycle_mark_value), scope);
  return builderFor(scope.context.environment).call('<>', present(row.at(-2)), closed);
}

/** The recursive term, made to give also the added columns of the row that it reads. */
export function carrying(cte: CommonTableExpr, step: SelectStmt): SelectStmt {
  const names = addedNames(cte);
  if (names.length === 0) return step;
  refuseClauses({ 'SEARCH or CYCLE over DISTINCT or GROUP BY': step.distinctClause ?? step.groupClause });
  const own = step.fromClause
    ?.flatMap(tablesIn)
    .find(({ schemaname, relname }) => !schemaname && relname === cte.ctename);
  if (!own) throw unsupported('SEARCH or CYCLE, unless the FROM of the recursive term itself names the query,');
  const targets = names.map((name): Node => {
    const fields = [own.alias?.aliasname ?? present(own.relname), name].map((sval) => ({ String: { sval } }));
    return { ResTarget: { name, val: { ColumnRef: { fields } } } };
  });
  return { ...step, targetList: [...(step.targetList ?? []), ...targets] };
}

function tablesIn(node: Node | undefined): RangeVar[] {
  if (node && 'JoinExpr' in node) return [node.JoinExpr.larg, node.JoinExpr.rarg].flatMap(tablesIn);
  return node && 'RangeVar' in node ? [node.RangeVar] : [];
}

function listed(clause: string, list: readonly Node[] | undefined, row: readonly Field[]): Field[] {
  const names = stringsOf(list);
  const repeated = firstRepeated(names);
  if (repeated) throw new ColonnadeError('42701', `${clause} column "${repeated}" specified more than once`);
  return names.map((name) => {
    const field = row.find((candidate) => candidate.name === name);
    if (!field) throw new ColonnadeError('42601', `${clause} column "${name}" not in WITH query column list`);
    return field;
  });
}

function extended(path: Expression | undefined, fields: readonly Field[], { context }: Scope): Expression {
  const build = builderFor(context.environment);
  const row = makeRow(build, fields);
  const last = call('array', [row], arrayOf(row.type));
  return path ? build.call('||', path, last) : last;
}

function sequence(
  search: CTESearchClause,
  row: readonly Field[],
  before: Expression | undefined,
  scope: Scope,
): Expression {
  const fields = listed('search', search.search_col_list, row);
  if (!search.search_breadth_first) return extended(before, fields, scope);
  const build = builderFor(scope.context.environment);
  const depth = before ? build.call('+', fieldAt(before, 0), literal(BIGINT, 1n)) : literal(BIGINT, 0n);
  return makeRow(build, [{ name: '*DEPTH*', expression: depth }, ...fields]);
}

function markAndPath(
  cycle: CTECycleClause,
  row: readonly Field[],
  path: Expression | undefined,
  scope: Scope,
): Expression[] {
  const { environment } = scope.context;
  const build = builderFor(environment);
  const fields = listed('cycle', cycle.cycle_col_list, row);
  const marks = [cycle.cycle_mark_value, cycle.cycle_mark_default].map((node) =>
    scope.binders.expression(present(node), scope),
  );
  const isRepeat = path ? resolveArrayComparison('=', 'any', makeRow(build, fields), path, environment) : FALSE;
  return [build.call('case', isRepeat, ...marks), extended(path, fields, scope)];
}
