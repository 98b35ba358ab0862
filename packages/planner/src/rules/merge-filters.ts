import type { Filter, Plan } from '@colonnade/sql';
import { conjunctsOf } from '../analysis/conditions.ts';
import { filtered } from '../compose/operators.ts';

/** Makes two filters one. The lower one's tests stay first, as they may guard the others. */
export function mergeFilters({ input, condition }: Filter): Plan | undefined {
  if (input.kind !== 'filter') return undefined;
  return filtered(input.input, [...conjunctsOf(input.condition), ...conjunctsOf(condition)]);
}
