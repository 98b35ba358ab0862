import { hashFamily } from '@colonnade/catalog';
import { type Aggregate, type AggregateCall, type Column, type Expression, literal, type Plan } from '@colonnade/sql';
import { columnSet, operatorReads, readsOf, uniqueColumns } from '../analysis/columns.ts';
import { signatureOf } from '../analysis/conditions.ts';
import { isRepeatable } from '../analysis/effects.ts';
import { commonKeys } from '../analysis/groups.ts';
import { named } from '../compose/expressions.ts';
import { distinctRows, extended, type Item, partially } from '../compose/operators.ts';
import { finalStage, type Split, splitCalls } from '../compose/split-aggregate.ts';
import { FEW_GROUPS, regroup } from './partial-rows.ts';
import type { Placed, Placement } from './placed.ts';

/** With this many groups, shuffling by them alone spreads the work well enough. */
const MANY_GROUPS = 1000;
/** Each stage reads the input again, and widens the rows of all the others. */
const MOST_STAGES = 16;
const REASON = 'distinct values are counted once across sites';

type Test = (call: AggregateCall) => boolean;

/** Whether the call's results over disjoint sets of values can be combined. Such a call skips NULLs. */
export function addsUp({ name, args }: AggregateCall): boolean {
  return (name === 'count' || name === 'sum') && args.every((arg) => hashFamily(arg.type));
}

/** DISTINCT calls whose values may be on several sites: each site first drops its own repeats. */
export function placeDistinct(original: Aggregate, overlaps: Test, placement: Placement): Placed | undefined {
  const aggregate = withColumnArguments(original, overlaps, placement);
  const open = columnSet(original.aggregates.filter((item) => overlaps(item.call)).map((item) => item.column));
  const calls = aggregate.aggregates.filter((item) => open.has(item.column.id)).map((item) => item.call);
  const plan = valuesApart(aggregate, calls, placement) ?? valuesTogether(aggregate, placement);
  return plan && placement.place(plan);
}

/** Computes the arguments and filters of DISTINCT calls first, since it is their values that repeat. */
function withColumnArguments(aggregate: Aggregate, overlaps: Test, { newColumn }: Placement): Aggregate {
  const items = new Map<string, Item>();
  const columnFor = (expression: Expression): Column => {
    const item = items.get(signatureOf(expression)) ?? named(expression, 'value', newColumn);
    items.set(signatureOf(expression), item);
    return item.column;
  };
  const aggregates = aggregate.aggregates.map(({ column, call }) => {
    // An order must be by the arguments as they are written.
    if (!overlaps(call) || call.order.length > 0) return { column, call };
    const { filter } = call;
    // Even a constant value is a group: with none, the first stage would give a row for no rows.
    const args = call.args.map((arg, position) => (arg.kind === 'literal' && position > 0 ? arg : columnFor(arg)));
    return { column, call: { ...call, args, filter: filter && columnFor(filter) } };
  });
  return { ...aggregate, aggregates, input: extended(aggregate.input, [...items.values()]) };
}

function groupsWithValues(aggregate: Aggregate): Column[] {
  return operatorReads({ ...aggregate, aggregates: aggregate.aggregates.filter((item) => item.call.distinct) });
}

/** One first stage, grouped by the values of all the DISTINCT calls too. */
function valuesTogether(aggregate: Aggregate, placement: Placement): Plan | undefined {
  const split = splitCalls(aggregate, (call) => call.distinct, placement.newColumn);
  if (!split) return undefined;
  const partial = partially({
    ...distinctRows(aggregate.input, groupsWithValues(aggregate)),
    aggregates: split.partials,
  });
  const calls = aggregate.aggregates.map((item) => item.call).filter((call) => call.distinct);
  const values = readsOf(calls.flatMap((call) => call.args));
  const byValue = values.length === 1 && calls.every((call) => addsUp(call) && call.args[0]?.kind === 'column');
  return merge(aggregate, split, partial, byValue ? values : [], placement);
}

/** A first stage for each argument, where their combinations would be many more than their values. */
function valuesApart(aggregate: Aggregate, calls: readonly AggregateCall[], placement: Placement): Plan | undefined {
  const { input, groups } = aggregate;
  const { estimator, newColumn } = placement;
  const all = aggregate.aggregates.flatMap(({ call }) => (call.distinct ? call.args : []));
  const separable = calls.every((call) => addsUp(call) && call.args[0]?.kind === 'column');
  const several = readsOf(all).length >= 2 && readsOf(all).length <= MOST_STAGES;
  if (aggregate.sets || !several || !separable || !isRepeatable(input)) return undefined;
  const stages = readsOf(calls.flatMap((call) => call.args)).map((value) => {
    const own = calls.filter((call) => readsOf(call.args)[0]?.id === value.id);
    const columns = readsOf([value, ...own.flatMap((call) => call.filter ?? [])]);
    const outputs = new Map(columns.map((column) => [column.id, newColumn(column.name, column.type)]));
    return { own, columns, outputs, plan: partially(distinctRows(input, [...groups, ...columns])) };
  });
  const apart = stages.reduce((sum, stage) => sum + estimator.groups(input, stage.plan.groups), 0);
  if (estimator.groups(input, groupsWithValues(aggregate)) <= Math.min(FEW_GROUPS, 2 * apart)) return undefined;
  const moved = new Map(
    stages.flatMap(({ own, outputs }) => {
      const output = (read: Expression): Expression => (read.kind === 'column' && outputs.get(read.id)) || read;
      return own.map((call) => [
        call,
        { ...call, args: call.args.map(output), filter: call.filter && output(call.filter) },
      ]);
    }),
  );
  const aggregates = aggregate.aggregates.map(({ column, call }) => ({ column, call: moved.get(call) ?? call }));
  const whole = new Set<AggregateCall>(moved.values());
  const split = splitCalls({ ...aggregate, aggregates }, (call) => whole.has(call), newColumn);
  if (!split) return undefined;
  const members = stages.map(({ plan, columns, outputs }) => ({
    plan,
    items: columns.map((column) => ({ column: outputs.get(column.id) ?? column, expression: column })),
  }));
  const plain = {
    plan: partially({ ...aggregate, aggregates: split.partials }),
    items: split.partials.map(({ column }) => ({ column, expression: column })),
  };
  const rows = sideBySide(groups, split.partials.length > 0 ? [...members, plain] : members, placement);
  return merge(aggregate, split, rows, readsOf([...whole].flatMap((call) => call.args)), placement);
}

/** The union of stages that share `groups`, each with NULL in the columns of the others. */
function sideBySide(
  groups: readonly Column[],
  stages: readonly { plan: Plan; items: readonly Item[] }[],
  { newColumn }: Placement,
): Plan {
  const columns = uniqueColumns([...groups, ...stages.flatMap((stage) => stage.items.map((item) => item.column))]);
  const shared = columnSet(groups);
  const members = stages.map(({ plan, items: own }) => {
    const items = columns.map((column) => ({
      column: newColumn(column.name, column.type),
      expression: shared.has(column.id)
        ? column
        : (own.find((item) => item.column.id === column.id)?.expression ?? literal(column.type, null)),
    }));
    return { plan: { kind: 'project', input: plan, items } as const, columns: items.map((item) => item.column) };
  });
  return { kind: 'union', columns, members };
}

/** Shuffling by `values` as well as by few groups spreads the work, and leaves counts that add up. */
function merge(
  aggregate: Aggregate,
  split: Split,
  partial: Plan,
  values: readonly Column[],
  placement: Placement,
): Plan {
  const groups = commonKeys(aggregate);
  const byValue =
    values.length > 0 && !aggregate.sets && placement.estimator.groups(aggregate.input, groups) < MANY_GROUPS;
  if (byValue) for (const { call } of split.finals) placement.disjoint.add(call);
  const keys = byValue ? uniqueColumns([...groups, ...values]) : groups;
  return finalStage(aggregate, split, regroup(partial, keys, REASON, placement));
}
