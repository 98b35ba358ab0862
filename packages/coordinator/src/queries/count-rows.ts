import type { ClusterState } from '@colonnade/catalog';
import type { Branch } from '@colonnade/sql';
import type { ReadContext } from '../session/contexts.ts';
import { planFor } from './run-query.ts';

/** For a query with few rows. One that only looks rows up then needs no kernel. */
export async function countRows(context: ReadContext, query: Branch, state?: ClusterState): Promise<number> {
  let rows = 0;
  for await (const batch of planFor(context, query, state).rows()) rows += batch.rows;
  return rows;
}
