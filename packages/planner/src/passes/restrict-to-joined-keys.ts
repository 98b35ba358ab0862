import type { Column, Join, Plan } from '@colonnade/sql';
import { operatorsIn, subqueriesOf } from '../analysis/children.ts';
import { outputsOf } from '../analysis/columns.ts';
import { joinKeys } from '../analysis/conditions.ts';
import { isRepeatable } from '../analysis/effects.ts';
import { commonKeys } from '../analysis/groups.ts';
import { copyOf } from '../compose/copy.ts';
import { compared } from '../compose/expressions.ts';
import { joined } from '../compose/operators.ts';
import { spreadOf } from '../joins/spread.ts';
import type { Planning } from '../planning.ts';

/** How many times fewer the keys must be than the values that they filter, and their source's rows than those filtered. */
const FEWER_KEYS = 5;
const FEWER_ROWS = 2;
const LEAST_ROWS = 10_000;

/** A plan whose `column` has every value that some join key has. */
interface KeySource {
  readonly plan: Plan;
  readonly column: Column;
}

/**
 * Where the left side of a join has few keys, filters the right by them early: before it is aggregated, as is common
 * after decorrelation, or before it is shuffled because the left may not be copied.
 */
export function restrictToJoinedKeys(plan: Plan, planning: Planning): Plan {
  if (plan.kind !== 'join' || plan.type === 'full' || plan.lateral) return plan;
  for (const { left, right, nullsMatch } of joinKeys(plan)) {
    if (nullsMatch || left.kind !== 'column' || right.kind !== 'column') continue;
    const restrict: Restrict = (input, key) => withKeysOf(sourcesOf(plan.left, left), input, key, planning);
    const restricted =
      belowAggregate(plan.right, right, restrict) ??
      (mustMove(plan, planning) ? restrict(plan.right, right) : undefined);
    if (restricted) return { ...plan, right: restricted };
  }
  return plan;
}

type Restrict = (input: Plan, key: Column) => Plan | undefined;

function belowAggregate(plan: Plan, key: Column, restrict: Restrict): Plan | undefined {
  let input: Plan | undefined;
  if (plan.kind === 'filter') input = belowAggregate(plan.input, key, restrict);
  else if (plan.kind === 'project') {
    const below = plan.items.find((item) => item.column.id === key.id)?.expression;
    input = below?.kind === 'column' ? belowAggregate(plan.input, below, restrict) : undefined;
  } else if (plan.kind === 'aggregate' || plan.kind === 'window') {
    input = commonKeys(plan).some(({ id }) => id === key.id) ? restrict(plan.input, key) : undefined;
  } else return undefined;
  return input && { ...plan, input };
}

function mustMove(join: Join, { topology }: Planning): boolean {
  if (join.type === 'inner' || topology.nodes.length < 2) return false;
  const spread = spreadOf(join.right, (column) => column.id);
  const isKey = (id: number | undefined): boolean =>
    joinKeys(join).some(({ right }) => right.kind === 'column' && right.id === id);
  return spread !== 'copied' && (spread.length === 0 || !spread.every(isKey));
}

function withKeysOf(sources: readonly KeySource[], input: Plan, key: Column, planning: Planning): Plan | undefined {
  const { estimator, newColumn } = planning;
  const values = estimator.column(input, key)?.distinct ?? 0;
  const rows = storedRows(input, planning);
  const source = sources.find(
    ({ plan, column }) =>
      (estimator.column(plan, column)?.distinct ?? values) * FEWER_KEYS < values &&
      storedRows(plan, planning) * FEWER_ROWS < rows &&
      isRepeatable(plan) &&
      operatorsIn(plan).every((operator) => subqueriesOf(operator).length === 0),
  );
  if (!source || rows < LEAST_ROWS) return undefined;
  const copy = copyOf(source.plan, newColumn);
  return joined('semi', input, copy.plan, [compared('=', key, copy.columnFor(source.column))]);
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
