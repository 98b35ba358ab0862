import { hasSegments } from '@colonnade/catalog';
import type { Plan } from '@colonnade/sql';
import type { Planning } from '../planning.ts';

/** While a table is being rebalanced, its key does not tell on which shard a row is. */
export function forgetMovingKey(plan: Plan, { topology }: Planning): Plan {
  if (plan.kind !== 'scan' || !hasSegments(plan.table)) return plan;
  const { table } = plan;
  if (table.placement.kind !== 'sharded' || !topology.isRebalancing(table)) return plan;
  return { ...plan, table: { ...table, placement: { ...table.placement, key: [] } } };
}
