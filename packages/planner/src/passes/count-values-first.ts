import { type Aggregate, type AggregateCall, byCounts, type Column, type Plan } from '@colonnade/sql';
import { readsOf } from '../analysis/columns.ts';
import { isMovable } from '../analysis/effects.ts';
import { hasOneSpelling } from '../analysis/groups.ts';
import { readsRemoteTable } from '../analysis/remote.ts';
import { countOf } from '../compose/expressions.ts';
import { partially, passOn } from '../compose/operators.ts';
import { beneathProject, finalStage, splitCalls } from '../compose/split-aggregate.ts';
import type { Planning } from '../planning.ts';

const LEAST_ROWS = 100_000;
/** How many times fewer the values must be than the rows: to save moving them, and only to save computing on them. */
const FEWER_TO_MOVE = 8;
const FEWER_TO_COMPUTE = 64;

/**
 * Where an aggregate reads columns of few values, groups the rows by those first. Its groups are then computed once
 * for each value, and a percentile is found from how often each occurs.
 */
export function countValuesFirst(plan: Plan, { estimator, newColumn }: Planning): Plan {
  if (plan.kind !== 'aggregate') return plan;
  const project = plan.input.kind === 'project' ? plan.input : undefined;
  const input = project?.input ?? plan.input;
  const counts = plan.aggregates.some(({ call }) => call.order.length > 0 && byCounts(call));
  const computes = project?.items.some((item) => item.expression.kind === 'call' && isGroup(plan, item.column));
  if (!(counts || computes) || estimator.rows(input) < LEAST_ROWS || readsRemoteTable(input)) return plan;
  if (project?.items.some((item) => !isMovable(item.expression))) return plan;
  const isWhole = (call: AggregateCall): boolean => call.distinct || byCounts(call) !== undefined;
  const split = splitCalls(plan, isWhole, newColumn);
  if (!split) return plan;
  const { partials, items } = beneathProject(plan, split);
  const groups = readsOf(items.map((item) => item.expression));
  const known = groups.length > 0 && groups.every((group) => hasOneSpelling(group) && estimator.column(input, group));
  const fewer = counts ? FEWER_TO_MOVE : FEWER_TO_COMPUTE;
  if (!known || estimator.groups(input, groups) * fewer > estimator.rows(input)) return plan;

  const times = { column: newColumn('times', countOf().type), call: countOf() };
  const aggregates = counts ? [...partials, times] : partials;
  const finals = split.finals.map((item) => ({ ...item, call: byCounts(item.call)?.(times.column) ?? item.call }));
  return finalStage(
    plan,
    { ...split, finals },
    {
      kind: 'project',
      input: partially({ kind: 'aggregate', input, groups, aggregates }),
      items: [...items, ...aggregates.map(({ column }) => passOn(column))],
    },
  );
}

const isGroup = ({ groups }: Aggregate, { id }: Column): boolean => groups.some((group) => group.id === id);
