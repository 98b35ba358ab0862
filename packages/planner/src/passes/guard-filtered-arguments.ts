import { type AggregateCall, changed, mapList, type Plan } from '@colonnade/sql';
import { mayFail } from '../analysis/effects.ts';
import { conditional } from '../compose/expressions.ts';

/** In `sum(10 / x) FILTER (WHERE x <> 0)` the filter protects the argument, which the kernel computes for every row. */
export function guardFilteredArguments(plan: Plan): Plan {
  if (plan.kind === 'aggregate') return changed(plan, { aggregates: mapList(plan.aggregates, guard) });
  return plan.kind === 'window' ? changed(plan, { functions: mapList(plan.functions, guard) }) : plan;
}

function guard<Item extends { readonly call: AggregateCall }>(item: Item): Item {
  const { filter, args } = item.call;
  if (!filter || !args.some(mayFail)) return item;
  return { ...item, call: { ...item.call, args: args.map((arg) => (mayFail(arg) ? conditional(filter, arg) : arg)) } };
}
