// Has an operator sort and group by keys where a type has them, so that the planner and the kernel see only bytes.
import { unsupported } from '@colonnade/protocol';
import { aggregateDefinitionOf } from '../functions/aggregates/resolve.ts';
import { call, isNull, literal } from '../functions/constructors.ts';
import { keyed, needsKey, refuseKeyed, type Use } from '../functions/types/keys.ts';
import type { AggregateCall, Column, ColumnMaker, Expression, SortKey } from '../plan/expression.ts';
import type { Aggregate, Plan, Project, Sort, Window } from '../plan/plan.ts';
import { columnsOf } from '../plan/traverse.ts';
import { distinctByFilter, setOperationByWindows } from './first-of-equals.ts';
import { extend, projected } from './operators.ts';

const isLoose = ({ type }: Expression): boolean => needsKey(type, 'equality');

/** Arrays of one shape sort as their lists do, and `array_agg` takes no others. */
const dropsEquals = ({ name, distinct, args }: AggregateCall): boolean =>
  distinct &&
  !['count', 'min', 'max'].includes(name) &&
  args.some(({ type }) => needsKey(type, 'ordering') || (type.kind === 'array' && name !== 'array_agg'));

export function byKeys(plan: Plan, newColumn: ColumnMaker): Plan {
  const rewriting = { newColumn, byKeys: (operator: Plan) => byKeys(operator, newColumn) };
  const narrowed = (input: Plan): Plan => (input === plan ? plan : projected(input, columnsOf(plan)));
  switch (plan.kind) {
    case 'recursion':
      if (plan.distinct) for (const { type } of plan.columns) refuseKeyed(type, 'equality', 'a recursive UNION');
      return plan;
    case 'setOperation':
      return plan.columns.some(isLoose) ? narrowed(setOperationByWindows(plan, rewriting)) : plan;
    case 'sort':
    case 'window':
      return narrowed(withKeys(plan, newColumn));
    case 'aggregate': {
      const chosen = plan.aggregates.flatMap((item) => (dropsEquals(item.call) ? item.call.args : []));
      if (plan.sets) for (const { type } of chosen) refuseKeyed(type, 'ordering', 'DISTINCT beside grouping sets');
      if (plan.sets && chosen.length > 0) throw unsupported('DISTINCT over arrays beside grouping sets');
      const plain = chosen.length > 0 ? distinctByFilter(plan, dropsEquals, rewriting) : plan;
      return groupedByKeys(withKeys(plain, newColumn), newColumn);
    }
    default:
      return plan;
  }
}

/** All but an aggregate's groups. */
function withKeys<Operator extends Sort | Window | Aggregate>(given: Operator, newColumn: ColumnMaker): Operator {
  const added: Project['items'][number][] = [];
  const keyOf = (value: Expression, use: Use): Column => {
    const expression = keyed(value, use);
    const column = newColumn('key', expression.type);
    added.push({ column, expression });
    return column;
  };
  const equated = <Given extends Expression>(value: Given): Given | Column =>
    isLoose(value) ? keyOf(value, 'equality') : value;
  const sorted = (key: SortKey): SortKey =>
    needsKey(key.column.type, 'ordering') ? { ...key, column: keyOf(key.column, 'ordering') } : key;
  const called = <Item extends { readonly call: AggregateCall }>(item: Item): Item => {
    const { name, args, order, distinct } = item.call;
    const [value] = args;
    const as = (changes: Partial<AggregateCall>): Item => ({ ...item, call: { ...item.call, ...changes } });
    if (value && (name === 'min' || name === 'max') && needsKey(value.type, 'ordering')) {
      const first = { column: keyOf(value, 'ordering'), descending: name === 'max', nullsFirst: false };
      return as({ name: 'any_value', distinct: false, order: [first] });
    }
    if (distinct && name === 'count') return as({ args: args.map(equated), order: args.some(isLoose) ? [] : order });
    if (order.length > 0 && aggregateDefinitionOf(item.call).withinGroup)
      for (const { column } of order) refuseKeyed(column.type, 'ordering', name);
    return as({ order: order.map(sorted) });
  };

  const plan: Sort | Window | Aggregate = given;
  const changes =
    plan.kind === 'sort'
      ? { keys: plan.keys.map(sorted) }
      : plan.kind === 'window'
        ? {
            partition: plan.partition.map(equated),
            order: plan.order.map(sorted),
            functions: plan.functions.map(called),
          }
        : { aggregates: plan.aggregates.map(called) };
  return added.length === 0 ? given : { ...given, ...changes, input: extend(plan.input, added) };
}

/** Any value of a group stands for it. That takes over the group's column, as no two operators may make one. */
function groupedByKeys(plan: Aggregate, newColumn: ColumnMaker): Plan {
  let result = plan;
  const computed = new Map<number, Expression>();
  for (const group of plan.groups.filter(isLoose)) {
    const { name, type } = group;
    const [inner, any] = [newColumn(name, type), newColumn(name, type)];
    const expression = keyed(inner, 'equality');
    const key = newColumn('key', expression.type);
    const aggregates = result.aggregates.map((item) =>
      renamed(item, group, item.call.name === 'grouping' ? key : inner),
    );
    result = {
      ...result,
      input: extend(renamed(result.input, group, inner), [{ column: key, expression }]),
      groups: renamed(result.groups, group, key),
      sets: renamed(result.sets, group, key),
      aggregates: [
        ...aggregates,
        { column: any, call: { name: 'any_value', args: [inner], type, distinct: false, order: [] } },
      ],
    };
    // A grouping set that lacks the key gives NULL for it.
    computed.set(group.id, plan.sets ? call('case', [isNull(key), literal(type, null), any], type) : any);
  }
  return computed.size === 0 ? plan : projected(result, columnsOf(plan), computed);
}

function renamed<Node>(node: Node, from: Column, to: Column): Node {
  if (typeof node !== 'object' || node === null) return node;
  if (Array.isArray(node)) return node.map((item) => renamed(item, from, to)) as Node;
  if ('kind' in node && node.kind === 'column') return 'id' in node && node.id === from.id ? (to as Node) : node;
  const fields = Object.entries(node).map(([name, field]) => [
    name,
    name === 'table' || name === 'type' ? field : renamed(field, from, to),
  ]);
  return Object.fromEntries(fields);
}
