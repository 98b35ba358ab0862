import type { Plan } from '@colonnade/sql';

export function hasAtMostOneRow(plan: Plan): boolean {
  switch (plan.kind) {
    case 'project':
    case 'filter':
    case 'barrier':
      return hasAtMostOneRow(plan.input);
    case 'sort':
      return plan.limit !== undefined && plan.limit <= 1n;
    case 'aggregate':
      return plan.groups.length === 0 && !plan.sets;
    case 'values':
      return plan.rows.length <= 1;
    default:
      return false;
  }
}
