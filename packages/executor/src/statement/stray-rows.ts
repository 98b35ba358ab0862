import type { Site, StrayRowSearch } from '@colonnade/planner';
import { ColonnadeError } from '@colonnade/protocol';
import type { Branch, Plan } from '@colonnade/sql';

/** What a site is sent to find a row outside a member's bounds, and what is left to compute from its rows. */
export function strayRowQuery({ rows, isStray }: StrayRowSearch, site: Site): { sent: Branch; finish?: Branch } {
  const { columns } = rows;
  const filter: Plan = { kind: 'filter', input: rows.plan, condition: isStray };
  if (site.kind === 'remote' && site.dialect.runs(filter) && site.dialect.computes(isStray))
    return { sent: { plan: { kind: 'sort', input: filter, keys: [], limit: 1n }, columns } };
  const input: Plan = { kind: 'provided', name: '', columns, sources: [...columns.keys()] };
  return { sent: rows, finish: { plan: { ...filter, input }, columns } };
}

/** It shows no value, since the row may be one that a view hides. */
export function strayRowError({ member, parent }: StrayRowSearch): ColonnadeError {
  return new ColonnadeError('23514', `member "${member}" of "${parent}" has rows outside its bounds`, {
    detail: 'A query that rules the member out by its partition bounds or its checks would miss them.',
    hint: 'Move or delete them at its server, or change the bounds. colonnade check counts them.',
  });
}
