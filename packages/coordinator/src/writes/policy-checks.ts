import type { ClusterState } from '@colonnade/catalog';
import { bindPolicyChecks, type RowPolicies } from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import { stage } from '../queries/run-query.ts';
import type { ReadContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';

/**
 * Throws 42501 unless all the rows pass. Their first columns are the table's, and `state` is the one from before the
 * statement. It comes before they are stored, so that a row which may not be written tells nothing of any key.
 */
export async function checkPolicies(
  context: ReadContext,
  policies: RowPolicies | undefined,
  rows: Stage,
  state: ClusterState,
  row: Parameters<typeof bindPolicyChecks>[1] = 'new',
): Promise<void> {
  if (!policies) return;
  const checks = bindPolicyChecks(policies, row, rows.branch(context.newColumn), bindContext(context));
  if (rows.rows > 0) await stage(context, checks, state);
}
