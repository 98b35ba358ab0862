// The last steps of a SELECT: its list, DISTINCT, ORDER BY and LIMIT.
import { present } from '@colonnade/protocol';
import type { SelectStmt } from 'libpg-query';
import { withCollate } from '../../functions/index.ts';
import type { Column, Expression, SortKey } from '../../plan/expression.ts';
import type { Branch, Plan } from '../../plan/plan.ts';
import { declare } from '../declared-types.ts';
import { holds } from '../expressions/deferred.ts';
import { distinct, labelOf, Operands, project, withoutRepeatedKeys } from '../operators.ts';
import type { Field, Ordering, Query, Scope } from '../scope.ts';
import { keyOf } from '../terms.ts';
import type { Regroup } from './aggregate.ts';
import { firstOfEach, orderOf } from './distinct.ts';
import type { Grouping } from './group-by.ts';
import { sortAndLimit } from './limit.ts';
import type { Target } from './select-list.ts';
import { expandSets } from './set-returning.ts';

interface Clauses {
  readonly select: SelectStmt;
  readonly targets: readonly Target[];
  readonly order: readonly Ordering[];
  readonly grouping: Grouping;
  readonly distinctOn: readonly Expression[] | 'all' | undefined;
  readonly regroup: Regroup;
}

export function computeOutputs(input: Plan, clauses: Clauses, scope: Scope): Query {
  const { select, targets, distinctOn, regroup } = clauses;
  const order = orderOf(clauses.order, distinctOn);
  const on = distinctOn === 'all' ? [] : (distinctOn ?? []);
  const keys = [...order.map((item) => item.expression), ...on];
  const outputs = withKeys(targets, keys);
  const values = outputs.map(({ expression }) => withCollate(regroup(expression), expression.type.collation));

  // Each of these takes the outputs' values, among which the keys are columns.
  const columnOf = (row: readonly Expression[], key: Expression): Column => row[positionOf(key, outputs)] as Column;
  const sortKeys = (row: readonly Expression[]): SortKey[] =>
    withoutRepeatedKeys(order.map(({ expression, ...rest }) => ({ column: columnOf(row, expression), ...rest })));
  const unique = (rows: Plan, row: readonly Expression[]): Plan => {
    if (distinctOn === 'all') return distinct(rows, row as Column[]);
    const columns = on.map((key) => columnOf(row, key));
    return distinctOn ? firstOfEach(rows, columns, sortKeys(row), scope) : rows;
  };
  const expanded = (rows: Plan, row: readonly Expression[]): Branch => {
    const fields = outputs.map(({ name }, at) => ({ name, expression: present(row[at]) }));
    return project(expandSets(rows, row, regroup, scope), fields, scope.context);
  };
  const sortedFirst = (): Branch => {
    const operands = new Operands(input, scope.context);
    const early = new Set(keys.map((key) => positionOf(key, outputs)));
    const row = values.map((value, at) => (early.has(at) ? operands.copy(value) : value));
    return expanded({ kind: 'sort', input: unique(operands.plan, row), keys: sortKeys(row) }, row);
  };

  const isSorted = setsFollowSort(clauses, keys, scope);
  const { plan, columns } = isSorted ? sortedFirst() : expanded(input, values);
  for (const [at, { isCast }] of targets.entries()) if (isCast) declare(present(columns[at]));
  return {
    plan: sortAndLimit(isSorted ? plan : unique(plan, columns), { keys: sortKeys(columns), isSorted }, select, scope),
    columns: columns.slice(0, targets.length),
    untyped: targets.map((target, at) => (values[at] === target.expression ? target.untyped : undefined)),
  };
}

/** PostgreSQL calls set-returning functions after a written ORDER BY and its DISTINCT ON, unless one of them gives a key. */
function setsFollowSort(clauses: Clauses, keys: readonly Expression[], scope: Scope): boolean {
  const { targets, order, grouping, distinctOn } = clauses;
  const listed = targets.map((target) => target.expression);
  if (order.length === 0 || distinctOn === 'all' || !holds('sets', listed, scope)) return false;
  return !holds('sets', [...keys, ...grouping.groups.values()], scope);
}

/** The select list, then whatever else ORDER BY and DISTINCT ON need. */
function withKeys(targets: readonly Target[], keys: readonly Expression[]): Field[] {
  const known = new Set(targets.map((target) => keyOf(target.expression)));
  const hidden = keys.filter((expression) => known.size < known.add(keyOf(expression)).size);
  return [...targets, ...hidden.map((expression) => ({ name: labelOf(expression), expression }))];
}

/** Prefers the very expression to an equal one, since two calls of `random()` are two columns. */
function positionOf(expression: Expression, outputs: readonly Field[]): number {
  const same = outputs.findIndex((output) => output.expression === expression);
  return same >= 0 ? same : outputs.findIndex((output) => keyOf(output.expression) === keyOf(expression));
}
