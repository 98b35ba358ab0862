import { type Aggregate, type AggregateCall, type Column, expressionsOf, type Join, type Plan } from '@colonnade/sql';
import { operatorsIn } from '../analysis/children.ts';
import { operatorReads, outputsOf, readsOf, uniqueColumns } from '../analysis/columns.ts';
import { isVolatileExpression, mayFail } from '../analysis/effects.ts';
import { hasOneSpelling } from '../analysis/groups.ts';
import { propagatesNull } from '../analysis/nulls.ts';
import { isReadByNodes } from '../analysis/remote.ts';
import { partially, passesOn, passOn } from '../compose/operators.ts';
import { beneathProject, finalStage, splitCalls } from '../compose/split-aggregate.ts';
import { SKIP_NULLS, testsAfterTotals } from '../compose/tests-after-totals.ts';
import { widthOf } from '../estimate/bytes.ts';
import type { Planning } from '../planning.ts';

/** Aggregating twice pays only if the first time leaves this many times fewer rows. */
const REDUCTION = 8;
/** Less will do where the first groups are this many times narrower, as a key is than the names that it stands for. */
const NARROWER = 4;
const NARROW_REDUCTION = 2;
const LEAST_ROWS = 10_000;
/** Joins that keep a smaller share of the rows reduce them more cheaply. */
const LEAST_JOINED = 0.25;

/** The first stage of an aggregate, looking for a place below the joins. */
interface Descent {
  readonly partials: Aggregate['aggregates'];
  readonly reads: readonly Column[];
  /** The rows that reach the aggregate as it stands. */
  readonly joinedRows: number;
  /** The bytes of its groups. */
  readonly width: number;
  readonly planning: Planning;
}

/** Where the aggregated values come from one side of a join that has few keys, aggregates that side by them first. */
export function aggregateBelowJoin(plan: Plan, planning: Planning): Plan {
  if (plan.kind !== 'aggregate') return plan;
  const project = plan.input.kind === 'project' ? plan.input : undefined;
  const join = project?.input ?? plan.input;
  if (join.kind !== 'join' || planning.estimator.rows(join) < LEAST_ROWS) return plan;
  if (project?.items.some((item) => isVolatileExpression(item.expression))) return plan;
  // A remote site cannot merge partials, so it would have to send them all.
  if (operatorsIn(join).some((operator) => operator.kind === 'scan' && !isReadByNodes(operator))) return plan;
  const split = splitCalls(plan, (call) => call.distinct, planning.newColumn);
  if (!split) return plan;
  const { partials, items } = beneathProject(plan, split);
  const plain = { calls: partials, results: partials.map(({ column }) => passOn(column)) };
  const tested = testsAfterTotals(partials, planning.newColumn);
  for (const { calls, results } of tested.results.every(passesOn) ? [plain] : [plain, tested]) {
    const first = { ...plan, groups: [], aggregates: calls };
    // The join may drop the very rows on which an argument fails.
    if (expressionsOf(first).some(mayFail)) continue;
    const input = pushInto(join, readsOf([...items, ...results].map((item) => item.expression)), {
      partials: calls,
      reads: operatorReads(first),
      joinedRows: planning.estimator.rows(join),
      width: widthOf(plan.groups),
      planning,
    });
    if (input) return finalStage(plan, split, { kind: 'project', input, items: [...items, ...results] });
  }
  return plan;
}

function pushInto(join: Join, above: readonly Column[], descent: Descent): Plan | undefined {
  if (join.lateral || join.type === 'full' || isVolatileExpression(join.condition)) return undefined;
  const needed = uniqueColumns([...above, ...operatorReads(join)]);
  for (const side of ['left', 'right'] as const) {
    const input = join[side];
    if (!descent.reads.every((column) => outputsOf(input).has(column.id))) continue;
    if (side === 'right' && !mayAggregateRight(join, descent)) continue;
    const deeper = input.kind === 'join' ? pushInto(input, needed, descent) : undefined;
    const aggregated = deeper ?? aggregateHere(input, needed, descent);
    if (aggregated) return { ...join, [side]: aggregated };
  }
  return undefined;
}

/** An unmatched row of a left join has NULL for its partials, which is right only for calls that would skip it. */
function mayAggregateRight({ type, right }: Join, { partials }: Descent): boolean {
  const skipsUnmatched = ({ name, args }: AggregateCall): boolean =>
    SKIP_NULLS.has(name) && args.some((arg) => propagatesNull(arg, outputsOf(right)));
  return type === 'inner' || (type === 'left' && partials.every((item) => skipsUnmatched(item.call)));
}

function aggregateHere(input: Plan, needed: readonly Column[], descent: Descent): Plan | undefined {
  const { estimator } = descent.planning;
  const groups = needed.filter((column) => outputsOf(input).has(column.id));
  const known = groups.length > 0 && groups.every((group) => hasOneSpelling(group) && estimator.column(input, group));
  const rows = estimator.rows(input);
  if (!known || rows < LEAST_ROWS || descent.joinedRows < rows * LEAST_JOINED) return undefined;
  const reduction = widthOf(groups) * NARROWER <= descent.width ? NARROW_REDUCTION : REDUCTION;
  if (estimator.groups(input, groups) * reduction > rows) return undefined;
  return partially({ kind: 'aggregate', input, groups, aggregates: descent.partials });
}
