import type { Column, Join, Plan } from '@colonnade/sql';
import { operatorsIn } from '../analysis/children.ts';
import { outputsOf } from '../analysis/columns.ts';
import { joinKeys } from '../analysis/conditions.ts';
import { isRepeatable } from '../analysis/effects.ts';
import { copyOf } from '../compose/copy.ts';
import { compared } from '../compose/expressions.ts';
import { joined } from '../compose/operators.ts';
import type { Planning } from '../planning.ts';

/** How many times fewer the keys must be than the groups, and their source's rows than the aggregate's. */
const FEWER_KEYS = 5;
const FEWER_ROWS = 2;
const LEAST_ROWS = 10_000;

/** A plan whose `column` has every value that some join key has. */
interface KeySource {
  readonly plan: Plan;
  readonly column: Column;
}

/** Where a join will match few of an aggregate's groups, computes only those. Decorrelation leaves many such joins. */
export function restrictAggregateToJoinedKeys(plan: Plan, planning: Planning): Plan {
  if (plan.kind !== 'join' || plan.type === 'full' || plan.lateral) return plan;
  for (const { left, right, nullsMatch } of joinKeys(plan)) {
    if (nullsMatch || left.kind !== 'column' || right.kind !== 'column') continue;
    const restricted = restrict(plan.right, right, () => sourcesOf(plan.left, left), planning);
    if (restricted) return { ...plan, right: restricted };
  }
  return plan;
}

function restrict(plan: Plan, key: Column, sources: () => KeySource[], planning: Planning): Plan | undefined {
  if (plan.kind === 'project' || plan.kind === 'filter') {
    const below = plan.kind === 'filter' ? key : plan.items.find((item) => item.column.id === key.id)?.expression;
    const input = below?.kind === 'column' ? restrict(plan.input, below, sources, planning) : undefined;
    return input && { ...plan, input };
  }
  if (plan.kind !== 'aggregate' || plan.sets || !plan.groups.some(({ id }) => id === key.id)) return undefined;
  const { estimator, newColumn } = planning;
  const groups = estimator.column(plan.input, key)?.distinct ?? 0;
  const rows = storedRows(plan, planning);
  const source = sources().find(
    (candidate) =>
      (estimator.column(candidate.plan, candidate.column)?.distinct ?? groups) * FEWER_KEYS < groups &&
      storedRows(candidate.plan, planning) * FEWER_ROWS < rows &&
      isRepeatable(candidate.plan),
  );
  if (!source || rows < LEAST_ROWS) return undefined;
  const copy = copyOf(source.plan, newColumn);
  return { ...plan, input: joined('semi', plan.input, copy.plan, [compared('=', key, copy.columnFor(source.column))]) };
}

function storedRows(plan: Plan, { estimator }: Planning): number {
  return operatorsIn(plan).reduce(
    (sum, operator) => sum + (operator.kind === 'scan' ? estimator.rows(operator) : 0),
    0,
  );
}

function sourcesOf(plan: Plan, column: Column): KeySource[] {
  if (plan.kind !== 'join') return outputsOf(plan).has(column.id) ? [{ plan, column }] : [];
  if (plan.lateral) return [];
  const [own, other] = outputsOf(plan.left).has(column.id)
    ? (['left', 'right'] as const)
    : (['right', 'left'] as const);
  const equal = equalTo(plan, column, own, other);
  return [...sourcesOf(plan[own], column), ...(equal ? sourcesOf(plan[other], equal) : [])];
}

function equalTo(join: Join, column: Column, own: 'left' | 'right', other: 'left' | 'right'): Column | undefined {
  if (join.type !== 'inner' && join.type !== 'semi') return undefined;
  const equal = joinKeys(join).find(({ [own]: side }) => side.kind === 'column' && side.id === column.id)?.[other];
  return equal?.kind === 'column' ? equal : undefined;
}
