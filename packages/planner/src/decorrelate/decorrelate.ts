import { columnsOf, type Filter, type Join, type Plan, type Project, TRUE } from '@colonnade/sql';
import { hasSubquery, subqueriesOf } from '../analysis/children.ts';
import { conjunctsOf, partition } from '../analysis/conditions.ts';
import { filtered, picked, projected } from '../compose/operators.ts';
import type { Planning } from '../planning.ts';
import { foldConstants } from '../rules/fold-constants.ts';
import { lift } from './lift.ts';
import { separateTotals } from './separate-totals.ts';
import { joinForTest } from './test-subqueries.ts';
import { unnest } from './unnest.ts';
import { joinForValues } from './value-subqueries.ts';

/**
 * Turns an operator's correlated subqueries, or its lateral side, into joins, which can run spread over the nodes.
 * What cannot be turned stays as it is, and runs with its tables brought to it. Inner operators go first.
 */
export function decorrelate(original: Plan, planning: Planning): Plan {
  const plan = foldConstants(original);
  if (plan.kind === 'join') return decorrelateJoin(plan, planning);
  if (plan.kind === 'aggregate') return separateTotals(plan, planning);
  if (subqueriesOf(plan).length === 0) return plan;
  if (plan.kind === 'filter') return decorrelateFilter(plan, planning);
  return plan.kind === 'project' ? decorrelateProject(plan, planning) : plan;
}

function decorrelateJoin(join: Join, planning: Planning): Plan {
  if (join.type === 'inner' && hasSubquery(join.condition)) {
    const input = decorrelateJoin({ ...join, condition: TRUE }, planning);
    return decorrelateFilter({ kind: 'filter', input, condition: join.condition }, planning);
  }
  const unnested = join.lateral && join.right.kind !== 'generate' ? unnest(lift, join, planning) : undefined;
  if (!unnested) return join;
  const items = columnsOf(join).map((column) => ({
    column,
    expression: unnested.definitions.get(column.id) ?? column,
  }));
  return projected(unnested.plan, items);
}

function decorrelateFilter(filter: Filter, planning: Planning): Plan {
  const [nested, plain] = partition(conjunctsOf(filter.condition), hasSubquery);
  let plan = filtered(filter.input, plain);
  for (const conjunct of nested) {
    const tested = joinForTest(plan, conjunct, planning);
    const valued = tested ? { plan: tested, expressions: [] } : joinForValues(plan, [conjunct], planning);
    plan = filtered(valued.plan, valued.expressions);
  }
  return picked(plan, columnsOf(filter));
}

function decorrelateProject({ input, items }: Project, planning: Planning): Plan {
  const { plan, expressions } = joinForValues(
    input,
    items.map((item) => item.expression),
    planning,
  );
  return projected(
    plan,
    items.map((item, position) => ({ ...item, expression: expressions[position] ?? item.expression })),
  );
}
