import type { Filter, Plan } from '@colonnade/sql';
import { columnSet, readsOnly } from '../analysis/columns.ts';
import { comparisonOf, conjunctsOf, partition } from '../analysis/conditions.ts';
import { isVolatileExpression } from '../analysis/effects.ts';
import { commonKeys, hasOneSpelling } from '../analysis/groups.ts';
import { filtered } from '../compose/operators.ts';

/** A test that keeps or drops whole groups, or whole partitions of a window, runs before they are formed. */
export function pushFilterThroughGroups({ input, condition }: Filter): Plan | undefined {
  if (input.kind !== 'aggregate' && input.kind !== 'window') return undefined;
  const keys = commonKeys(input);
  if (keys.length === 0) return undefined;
  const [all, exact] = [columnSet(keys), columnSet(keys.filter(hasOneSpelling))];
  const [below, above] = partition(
    conjunctsOf(condition),
    (conjunct) =>
      readsOnly(conjunct, comparisonOf(conjunct)?.operand.kind === 'column' ? all : exact) &&
      !isVolatileExpression(conjunct),
  );
  return below.length === 0 ? undefined : filtered({ ...input, input: filtered(input.input, below) }, above);
}
