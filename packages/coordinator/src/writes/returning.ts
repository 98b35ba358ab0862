import type { ClusterState } from '@colonnade/catalog';
import type { StatementContext } from '../context.ts';
import { forClient, type NamedBranch, stage } from '../queries/run-query.ts';
import type { Result } from '../statements/result.ts';

/** `state` is the one from before the statement, which its subqueries read. */
export async function returned(
  context: StatementContext,
  query: NamedBranch | undefined,
  state: ClusterState,
): Promise<Result['rows']> {
  if (!query) return undefined;
  const { schema, ...rows } = forClient(context, query);
  return { schema, batches: (await stage(context, rows, state)).batches };
}
