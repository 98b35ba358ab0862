import type { SelectStmt } from 'libpg-query';
import { bindCondition } from '../expressions/expression.ts';
import { declareWindows } from '../expressions/windows.ts';
import type { Source } from '../from/source.ts';
import { filter } from '../operators.ts';
import { inClause, type Query, type Scope } from '../scope.ts';
import { aggregate, type Regroup } from './aggregate.ts';
import { bindDistinct } from './distinct.ts';
import { bindGroupBy, separateGroups } from './group-by.ts';
import { originFields, withRowLocks } from './locking.ts';
import { bindOrderBy } from './order-by.ts';
import { computeOutputs } from './outputs.ts';
import { bindSelectList } from './select-list.ts';
import { computeWindows } from './windows.ts';

/** All clauses are bound first, as any of them may add an aggregate. Then the operators are stacked in SQL's order. */
export function bindSelect(select: SelectStmt, source: Source, outer: Scope): Query {
  const scope = { ...outer, ranges: source.ranges };
  scope.context.onName?.({ kind: 'select', tree: select, ranges: source.ranges }, scope.text);
  declareWindows(select.windowClause, scope);
  const listed = bindSelectList(select.targetList, inClause(scope, 'SELECT', 'aggregates', 'windows', 'sets'));
  const where = select.whereClause && bindCondition(select.whereClause, inClause(scope, 'WHERE'));
  const having = select.havingClause && bindCondition(select.havingClause, inClause(scope, 'HAVING', 'aggregates'));
  const targets = separateGroups(select, listed, scope);
  const order = bindOrderBy(select, targets, scope);
  const grouping = bindGroupBy(select, targets, scope);
  const distinctOn = bindDistinct(select, targets, order, scope);

  const rows = filter(source.plan, where);
  const isGrouped = select.groupClause || having || scope.level.aggregates.uses.size > 0;
  const { plan, regroup } = isGrouped ? aggregate(rows, grouping, scope) : { plan: rows, regroup: unchanged };
  const windowed = computeWindows(filter(plan, having && regroup(having)), regroup, scope);
  const outputs = [...targets, ...originFields(select, Boolean(isGrouped), scope)];
  const clauses = { select, targets: outputs, order, grouping, distinctOn, regroup };
  return withRowLocks(computeOutputs(windowed, clauses, scope), scope);
}

const unchanged: Regroup = (expression) => expression;
