import type { Branch } from '@colonnade/sql';
import { operatorsIn } from './analysis/children.ts';
import { Estimator } from './estimate/estimator.ts';
import type { DistributedPlan, PlanOptions } from './fragments.ts';
import { optimize } from './optimize.ts';
import { cut } from './place/cut.ts';
import { deliverToClient, deliverToTable } from './place/deliver.ts';
import { startPlacement } from './place/place.ts';
import type { Planning } from './planning.ts';

/** Plans a bound query. The fragments with no exchange give `query.columns`, by position. */
export function planQuery(query: Branch, { destination, ...options }: PlanOptions): DistributedPlan {
  const barriers = operatorsIn(query.plan).filter((plan) => plan.kind === 'barrier' && plan.confidential);
  const hidden = barriers.flatMap(operatorsIn).flatMap((plan) => (plan.kind === 'scan' ? plan.table.id : []));
  const planning: Planning = {
    ...options,
    estimator: new Estimator(options.topology, new Set(hidden)),
    prunedMembers: new Set(),
    derived: new Set(),
  };
  const optimized = optimize(query, planning);
  const placement = startPlacement(planning);
  const results =
    destination === 'client' ? [deliverToClient(optimized, placement)] : deliverToTable(optimized, placement);
  return { ...cut(results, query.columns, placement), confidential: barriers.length > 0 };
}
