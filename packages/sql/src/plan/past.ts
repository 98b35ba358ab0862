import type { Segment, StoredTable, Table } from '@colonnade/catalog';

/** A table as it was. It has today's id and other rows, so two scans are not the same just because their tables' ids are. */
export interface PastTable extends StoredTable {
  readonly pastSegments: () => readonly Segment[];
}

export function isPast(table: Table): table is PastTable {
  return 'pastSegments' in table;
}
