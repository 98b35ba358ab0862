// Has an operator order text by its collation's keys, so that the planner and the kernel see only code-point order.
import { unsupported } from '@colonnade/protocol';
import { aggregateDefinitionOf } from '../functions/aggregates/resolve.ts';
import { arrayOf, elementOf } from '../functions/types/categories.ts';
import { checkDeterminate, collationOf } from '../functions/types/collation.ts';
import { collationKey, orderingLocale, valueOfKey } from '../functions/types/collation-keys.ts';
import type { AggregateCall, Column, Expression, SortKey } from '../plan/expression.ts';
import type { Aggregate, Plan, Project, Sort, Window } from '../plan/plan.ts';
import { columnsOf } from '../plan/traverse.ts';
import { byKeys } from './by-keys.ts';
import type { BindContext } from './context.ts';
import { distinctByFilter } from './first-of-equals.ts';
import { extend, projected } from './operators.ts';

const localeOf = ({ type }: Pick<Expression, 'type'>, { environment }: BindContext): string | undefined =>
  orderingLocale(type, collationOf(type), environment);

/** It then has the operator compare by the keys of types too. */
export function byCollations(plan: Plan, context: BindContext): Plan {
  const { newColumn } = context;
  if (plan.kind !== 'sort' && plan.kind !== 'window' && plan.kind !== 'aggregate') return byKeys(plan, newColumn);
  const computed = new Map<number, Expression>();
  const keyed = withKeys(plan.kind === 'aggregate' ? withoutSortedDistinct(plan, context) : plan, computed, context);
  return keyed === plan ? byKeys(plan, newColumn) : projected(byKeys(keyed, newColumn), columnsOf(plan), computed);
}

/** With DISTINCT, an aggregate that keeps the order of its values gets them sorted. */
function withoutSortedDistinct(plan: Aggregate, context: BindContext): Aggregate {
  const { newColumn } = context;
  const isSorted = (own: AggregateCall): boolean =>
    own.distinct && !['count', 'min', 'max'].includes(own.name) && own.args.some((arg) => localeOf(arg, context));
  if (!plan.aggregates.some((item) => isSorted(item.call))) return plan;
  if (plan.sets) throw unsupported("DISTINCT under a locale's collation beside grouping sets");
  return distinctByFilter(plan, isSorted, { newColumn, byKeys: (operator) => byKeys(operator, newColumn) });
}

/** Notes in `computed` how to get each result that the operator now gives as a key. */
function withKeys(plan: Sort | Window | Aggregate, computed: Map<number, Expression>, context: BindContext): Plan {
  const added: Project['items'][number][] = [];
  const keyOf = (value: Expression, locale: string): Column => {
    const expression = collationKey(value, locale);
    const column = context.newColumn('key', expression.type);
    added.push({ column, expression });
    return column;
  };
  const sorted = (key: SortKey): SortKey => {
    checkDeterminate(key.column.type);
    const locale = localeOf(key.column, context);
    return locale ? { ...key, column: keyOf(key.column, locale) } : key;
  };
  const called = <Item extends { readonly column: Column; readonly call: AggregateCall }>(item: Item): Item => {
    const { name, args, order, type } = item.call;
    const giving = (key: Column, changes: Partial<AggregateCall>): Item => {
      const column = context.newColumn('key', type.kind === 'array' ? arrayOf(elementOf(key.type)) : key.type);
      computed.set(item.column.id, valueOfKey(column, item.column.type));
      return { ...item, column, call: { ...item.call, ...changes, type: column.type } };
    };
    const locale = (name === 'min' || name === 'max') && localeOf(item.call, context);
    if (locale && args[0]) {
      const key = keyOf(args[0], locale);
      return giving(key, { args: [key], order: [], distinct: false });
    }
    const keys = order.map(sorted);
    if (keys.every((key, at) => key === order[at])) return item;
    if (keys[0] && aggregateDefinitionOf(item.call).withinGroup) return giving(keys[0].column, { order: keys });
    return { ...item, call: { ...item.call, order: keys } };
  };
  const changes =
    plan.kind === 'sort'
      ? { keys: plan.keys.map(sorted) }
      : plan.kind === 'window'
        ? { order: plan.order.map(sorted), functions: plan.functions.map(called) }
        : { aggregates: plan.aggregates.map(called) };
  return added.length === 0 ? plan : ({ ...plan, ...changes, input: extend(plan.input, added) } as Plan);
}
