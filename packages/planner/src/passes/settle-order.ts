import { type Aggregate, changed, mapInputs, type Plan, type SortKey, type Window } from '@colonnade/sql';
import { hasSubquery, mapSubqueries } from '../analysis/children.ts';
import { passOn } from '../compose/operators.ts';

/**
 * In a bound plan an order holds through the operators above its sort, which is not so once rows move. Afterwards, a
 * result's order is that of a sort under nothing but projects, a limit has its own keys, and no other sort is left.
 */
export function settleOrder(plan: Plan): Plan {
  if (plan.kind === 'with') {
    const definition = changed(plan.definition, { plan: unordered(plan.definition.plan).plan });
    return changed(plan, { definition, input: settleOrder(plan.input) });
  }
  if (plan.kind === 'project' && !plan.items.some((item) => hasSubquery(item.expression))) {
    return changed(plan, { input: settleOrder(plan.input) });
  }
  const { plan: input, keys } = unordered(plan);
  return keys.length === 0 || input.kind === 'sort' ? input : { kind: 'sort', input, keys };
}

/** A plan's rows in any order, with the columns by which to put them back in theirs. */
interface Unordered {
  readonly plan: Plan;
  readonly keys: readonly SortKey[];
}

function unordered(original: Plan): Unordered {
  const plan = mapSubqueries(original, (subquery) =>
    subquery.mode === 'array' ? settleOrder(subquery.plan) : unordered(subquery.plan).plan,
  );
  if (!('input' in plan)) return { plan: mapInputs(plan, (input) => unordered(input).plan), keys: [] };
  const { plan: input, keys } = unordered(plan.input);
  switch (plan.kind) {
    case 'sort': {
      const own = plan.keys.length > 0 ? plan.keys : keys;
      const limits = plan.limit !== undefined || plan.offset !== undefined;
      return { plan: limits ? changed(plan, { input, keys: own }) : input, keys: own };
    }
    case 'project': {
      const lacking = new Map(keys.map(({ column }) => [column.id, passOn(column)]));
      for (const item of plan.items) lacking.delete(item.column.id);
      const items = lacking.size === 0 ? plan.items : [...plan.items, ...lacking.values()];
      return { plan: changed(plan, { input, items }), keys };
    }
    case 'filter':
    case 'barrier':
      return { plan: changed(plan, { input }), keys };
    case 'with': {
      const definition = changed(plan.definition, { plan: unordered(plan.definition.plan).plan });
      return { plan: changed(plan, { definition, input }), keys };
    }
    case 'aggregate':
      return { plan: collectingInOrder({ ...plan, input }, keys), keys: [] };
    case 'window':
      return { plan: numberingInOrder({ ...plan, input }, keys), keys: plan.order.length === 0 ? keys : [] };
  }
}

const COLLECTING = new Set(['string_agg', 'array_agg', 'json_agg', 'json_object_agg']);
const POSITIONAL = new Set(['row_number', 'lag', 'lead', 'ntile']);

/** PostgreSQL's manual suggests `array_agg(x) FROM (SELECT … ORDER BY …)`, so that order is kept. */
function collectingInOrder(aggregate: Aggregate, order: readonly SortKey[]): Aggregate {
  const aggregates = aggregate.aggregates.map(({ column, call }) => ({
    column,
    call: COLLECTING.has(call.name) && !call.distinct && call.order.length === 0 ? { ...call, order } : call,
  }));
  return { ...aggregate, aggregates };
}

function numberingInOrder(window: Window, order: readonly SortKey[]): Window {
  const positional = window.order.length === 0 && window.functions.every(({ call }) => POSITIONAL.has(call.name));
  return positional ? { ...window, order } : window;
}
