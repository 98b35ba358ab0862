import { ColonnadeError } from '@colonnade/protocol';
import type { StatementContext } from '../session/context.ts';
import type { RunningQueries } from '../session/running-queries.ts';
import type { Result, StatementOf } from '../statements/result.ts';

export async function cancel(context: StatementContext, statement: StatementOf<'cancel'>): Promise<Result> {
  const query = (await visibleQueries(context)).find(({ id }) => id === statement.query);
  if (!query)
    throw new ColonnadeError('42704', `query "${statement.query}" is not running`, { hint: 'See sys.queries.' });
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
}: StatementContext): ReturnType<RunningQueries['list']> {
  return (await services.queries.list(state, signal)).filter((query) => rights.admin || query.user === actor.id);
}
