// Answers what it can of a query from live views: their stored rows, united with the same query over the uncovered rows.
import { type ClusterState, hasSegments, lookupColumns } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type Aggregate,
  type AggregateCall,
  type Column,
  type ColumnMaker,
  columnsOf,
  type Expression,
  type Plan,
  type Project,
} from '@colonnade/sql';
import { mapChildren, operatorsIn } from '../analysis/children.ts';
import { freeColumns } from '../analysis/columns.ts';
import { isCall } from '../analysis/conditions.ts';
import { isVolatilePlan } from '../analysis/effects.ts';
import { hasOneSpelling } from '../analysis/groups.ts';
import { copyOf } from '../compose/copy.ts';
import { extended, type Item, partially } from '../compose/operators.ts';
import { finalStage, splitCalls } from '../compose/split-aggregate.ts';
import { type Match, matchView, type UsableView } from './match.ts';

/** Each operator takes the first of `views` that serves it, among those of the lowest rank. */
export function useViews(root: Plan, views: readonly UsableView[], state: ClusterState, newColumn: ColumnMaker): Plan {
  const answered = (plan: Aggregate | Project): Plan | undefined => {
    if (isVolatilePlan(plan) || freeColumns(plan).length > 0) return undefined;
    const matches = views
      .filter(({ shape }) => plan.kind === 'aggregate' || !shape.isGrouped)
      .flatMap((view) => matchView(plan.input, view, state, newColumn) ?? []);
    for (const match of matches.sort((a, b) => a.rank - b.rank)) {
      const found = match.view.shape.isGrouped
        ? fromGroups(plan as Aggregate, match, newColumn)
        : isWorthReading(plan, match) && fromRows(plan, match, newColumn);
      if (found) return found;
    }
    return undefined;
  };
  const visit = (plan: Plan): Plan =>
    ((plan.kind === 'aggregate' || plan.kind === 'project') && answered(plan)) || mapChildren(plan, visit);
  return views.length > 0 ? visit(root) : root;
}

/** A mere copy of some columns saves nothing, and a row is found by its key sooner in its table. */
function isWorthReading(plan: Plan, { view: { shape }, further }: Match): boolean {
  const keys = operatorsIn(plan).flatMap((scan) => {
    if (scan.kind !== 'scan' || !hasSegments(scan.table)) return [];
    const indexed = lookupColumns(scan.table);
    return scan.columns.filter((_, at) => indexed.includes(present(scan.sources[at]))).map(({ id }) => id);
  });
  const isLookup = (test: Expression): boolean =>
    (isCall(test, '=') || isCall(test, 'in')) &&
    test.args.some((arg) => arg.kind === 'column' && keys.includes(arg.id));
  return shape.inputs.length + shape.conditions.length > 1 && !further.some(isLookup);
}

/** `own` gives `columns` for the uncovered rows, and `values` are the same of the stored ones. */
function united(
  own: Plan,
  columns: readonly Column[],
  values: readonly (Expression | undefined)[],
  match: Match,
  newColumn: ColumnMaker,
): Plan | undefined {
  if (columns.length === 0 || !values.every((value) => value !== undefined)) return undefined;
  const items = columns.map(({ name, type }, at) => ({
    column: newColumn(name, type),
    expression: present(values[at]),
  }));
  const stored = copyOf({ kind: 'project', input: match.stored, items }, newColumn).plan;
  const rest = copyOf(match.uncovered(own), newColumn);
  const members = [
    { plan: stored, columns: columnsOf(stored) },
    { plan: rest.plan, columns: columns.map(rest.columnFor) },
  ];
  return { kind: 'union', columns, members };
}

function fromRows(plan: Aggregate | Project, match: Match, newColumn: ColumnMaker): Plan | undefined {
  const read = freeColumns({ ...plan, input: { kind: 'values', columns: [], rows: [] } });
  if (plan.kind === 'project') {
    const values = plan.items.map(({ expression }) => match.valueOf(expression));
    return united(plan, columnsOf(plan), values, match, newColumn);
  }
  const columns = read.length > 0 ? read : columnsOf(plan.input).filter(match.valueOf).slice(0, 1);
  const input = united(plan.input, columns, columns.map(match.valueOf), match, newColumn);
  return input && { ...plan, input };
}

function fromGroups(plan: Aggregate, match: Match, newColumn: ColumnMaker): Plan | undefined {
  // A call that does not mind repeats can be computed from the stored groups, which then must be groups here too.
  const operands: Item[] = [];
  const operand = (expression: Expression): Column => {
    const column = newColumn('value', expression.type);
    operands.push({ column, expression });
    return column;
  };
  const whole = new Set<AggregateCall>();
  const aggregates = plan.aggregates.map((item) => {
    const { name, args, filter, distinct, order } = item.call;
    const isOfGroups = ['min', 'max'].includes(name) && !match.partialOf(item.call);
    if (order.length > 0 || !(distinct || isOfGroups)) return item;
    const call = { ...item.call, args: args.map(operand), filter: filter && operand(filter) };
    whole.add(call);
    return { ...item, call };
  });
  if (aggregates.some(({ call }) => call.distinct && !whole.has(call))) return undefined;
  const isExact = ({ name, args }: AggregateCall): boolean =>
    ['count', 'sum', 'avg', 'min', 'max'].includes(name) || args.every((arg) => hasOneSpelling(arg as Column));
  const split = [...whole].every(isExact) && splitCalls({ ...plan, aggregates }, (call) => whole.has(call), newColumn);
  if (!split) return undefined;
  const groups = [...plan.groups, ...operands.map(({ column }) => column)];
  // So it stays on the nodes, in one fragment with the stored groups.
  const own = partially({
    kind: 'aggregate',
    input: extended(plan.input, operands),
    groups,
    aggregates: split.partials,
  });
  const values = [
    ...[...plan.groups, ...operands.map(({ expression }) => expression)].map(match.valueOf),
    ...split.partials.map(({ call }) => match.partialOf(call)),
  ];
  const input = united(own, columnsOf(own), values, match, newColumn);
  return input && finalStage(plan, split, input);
}
