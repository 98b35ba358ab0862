import { closureOf, type Table } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { labelOf } from '../../names/lookup.ts';
import type { ReadContext } from '../../session/contexts.ts';

/**
 * Throws if reading `start` would lead to `origin`, or to a table that the session came by way of. Each cluster on the
 * way is asked to follow its own tables.
 */
export async function checkNoCycle(context: ReadContext, start: Table, origin?: Table): Promise<void> {
  const via = [...(context.session?.via ?? []), ...(origin ? [context.identityOf(origin)] : [])];
  const reached = closureOf(context.state, start);
  const again = reached.find((table) => via.includes(context.identityOf(table)));
  if (again)
    throw new ColonnadeError('42P17', `${labelOf(again)} would be part of itself: tables may not form a cycle`);
  for (const remote of reached.filter((table) => table.kind === 'remote'))
    await context.remotes.describe(remote, context.identityOf(origin ?? remote));
}
