import { ColonnadeError } from '@colonnade/protocol';
import type { GroupingSet, Node, SelectStmt } from 'libpg-query';
import { call } from '../../functions/constructors.ts';
import { checkComparable } from '../../functions/index.ts';
import { checkLimit } from '../../limits.ts';
import { at } from '../../parse/position.ts';
import { bodyIf, integerOf, locationOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { bareName, openFields } from '../expressions/columns.ts';
import { refuseWithin } from '../expressions/deferred.ts';
import { bindExpression } from '../expressions/expression.ts';
import { inClause, type Scope } from '../scope.ts';
import { identify, keyOf } from '../terms.ts';
import { bindKey, type Target } from './select-list.ts';

/** Sets of groups, each group known by its key. */
type Sets = string[][];

export interface Grouping {
  readonly groups: ReadonlyMap<string, Expression>;
  /** A plain GROUP BY has one. */
  readonly sets: Sets;
}

const MAX_CUBE_ELEMENTS = 12;

export function bindGroupBy(select: SelectStmt, targets: readonly Target[], outer: Scope): Grouping {
  const scope = inClause(outer, 'GROUP BY', 'sets');
  const groups = new Map<string, Expression>();
  const keysOf = (node: Node): string[] => {
    const listed = listedIn(node);
    if (listed) return listed.flatMap(keysOf);
    const group = at(scope.text, locationOf(node), () => bindGroup(node, targets, scope));
    if (!groups.has(keyOf(group))) groups.set(keyOf(group), group);
    checkLimit('selectList', groups.size);
    return [keyOf(group)];
  };
  const setsOf = (node: Node): Sets =>
    'GroupingSet' in node ? expand(node.GroupingSet, keysOf, setsOf) : [keysOf(node)];
  const sets = (select.groupClause ?? []).map(setsOf).reduce(product, [[]]);
  const different = new Map(sets.map((set) => [JSON.stringify(set.toSorted()), set]));
  return { groups, sets: select.groupDistinct ? [...different.values()] : sets };
}

/**
 * Two outputs with one expression are two groups if GROUP BY names both, as a grouping set may have only one. Any other
 * mention of the expression means the first of them.
 */
export function separateGroups(select: SelectStmt, targets: readonly Target[], scope: Scope): readonly Target[] {
  const keys = targets.map((target) => keyOf(target.expression));
  if (!select.groupClause?.some((node) => 'GroupingSet' in node) || new Set(keys).size === keys.length) return targets;
  const positionsOf = (node: Node): number[] => {
    const items = bodyIf(node, 'GroupingSet')?.content ?? listedIn(node);
    if (items || 'GroupingSet' in node) return (items ?? []).flatMap(positionsOf);
    const named = namesInput(node, scope) ? -1 : targets.findIndex(({ name }) => name === bareName(node));
    const position = bodyIf(node, 'A_Const') ? (integerOf(node) ?? 0) - 1 : named;
    if (position >= 0) return [position];
    const group = at(scope.text, locationOf(node), () => bindGroup(node, targets, inClause(scope, 'GROUP BY', 'sets')));
    return [keys.indexOf(keyOf(group))];
  };
  const grouped = new Set(select.groupClause.flatMap(positionsOf));
  return targets.map((target, position) => {
    const { expression } = target;
    if (!grouped.has(position) || !keys.some((key, at) => at < position && grouped.has(at) && key === keys[position]))
      return target;
    const twin = identify(call('coalesce', [expression], expression.type), `${keys[position]} at ${position}`);
    twins.set(twin, expression);
    return { ...target, expression: twin };
  });
}

const twins = new WeakMap<Expression, Expression>();

/** What a group computes, whether or not another computes it too. */
export const valueOfGroup = (group: Expression): Expression => twins.get(group) ?? group;

/** The items of `(a, b)`. */
function listedIn(node: Node): Node[] | undefined {
  const row = bodyIf(node, 'RowExpr');
  return row?.row_format === 'COERCE_IMPLICIT_CAST' ? (row.args ?? []) : undefined;
}

/** Unlike ORDER BY, GROUP BY prefers a column of the input to an output of the same name. */
function namesInput(node: Node, scope: Scope): boolean {
  const name = bareName(node);
  return name !== undefined && openFields(scope.ranges).some((field) => field.name === name);
}

function bindGroup(node: Node, targets: readonly Target[], scope: Scope): Expression {
  const group = namesInput(node, scope) ? bindExpression(node, scope) : bindKey(node, targets, scope);
  refuseWithin('GROUP BY', [group], scope, 'aggregates', 'windows');
  checkComparable(group.type, 'equality');
  return group;
}

function expand(
  { kind, content = [] }: GroupingSet,
  keysOf: (node: Node) => string[],
  setsOf: (node: Node) => Sets,
): Sets {
  if (kind === 'GROUPING_SET_SETS') {
    let count = 0;
    return content.flatMap((node) => {
      const sets = setsOf(node);
      count += sets.length;
      checkLimit('groupingSets', count);
      return sets;
    });
  }
  if (kind === 'GROUPING_SET_CUBE') {
    if (content.length > MAX_CUBE_ELEMENTS) {
      throw new ColonnadeError('54011', `CUBE is limited to ${MAX_CUBE_ELEMENTS} elements`);
    }
    return content.map((node): Sets => [keysOf(node), []]).reduce(product, [[]]);
  }
  // ROLLUP, and the empty set, which is a ROLLUP of nothing.
  checkLimit('groupingSets', content.length + 1);
  const elements = content.map(keysOf);
  return [...elements.map((_, dropped) => elements.slice(0, elements.length - dropped).flat()), []];
}

function product(left: Sets, right: Sets): Sets {
  checkLimit('groupingSets', left.length * right.length);
  return left.flatMap((first) => right.map((second) => [...new Set([...first, ...second])]));
}
