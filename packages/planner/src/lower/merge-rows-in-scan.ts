import { hasSegments, isWhole, isWord, ONE_COLUMN, type SqlType } from '@colonnade/catalog';
import type { AggregateCall, Column, ColumnMaker, Expression, Plan } from '@colonnade/sql';
import { columnSet, readsOf } from '../analysis/columns.ts';
import { countByWeight } from './count-by-weight.ts';

const NUMBERS: readonly SqlType['kind'][] = ['smallint', 'integer', 'bigint', 'decimal'];

/**
 * Has a scan add up its rows for the counts and sums above it. It finds a group by dictionary codes and narrow numbers,
 * at a fraction of the cost of hashing them, and passes rows on as they are where there are too many groups.
 */
export function mergeRowsInScan(plan: Plan, newColumn: ColumnMaker): Plan {
  if (plan.kind !== 'aggregate' || plan.groups.length === 0 || plan.input.kind !== 'scan') return plan;
  const { groups, input: scan } = plan;
  const [scanned, grouped] = [columnSet(scan.columns), columnSet(groups)];
  const isKey = ({ id, type }: Column): boolean => scanned.has(id) && (isWhole(type) || isWord(type));
  const isSum = (arg: Expression): boolean =>
    arg.kind === 'column' &&
    scanned.has(arg.id) &&
    !grouped.has(arg.id) &&
    isWhole(arg.type) &&
    NUMBERS.includes(arg.type.kind);
  const addsUp = ({ name, args, distinct, filter, order }: AggregateCall): boolean =>
    (name === 'count' || name === 'sum') && !distinct && !filter && order.length === 0 && args.every(isSum);
  const calls = plan.aggregates.map(({ call }) => call).filter(({ name }) => name !== 'grouping');
  if (!hasSegments(scan.table) || !groups.every(isKey) || !calls.every(addsUp)) return plan;

  const positionOf = ({ id }: Column): number => scan.columns.findIndex((column) => column.id === id);
  const keys = groups.map(positionOf);
  const sums = readsOf(calls.flatMap(({ args }) => args)).map(positionOf);
  if (!calls.some(({ name }) => name === 'count')) return { ...plan, input: { ...scan, merging: { keys, sums } } };
  const merging = { keys, sums: [...sums, scan.columns.length] };
  return countByWeight(plan, { ...scan, merging }, ONE_COLUMN, newColumn);
}
