// Has an operator sort and group by keys where a type has them, so that the planner and the kernel see only bytes.
import { aggregateDefinitionOf } from '../functions/aggregates/resolve.ts';
import { keyed, needsKey, refuseKeyed, type Use } from '../functions/types/keys.ts';
import type { AggregateCall, Column, ColumnMaker, Expression, SortKey } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { columnsOf } from '../plan/traverse.ts';
import { extend } from './operators.ts';

export function byKeys(plan: Plan, newColumn: ColumnMaker): Plan {
  if (plan.kind === 'setOperation' || (plan.kind === 'recursion' && plan.distinct)) {
    const form = plan.kind === 'recursion' ? 'a recursive UNION' : plan.operator.toUpperCase();
    for (const { type } of plan.columns) refuseKeyed(type, 'equality', form);
  }
  if (plan.kind !== 'sort' && plan.kind !== 'window' && plan.kind !== 'aggregate') return plan;

  const added: { column: Column; expression: Expression }[] = [];
  const keyOf = (value: Expression, use: Use): Column => {
    const expression = keyed(value, use);
    const column = newColumn('key', expression.type);
    added.push({ column, expression });
    return column;
  };
  const equated = <Given extends Expression>(value: Given): Given | Column =>
    needsKey(value.type, 'equality') ? keyOf(value, 'equality') : value;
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
    if (distinct && name === 'count') return as({ args: args.map(equated) });
    if (distinct) for (const { type } of args) refuseKeyed(type, 'ordering', `${name}(DISTINCT …)`);
    if (order.length > 0 && aggregateDefinitionOf(item.call).withinGroup)
      for (const { column } of order) refuseKeyed(column.type, 'ordering', name);
    return as({ order: order.map(sorted) });
  };

  const rewritten =
    plan.kind === 'sort'
      ? { ...plan, keys: plan.keys.map(sorted) }
      : plan.kind === 'window'
        ? {
            ...plan,
            partition: plan.partition.map(equated),
            order: plan.order.map(sorted),
            functions: plan.functions.map(called),
          }
        : { ...plan, groups: plan.groups.map(equated), aggregates: plan.aggregates.map(called) };
  const loose = plan.kind === 'aggregate' ? plan.groups.filter(({ type }) => needsKey(type, 'equality')) : [];
  if (added.length === 0) return plan;
  let result: Plan = { ...rewritten, input: extend(plan.input, added) };
  for (const column of loose) {
    if (result.kind !== 'aggregate') continue;
    if (result.sets) refuseKeyed(column.type, 'equality', 'a grouping set');
    // Any value of a group stands for it. That takes over the group's column, as no two operators may make one.
    const inner = newColumn(column.name, column.type);
    const call = { name: 'any_value', args: [inner], type: column.type, distinct: false, order: [] };
    result = renamed(result, column, inner);
    result = { ...result, aggregates: [...result.aggregates, { column, call }] };
  }
  return { kind: 'project', input: result, items: columnsOf(plan).map((column) => ({ column, expression: column })) };
}

function renamed<Node>(node: Node, from: Column, to: Column): Node {
  if (typeof node !== 'object' || node === null) return node;
  if (Array.isArray(node)) return node.map((item) => renamed(item, from, to)) as Node;
  if ('kind' in node && node.kind === 'column') return 'id' in node && node.id === from.id ? (to as Node) : node;
  const fields = Object.entries(node).map(([name, field]) => [
    name,
    name === 'table' ? field : renamed(field, from, to),
  ]);
  return Object.fromEntries(fields);
}
