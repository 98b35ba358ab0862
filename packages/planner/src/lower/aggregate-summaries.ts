import { hasSegments, isWhole, WEIGHT_COLUMN } from '@colonnade/catalog';
import type { AggregateCall, ColumnMaker, Expression, Plan } from '@colonnade/sql';
import { countByWeight } from './count-by-weight.ts';

const SUMMARIZED = new Set(['count', 'min', 'max']);

/** Computes `count`, `min` and `max` of a whole table from the few weighted rows that its segments' statistics give. */
export function aggregateSummaries(plan: Plan, newColumn: ColumnMaker): Plan {
  if (plan.kind !== 'aggregate' || plan.groups.length > 0 || plan.sets || plan.aggregates.length === 0) return plan;
  const scan = plan.input;
  if (scan.kind !== 'scan' || !hasSegments(scan.table) || scan.bounds?.length) return plan;
  const isScanned = (arg: Expression): boolean => arg.kind === 'column' && scan.columns.some(({ id }) => id === arg.id);
  const isPlain = ({ name, args, distinct, filter }: AggregateCall): boolean =>
    SUMMARIZED.has(name) && !distinct && !filter && args.every(isScanned);
  if (!plan.aggregates.every(({ call }) => isPlain(call)) || !scan.columns.every(({ type }) => isWhole(type)))
    return plan;
  return countByWeight(plan, scan, WEIGHT_COLUMN, newColumn);
}
