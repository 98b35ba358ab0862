import type { Aggregate, Plan } from '@colonnade/sql';
import { joined } from '../compose/operators.ts';

/** `GROUPING SETS ((), ())` gives the total twice, but with nothing to group by the kernel would give it once. */
export function repeatEmptySets({ sets, ...total }: Aggregate): Plan | undefined {
  if (!sets || total.groups.length > 0) return undefined;
  const copies: Plan = { kind: 'values', columns: [], rows: sets.map(() => []) };
  return total.aggregates.length === 0 ? copies : joined('inner', total, copies, []);
}
