import { hasServer } from '@colonnade/catalog';
import type { Plan } from '@colonnade/sql';
import type { Planning } from '../planning.ts';
import { boundsOf } from './prune-scans.ts';

/** Gives the data nodes the scans of tables that have splits, and tells each scan which rows it can do without. */
export function readInSplits(plan: Plan, { topology }: Planning): Plan {
  if (plan.kind === 'scan' && hasServer(plan.table) && topology.hasSplits?.(plan.table)) {
    const nodes = topology.isReadWhole?.(plan.table) ? [] : topology.nodes.map(({ name }) => name).sort();
    return { ...plan, splits: { nodes, bounds: [] } };
  }
  if (plan.kind === 'filter' && plan.input.kind === 'scan' && plan.input.splits) {
    const splits = { ...plan.input.splits, bounds: boundsOf(plan.input, plan.condition) };
    return { ...plan, input: { ...plan.input, splits } };
  }
  if (plan.kind !== 'sort' || plan.keys.length > 0 || plan.limit === undefined) return plan;
  const input = wanting(plan.input, Number(plan.limit + (plan.offset ?? 0n)));
  return input ? { ...plan, input } : plan;
}

function wanting(plan: Plan, wanted: number): Plan | undefined {
  if (plan.kind === 'scan') return plan.splits && { ...plan, splits: { ...plan.splits, wanted } };
  if (plan.kind !== 'project') return undefined;
  const input = wanting(plan.input, wanted);
  return input && { ...plan, input };
}
