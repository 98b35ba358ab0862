import {
  type Catalog,
  dataOf,
  hasMembers,
  hasSegments,
  isLive,
  liveRows,
  parentsOf,
  type StoredTable,
  type Table,
  usersOf,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { NameContext } from '../../session/contexts.ts';

const PAGE_BYTES = 8192;

/** A live view stores what HAVING leaves out, and what a policy has hidden since. */
function readsUnder({ rights, state }: NameContext, view: StoredTable): boolean {
  return present(view.materialized).uses.every(({ table }) => rights.readsAll(present(state.tables.get(table))));
}

/** The table, and every parent, merge table and replica table whose rows include its own. */
function wholesOf(catalog: Catalog, table: Table): Table[] {
  const found = new Set([table]);
  for (const part of found)
    for (const whole of [...parentsOf(catalog, part), ...usersOf(catalog, part.id).filter(hasMembers)])
      found.add(whole);
  return [...found];
}

/** Its size would tell of the rows or the columns that are hidden from the user, in it or in a table that it is part of. */
export function hidesSize(context: NameContext, table: Table | undefined): boolean {
  const { rights, state } = context;
  if (!table) return false;
  if (isLive(table) && !readsUnder(context, table)) return true;
  if (rights.readsAll(table)) return false;
  const isPartlyHidden = (one: Table): boolean =>
    rights.isUnderPolicies(one) || (rights.onSomeColumn(one, 'select') && !rights.onTable(one, 'select'));
  return wholesOf(state, table).some(isPartlyHidden);
}

/** Of one copy of its segments. Undefined for a table that has no rows of its own, or hides its size. */
export function sizeOf(
  context: NameContext,
  table: Table | undefined,
): { pages: number; live: number; dead: number } | undefined {
  if (!hasSegments(table) || table.partitionBy || hidesSize(context, table)) return undefined;
  const { segments } = dataOf(context.state, table.id);
  const live = segments.reduce((sum, segment) => sum + liveRows(segment), 0);
  return {
    pages: Math.ceil(segments.reduce((sum, { bytes }) => sum + bytes, 0) / PAGE_BYTES),
    live,
    dead: segments.reduce((sum, { rows }) => sum + rows, 0) - live,
  };
}
