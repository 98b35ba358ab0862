import { ancestorsOf, isPartitioned, parentsOf, type Table } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { BindingContext } from '../session/contexts.ts';
import { hasExpired, spanOf } from '../tables/intervals.ts';

/** Rows may not come into a partition that is due to be dropped, since they would be acknowledged and then lost. */
export function checkRetained({ state, environment }: BindingContext, table: Table): void {
  for (const partition of [table, ...ancestorsOf(state, table)]) {
    const [parent] = parentsOf(state, partition);
    if (!parent || !isPartitioned(parent) || !hasExpired(parent, spanOf(parent, partition), environment.now)) continue;
    const message = `partition "${partition.name}" is older than the ${parent.partitionBy.retention} that "${parent.name}" keeps`;
    throw new ColonnadeError('23514', message, {
      detail: 'Its rows would be dropped at once.',
      hint: 'Leave those rows out, or set a longer retention.',
    });
  }
}
