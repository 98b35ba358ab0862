import type { Filter, Plan } from '@colonnade/sql';
import { columnsIn, outputsOf } from '../analysis/columns.ts';
import { conjunctsOf, partition } from '../analysis/conditions.ts';
import { mayLeak } from '../analysis/effects.ts';
import { isComputedSafely } from '../analysis/safe-columns.ts';
import { filtered } from '../compose/operators.ts';

/** Only a test that cannot leak may run on the rows that a barrier leaves out. */
export function pushFilterThroughBarrier({ input, condition }: Filter): Plan | undefined {
  if (input.kind !== 'barrier') return undefined;
  // The kernel would carry a test on into a CTE.
  const [below, above] = partition(
    conjunctsOf(condition),
    (test) =>
      !mayLeak(test) &&
      columnsIn(test).every(
        (column) => outputsOf(input).has(column.id) && isComputedSafely(input, column, { ctes: false }),
      ),
  );
  return below.length === 0 ? undefined : filtered({ ...input, input: filtered(input.input, below) }, above);
}
