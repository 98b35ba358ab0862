import { dataOf, hasSegments, liveRows, type Table } from '@colonnade/catalog';
import type { NameContext } from '../../session/contexts.ts';

const PAGE_BYTES = 8192;

/** Of one copy of its segments. Undefined for a table that has no rows of its own. */
export function sizeOf(
  { state }: NameContext,
  table: Table | undefined,
): { pages: number; live: number; dead: number } | undefined {
  if (!hasSegments(table) || table.partitionBy) return undefined;
  const { segments } = dataOf(state, table.id);
  const live = segments.reduce((sum, segment) => sum + liveRows(segment), 0);
  return {
    pages: Math.ceil(segments.reduce((sum, { bytes }) => sum + bytes, 0) / PAGE_BYTES),
    live,
    dead: segments.reduce((sum, { rows }) => sum + rows, 0) - live,
  };
}
