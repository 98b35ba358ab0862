import { groupBy } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import type { Environment } from '../../functions/environment.ts';
import { coerce, commonTypeOf, or, resolveFunction } from '../../functions/index.ts';
import { baseName, isExact } from '../../functions/types/categories.ts';
import { areCompatible } from '../../functions/types/common-type.ts';
import type { Expression } from '../../plan/expression.ts';
import { readsOf } from '../../print/reads.ts';
import type { Scope } from '../scope.ts';
import { bindAll, bindExpression } from './expression.ts';
import { asOperand } from './operands.ts';

/**
 * `value IN (item, …)`. PostgreSQL brings the items that read no column to one type, if there are several, and then
 * compares the value with each item as `=` would. So there is one test for each type among the items.
 */
export function bindInList(node: Node, list: readonly Node[], scope: Scope): Expression {
  const { environment } = scope.context;
  const value = bindExpression(node, scope);
  const items = withConstantsAlike(value, bindAll(list, scope), environment);
  const lists = [...groupBy(items, ({ type }) => (isExact(type) ? 'numeric' : baseName(type))).values()];
  const operand = lists.length > 1 ? asOperand(value, node, scope) : () => value;
  return or(lists.map((alike) => resolveFunction('in', [operand(), ...alike], environment)));
}

function withConstantsAlike(value: Expression, items: Expression[], environment: Environment): Expression[] {
  const constants = new Set(items.filter((item) => readsOf([item]).columns.length === 0));
  const operands = [value, ...constants];
  const first = operands.find(({ type }) => type.kind !== 'unknown') ?? value;
  if (constants.size < 2 || !operands.every(({ type }) => areCompatible(first.type, type))) return items;
  const common = commonTypeOf(operands, 'IN');
  // Exact numbers compare alike in any type that holds them.
  const converts = (item: Expression): boolean => constants.has(item) && !(isExact(common) && isExact(item.type));
  return items.map((item) => (converts(item) ? coerce(item, common, 'implicit', environment) : item));
}
