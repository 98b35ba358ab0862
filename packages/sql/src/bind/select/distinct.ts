import { BIGINT } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { SelectStmt } from 'libpg-query';
import { checkComparable, literal, resolveFunction } from '../../functions/index.ts';
import { checkLimit } from '../../limits.ts';
import { at } from '../../parse/position.ts';
import { locationOf } from '../../parse/tree.ts';
import type { Column, Expression, SortKey } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { filter } from '../operators.ts';
import { inClause, type Ordering, type Scope } from '../scope.ts';
import { keyOf } from '../terms.ts';
import { bindKey, type Target } from './select-list.ts';
import { ranked } from './windows.ts';

/** The keys of DISTINCT ON, or `all` for DISTINCT. */
export function bindDistinct(
  { distinctClause }: SelectStmt,
  targets: readonly Target[],
  order: readonly Ordering[],
  outer: Scope,
): Expression[] | 'all' | undefined {
  if (!distinctClause) return undefined;
  checkLimit('selectList', distinctClause.length);
  const sorted = order.map((item) => keyOf(item.expression));
  // The grammar gives plain DISTINCT as a list of one empty node.
  if (distinctClause.every((node) => Object.keys(node).length === 0)) {
    const selected = comparableKeys(targets.map((target) => target.expression));
    if (sorted.every((key) => selected.has(key))) return 'all';
    throw new ColonnadeError('42P10', 'for SELECT DISTINCT, ORDER BY expressions must appear in select list');
  }
  const scope = inClause(outer, 'DISTINCT ON', 'aggregates', 'windows', 'sets');
  const on = distinctClause.map((node) => at(scope.text, locationOf(node), () => bindKey(node, targets, scope)));
  const keys = comparableKeys(on);
  if ([...new Set(sorted)].slice(0, keys.size).every((key) => keys.has(key))) return on;
  throw new ColonnadeError('42P10', 'SELECT DISTINCT ON expressions must match initial ORDER BY expressions');
}

/** PostgreSQL always sorts for DISTINCT ON, so programs such as drizzle-kit count on that order with no ORDER BY. */
export function orderOf(
  order: readonly Ordering[],
  on: readonly Expression[] | 'all' | undefined,
): readonly Ordering[] {
  if (order.length > 0 || on === undefined || on === 'all') return order;
  return on.map((expression) => ({ expression, descending: false, nullsFirst: false }));
}

/** The first row, in the given order, of those with equal keys. */
export function firstOfEach(input: Plan, keys: readonly Column[], order: readonly SortKey[], scope: Scope): Plan {
  const within = order.filter((key) => !keys.includes(key.column));
  const { plan, column } = ranked('row_number', input, [...new Set(keys)], within, scope);
  return filter(plan, resolveFunction('=', [column, literal(BIGINT, 1n)], scope.context.environment));
}

function comparableKeys(expressions: readonly Expression[]): Set<string> {
  for (const { type } of expressions) checkComparable(type, 'equality');
  return new Set(expressions.map(keyOf));
}
