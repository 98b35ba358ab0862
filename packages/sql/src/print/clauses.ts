import { present } from '@colonnade/protocol';
import { aggregateDefinitionOf } from '../functions/aggregates/resolve.ts';
import { constantOf } from '../functions/constructors.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { Aggregate, Plan, Project, Sort, Window } from '../plan/plan.ts';
import { expressionsOf, inputsOf } from '../plan/traverse.ts';
import { aggregateText, orderKeys, windowText } from './aggregate-call.ts';
import { withSteadyEdges } from './calendar-frames.ts';
import { conditionText, expressionSql, expressionText } from './expression.ts';
import { subplansOf, withIntervalTexts } from './interval-texts.ts';
import { readsOf } from './reads.ts';
import type { Scope } from './scope.ts';
import { clauses, isOpen, type Select } from './select.ts';
import type { Sql } from './syntax.ts';

/** No column of a plan has this id. */
const TEST_COLUMN = -1;

const computed = (text: string): Sql => ({ text, plain: false });

/** The mentions of columns that the SELECT computes. A subquery may mention any. */
function computedReads(select: Select, expressions: readonly Expression[]): number[] {
  const { columns, subquery } = readsOf(expressions);
  const ids = columns.map((column) => column.id);
  const mentioned = subquery ? [...ids, ...select.columns.keys(), ...select.columns.keys()] : ids;
  return mentioned.filter((id) => select.columns.get(id)?.plain === false);
}

/** The input, in a form to which a clause that evaluates the expressions can be added. */
export function opened(select: Select, expressions: readonly Expression[], scope: Scope, keepOrder = false): Select {
  const usable = isOpen(select) && (keepOrder || select.order.length === 0);
  return usable && computedReads(select, expressions).length === 0 ? select : scope.nest(select, keepOrder);
}

export function filtered(input: Select, condition: Expression, scope: Scope): Select {
  if (constantOf(condition) === true) return input;
  const select = opened(withIntervalTexts(input, subplansOf([condition]), scope), [condition], scope, true);
  const inner = scope.within(select);
  if (!readsOf([condition]).volatile) return { ...select, where: [...select.where, conditionText(condition, inner)] };
  const test = expressionText(condition, inner);
  // DuckDB would move a volatile filter above a join, where it runs once for each match, but not a column.
  const tested = scope.nest({ ...select, columns: new Map([...select.columns, [TEST_COLUMN, computed(test)]]) }, true);
  const columns = new Map([...tested.columns].filter(([id]) => id !== TEST_COLUMN));
  return { ...tested, columns, where: [present(tested.columns.get(TEST_COLUMN)).text] };
}

export function selectProject({ input, items }: Project, scope: Scope): Select {
  const expressions = items.map((item) => item.expression);
  const below = withIntervalTexts(scope.select(input), subplansOf(expressions), scope);
  const reads = computedReads(below, expressions);
  const computes = expressions.some((expression) => expression.kind !== 'column');
  // A select list is evaluated before LIMIT, and a subquery in it would capture an aggregate.
  const fits =
    new Set(reads).size === reads.length &&
    below.groupBy !== '' &&
    !(computes && below.slice !== undefined) &&
    (isOpen(below) || !readsOf(expressions).subquery);
  const select = fits ? below : scope.nest(below, true);
  const inner = scope.within(select);
  const sqlOf = (expression: Expression): Sql =>
    expression.kind === 'column' && select.columns.has(expression.id)
      ? expressionSql(expression, inner)
      : computed(expressionText(expression, inner));
  return { ...select, columns: new Map(items.map(({ column, expression }) => [column.id, sqlOf(expression)])) };
}

/** SQL would take an aggregate of outer columns to be the outer query's, so they are made the input's own. */
function withOuterColumns(select: Select, expressions: readonly Expression[], scope: Scope): Select {
  const outer = readsOf(expressions).columns.filter((column) => !select.columns.has(column.id));
  const added = outer.map((column) => [column.id, computed(scope.column(column).text)] as const);
  return added.length === 0 ? select : { ...select, columns: new Map([...select.columns, ...added]) };
}

const keyColumns = (calls: Aggregate['aggregates']): Column[] =>
  calls.flatMap(({ call }) => call.order.map((key) => key.column));

/** Deep in a correlated subquery, DuckDB keeps an aggregate's one row for no input only if it counts something. */
function noGroups(scope: Scope): string {
  if (scope.statement.syntax.implicitGroup) return '';
  return scope.enclosed && scope.statement.syntax.dialect === 'kernel' ? '() HAVING count(*) >= 0' : '()';
}

const fenced = (select: Select, scope: Scope): Select =>
  scope.statement.syntax.mergesColumns && !select.slice ? { ...select, slice: 'OFFSET 0' } : select;

export function selectAggregate(plan: Aggregate, scope: Scope): Select {
  const expressions = [...plan.groups, ...expressionsOf(plan), ...keyColumns(plan.aggregates)];
  const below = withOuterColumns(scope.select(plan.input), expressions, scope);
  const keepOrder = plan.aggregates.some(({ call }) => aggregateDefinitionOf(call).ordered && call.order.length === 0);
  // Two columns with one source must stay apart in grouping sets.
  const select = plan.sets ? scope.nest(fenced(below, scope), keepOrder) : opened(below, expressions, scope, keepOrder);
  const inner = scope.within(select);
  const list = (columns: readonly Column[]): string => columns.map((column) => inner.column(column).text).join(', ');
  const grouped = new Set((plan.sets?.flat() ?? plan.groups).map((column) => column.id));
  const groupSql = (column: Column): Sql =>
    grouped.has(column.id)
      ? inner.column(column)
      : computed(expressionText({ kind: 'literal', type: column.type, value: null }, inner));
  return {
    ...select,
    order: [],
    groupBy: plan.sets
      ? `GROUPING SETS (${plan.sets.map((set) => `(${list(set)})`).join(', ')})`
      : list(plan.groups) || noGroups(scope),
    columns: new Map([
      ...plan.groups.map((column) => [column.id, groupSql(column)] as const),
      ...plan.aggregates.map(
        ({ column, call }) => [column.id, computed(aggregateText(call, inner, select.order))] as const,
      ),
    ]),
  };
}

export function selectWindow(window: Window, scope: Scope): Select {
  const keys = [...window.partition, ...window.order.map((key) => key.column), ...keyColumns(window.functions)];
  const below = opened(scope.select(window.input), [...keys, ...expressionsOf(window)], scope);
  const { plan, select } = withSteadyEdges(window, below, scope);
  const inner = scope.within(select);
  const functions = plan.functions.map(
    ({ column, call, frame }) =>
      [column.id, computed(aggregateText(call, inner, [], windowText(plan, frame, inner)))] as const,
  );
  const passed = [...select.columns].filter(([id]) => below.columns.has(id));
  return { ...select, columns: new Map([...passed, ...functions]), windowed: true };
}

const hasGroupingSets = (plan: Plan): boolean =>
  (plan.kind === 'aggregate' && plan.sets !== undefined) || inputsOf(plan).some(hasGroupingSets);

export function selectSort({ input, keys, limit, offset }: Sort, scope: Scope): Select {
  const below = scope.select(input);
  // An outer column is the same in every row.
  const own = keys.filter((key) => below.columns.has(key.column.id));
  const fits =
    below.slice === undefined &&
    computedReads(
      below,
      own.map((key) => key.column),
    ).length === 0;
  const select = fits ? below : scope.nest(below, own.length === 0);
  // DuckDB takes grouping sets to give no more rows than they read, and may then drop a LIMIT that has no OFFSET.
  const atRisk = limit !== undefined && scope.statement.syntax.dialect === 'kernel' && hasGroupingSets(input);
  const skipped = offset ?? (atRisk ? 0n : undefined);
  const slice = clauses(limit !== undefined && `LIMIT ${limit}`, skipped !== undefined && `OFFSET ${skipped}`);
  return {
    ...select,
    order: own.length > 0 ? orderKeys(own, scope.within(select)) : select.order,
    ...(slice === '' ? {} : { slice }),
  };
}
