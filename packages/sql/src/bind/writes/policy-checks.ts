import type { Branch } from '../../plan/plan.ts';
import type { BindContext, RowPolicies } from '../context.ts';
import { filter } from '../operators.ts';
import { type CheckedRow, policyCheck } from '../row-policies.ts';
import { bindStatement } from '../statement.ts';

/** A query that fails if one of the rows, whose first columns are the table's, does not pass its policies. */
export function bindPolicyChecks(policies: RowPolicies, row: CheckedRow, rows: Branch, context: BindContext): Branch {
  return bindStatement('', context, (scope) => ({
    plan: filter(rows.plan, policyCheck(rows.columns, policies, row, scope)),
    columns: rows.columns.slice(0, 1),
  }));
}
