import { ColonnadeError } from '@colonnade/protocol';
import type { ReadContext, Using } from '../session/contexts.ts';
import type { RunningQueries } from '../session/running-queries.ts';
import type { Feature } from '../statements/features.ts';
import type { Result, StatementOf } from '../statements/result.ts';

async function cancel(context: ReadContext & Using<'queries'>, statement: StatementOf<'cancel'>): Promise<Result> {
  const query = (await visibleQueries(context)).find(({ id }) => id === statement.query);
  if (!query)
    throw new ColonnadeError('42704', `query "${statement.query}" is not running`, { hint: 'See sys.queries.' });
  if (!context.rights.admin && query.user !== context.actor.id)
    throw new ColonnadeError('42501', `permission denied to cancel query "${query.id}"`);
  await context.services.queries.cancel(query.coordinator, query.id, context.signal);
  return { tag: 'CANCEL' };
}

/** By the current role, not the login: a data cube is read for a query cube under the first admin's. */
export async function visibleQueries({
  services,
  state,
  rights,
  actor,
  signal,
  notices,
}: ReadContext & Using<'queries'>): ReturnType<RunningQueries['list']> {
  return (await services.queries.list(state, signal, notices)).filter(
    (query) => rights.monitors || query.user === actor.id,
  );
}

export const cancelling: Feature = {
  statements: {
    cancel: { writes: false, run: cancel },
  },
};
