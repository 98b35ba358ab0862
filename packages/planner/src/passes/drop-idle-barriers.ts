import { expressionsOf, inputsOf, mapInputs, type Plan } from '@colonnade/sql';
import { mapUpwards, subqueriesOf } from '../analysis/children.ts';
import { mayLeak } from '../analysis/effects.ts';
import { memoized } from '../analysis/memoized.ts';

/** No engine evaluates these on a row that their input leaves out, unless a filter or a join above reads them. */
const WAIT_FOR_INPUT = new Set<Plan['kind']>(['project', 'aggregate', 'window', 'sort', 'union', 'barrier']);

const hasLeak: (plan: Plan) => boolean = memoized(
  (plan) => plan.kind === 'generate' || expressionsOf(plan).some(mayLeak) || inputsOf(plan).some(hasLeak),
);

/**
 * Once our own rules have run, a barrier only holds back the optimizer of whichever engine runs it. Where that has
 * nothing harmful to move, the barrier goes, and a remote server may be sent what is above it too.
 */
export function dropIdleBarriers(plan: Plan): Plan {
  if (!hasLeak(plan)) return mapUpwards(plan, opened);
  const waits = WAIT_FOR_INPUT.has(plan.kind) && subqueriesOf(plan).length === 0;
  return waits ? opened(mapInputs(plan, dropIdleBarriers)) : plan;
}

const opened = (plan: Plan): Plan => (plan.kind === 'barrier' ? plan.input : plan);
