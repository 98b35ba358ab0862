import { present } from '@colonnade/protocol';
import { childrenOf } from './children.ts';
import type { Catalog } from './cluster.ts';
import { policyQueries, type RowPolicy } from './kinds/row-policies.ts';
import { type Referrers, referrersBy } from './referrers.ts';
import { type Routine, routineQuery } from './routines.ts';
import { hasMembers, isLive, isMaterialized } from './table-kinds.ts';
import { queryOf, type StoredQuery, type Table } from './tables.ts';

/** The ids of a table's members, or of the tables that a view names. */
export function usesOf(table: Table): number[] {
  const query = queryOf(table);
  if (query) return [...new Set(query.uses.map((use) => use.table))];
  return hasMembers(table) ? table.members.map((member) => member.table) : [];
}

/** The tables that have this one as a member, and the views that name it. */
export const usersOf: Referrers = referrersBy(usesOf);

/** The table, and every table of this cluster that reading it may read, or with `sources` refreshing it. */
export function closureOf(catalog: Catalog, table: Table, sources = false): Table[] {
  const found = new Set([table]);
  for (const reached of found) {
    if (isMaterialized(reached) && !isLive(reached) && !sources) continue;
    for (const id of usesOf(reached)) found.add(present(catalog.tables.get(id)));
    for (const child of childrenOf(catalog, reached.id)) found.add(child);
  }
  return [...found];
}

/** The views, functions and policies whose stored queries read this column. */
export function readersOfColumn(
  catalog: Catalog,
  table: number,
  column: number | undefined,
): { views: Table[]; routines: Routine[]; policies: RowPolicy[] } {
  const reads = (query: StoredQuery | undefined): boolean =>
    !!query?.uses.some((use) => use.table === table && use.columns.some(({ id, read }) => id === column && read));
  return {
    views: usersOf(catalog, table).filter((user) => reads(queryOf(user))),
    routines: [...catalog.routines.values()].filter((routine) => reads(routineQuery(routine))),
    policies: [...catalog.rowPolicies.values()].filter((policy) => policyQueries(policy).some(reads)),
  };
}
