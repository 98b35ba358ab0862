import { dataOf, hasSegments, liveRows, type Table } from '@colonnade/catalog';
import type { NameContext } from '../../session/contexts.ts';

const PAGE_BYTES = 8192;

/** Its size would tell of the rows or the columns that are hidden from the user. */
export function hidesSize({ rights }: NameContext, table: Table | undefined): boolean {
  if (!table) return false;
  return rights.isUnderPolicies(table) || (rights.onSomeColumn(table, 'select') && !rights.onTable(table, 'select'));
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
