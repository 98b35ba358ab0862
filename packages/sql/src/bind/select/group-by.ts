import { ColonnadeError } from '@colonnade/protocol';
import type { GroupingSet, Node, SelectStmt } from 'libpg-query';
import { checkComparable } from '../../functions/index.ts';
import { checkLimit } from '../../limits.ts';
import { at } from '../../parse/position.ts';
import { bodyIf, locationOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { bareName, openFields } from '../expressions/columns.ts';
import { refuseWithin } from '../expressions/deferred.ts';
import { bindExpression } from '../expressions/expression.ts';
import { inClause, type Scope } from '../scope.ts';
import { keyOf } from '../terms.ts';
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
    const row = bodyIf(node, 'RowExpr');
    if (row?.row_format === 'COERCE_IMPLICIT_CAST') return (row.args ?? []).flatMap(keysOf);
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

function bindGroup(node: Node, targets: readonly Target[], scope: Scope): Expression {
  // Unlike ORDER BY, it prefers a column of the input to an output of the same name.
  const name = bareName(node);
  const isInput = name !== undefined && openFields(scope.ranges).some((field) => field.name === name);
  const group = isInput ? bindExpression(node, scope) : bindKey(node, targets, scope);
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
