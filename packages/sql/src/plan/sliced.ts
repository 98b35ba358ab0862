import type { ClusterState, RowSet, StoredTable, Table } from '@colonnade/catalog';

/** A table of which a scan reads only some rows. Which ones is settled at each run's snapshot, so a plan can be kept. */
export interface SlicedTable extends StoredTable {
  readonly slice: {
    /** What EXPLAIN says of it. */
    readonly note: string;
    /** Their ids, in one of the tables that the scan reads. Undefined for all of them. */
    rowsOf(state: ClusterState, table: number): RowSet | undefined;
  };
}

export function isSliced(table: Table): table is SlicedTable {
  return 'slice' in table;
}
