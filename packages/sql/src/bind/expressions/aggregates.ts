import { INTEGER } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { FuncCall, GroupingFunc } from 'libpg-query';
import { documentOfArray, isCollectedAsArray } from '../../functions/aggregates/distinct-json.ts';
import { checkComparable, resolveAggregate } from '../../functions/index.ts';
import { builderFor } from '../../functions/resolve.ts';
import { isComparable } from '../../functions/types/categories.ts';
import { collationOf, withCollate } from '../../functions/types/collation.ts';
import { needsKey } from '../../functions/types/keys.ts';
import { bodiesOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { someTerm } from '../../plan/traverse.ts';
import { type AggregateUse, inClause, type Ordering, outwards, type Scope } from '../scope.ts';
import { ordering } from '../select/order-by.ts';
import { isOneOf, keyOf } from '../terms.ts';
import { checkAllowed, expressionsOfUse, holds, refuseWithin, useKey } from './deferred.ts';
import { bindAll, bindCondition, bindExpression, bindTyped, typed } from './expression.ts';

const MAX_GROUPING_ARGUMENTS = 31;
const IN_ORDER = ['string_agg', 'array_agg'];

export function bindAggregate(name: string, call: FuncCall, scope: Scope): Expression {
  const use = bindUse(name, call, scope);
  const result = defer(use, name, scope);
  return use.name === name ? result : documentOfArray(name, result, builderFor(scope.context.environment));
}

export function bindGrouping({ args = [] }: GroupingFunc, scope: Scope): Expression {
  if (args.length > MAX_GROUPING_ARGUMENTS) {
    throw new ColonnadeError('54023', `GROUPING must have at most ${MAX_GROUPING_ARGUMENTS} arguments`);
  }
  const groups = args.map((argument) => bindTyped(argument, scope));
  return defer({ name: 'grouping', args: groups, type: INTEGER, distinct: false, order: [] }, 'grouping', scope);
}

/** The call of an aggregate or a window function, without its window. */
export function bindUse(name: string, call: FuncCall, scope: Scope): AggregateUse {
  if (!call.args && !call.agg_star && name === 'count') {
    throw new ColonnadeError('42809', 'count(*) must be used to call a parameterless aggregate function');
  }
  const args = bindAll(call.args, scope);
  const sortBys = bodiesOf(call.agg_order, 'SortBy');
  const sorted = sortBys.map((sortBy) => bindExpression(sortBy.node, scope));
  const own = call.agg_distinct && isCollectedAsArray(name, args) ? 'array_agg' : name;
  const resolved = resolveAggregate(own, args, call.agg_within_group ? sorted : [], scope.context.environment);
  const varies = (term: Expression): boolean => term.kind === 'column' || term.kind === 'subquery';
  if (call.agg_within_group && args.some((argument) => someTerm(argument, varies))) {
    throw unsupported(`a direct argument of ${name} that is not a constant`);
  }
  // PostgreSQL sorts by the argument as it has converted it, which shows only where the key's type has an order of its own.
  const asArgument = (key: Expression): Expression => {
    if (!needsKey(key.type, 'ordering') || call.agg_distinct) return key;
    const argument = resolved.args[args.findIndex((arg) => keyOf(arg) === keyOf(key))];
    return argument?.kind === 'call' && argument.name === 'cast' ? argument : key;
  };
  const keys = call.agg_within_group ? resolved.withinGroup : sorted.map((key) => asArgument(typed(key, scope)));
  const order = sortBys.map((sortBy, index) => ordering(present(keys[index]), sortBy));
  const filter = call.agg_filter && bindCondition(call.agg_filter, inClause(scope, 'FILTER'));
  const use = { name: resolved.name, args: resolved.args, type: resolved.type, distinct: false, filter, order };
  if (!call.agg_distinct) return use;
  for (const argument of args) checkComparable(argument.type, 'equality');
  // An aggregate may first convert its arguments to JSON, which has no equality.
  if (!resolved.args.every(({ type }) => isComparable(type))) throw unsupported(`DISTINCT in this call of ${name}`);
  // The order that DISTINCT implies is made a column here, since the kernel does not take every text to equal its copy.
  const [first] = resolved.args;
  if (order.length === 0 && first?.kind === 'call' && first.type.kind === 'text' && IN_ORDER.includes(own))
    return { ...use, distinct: true, order: [{ expression: first, descending: false, nullsFirst: false }] };
  const written = args.map((argument) => keyOf(typed(argument, scope)));
  return { ...use, distinct: true, order: order.map((item) => amongArguments(item, written, resolved.args)) };
}

function amongArguments(item: Ordering, written: readonly string[], args: readonly Expression[]): Ordering {
  const expression = args[written.indexOf(keyOf(item.expression))];
  if (expression) return { ...item, expression };
  throw new ColonnadeError('42P10', 'in an aggregate with DISTINCT, ORDER BY expressions must appear in argument list');
}

/** An aggregate belongs to the innermost query whose columns it reads, which may be an outer one. */
export function defer(use: AggregateUse, name: string, scope: Scope): Expression {
  const expressions = expressionsOfUse(use);
  const isRead = ({ level, call }: Scope): boolean =>
    level !== call?.level &&
    expressions.some((expression) => someTerm(expression, isOneOf(level.reads, level.aggregates.uses)));
  const owner = [...outwards(scope)].find(isRead) ?? scope;
  checkAllowed('aggregates', owner);
  if (holds('aggregates', expressions, owner))
    throw new ColonnadeError('42803', 'aggregate function calls cannot be nested');
  if (holds('windows', expressions, scope)) {
    throw new ColonnadeError('42803', 'aggregate function calls cannot contain window function calls');
  }
  refuseWithin('the arguments of an aggregate', expressions, scope, 'sets');
  const column = owner.level.aggregates.add(useKey(use, scope), use, () => scope.context.newColumn(name, use.type));
  return withCollate(column, collationOf(use.type), scope.context.environment);
}
