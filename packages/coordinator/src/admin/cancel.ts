import { ColonnadeError } from '@colonnade/protocol';
import type { StatementContext } from '../session/context.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { visibleQueries } from '../system/cluster-tables.ts';

export async function cancel(context: StatementContext, statement: StatementOf<'cancel'>): Promise<Result> {
  const query = (await visibleQueries(context)).find(({ id }) => id === statement.query);
  if (!query)
    throw new ColonnadeError('42704', `query "${statement.query}" is not running`, { hint: 'See sys.queries.' });
  await context.services.queries.cancel(query.coordinator, query.id, context.signal);
  return { tag: 'CANCEL' };
}
