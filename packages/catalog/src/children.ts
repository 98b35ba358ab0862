// Partitions and inheritance. A child names its parents, so making or dropping one changes no list.

import { present } from '@colonnade/protocol';
import type { Catalog } from './cluster.ts';
import { columnsReadBy } from './indexes.ts';
import { type Referrers, referrersBy } from './referrers.ts';
import { hasSegments } from './table-kinds.ts';
import type { KeyPart, PartitionKey, StoredTable, Table } from './tables.ts';

export type PartitionedTable = StoredTable & { readonly partitionBy: PartitionKey };

/** The kinds of table that can have parents. */
export type Child = Extract<Table, { readonly checks: unknown }>;

export function isPartitioned(table: Table): table is PartitionedTable {
  return hasSegments(table) && table.partitionBy !== undefined;
}

export function partitionPartsOf(key: PartitionKey | undefined): readonly KeyPart[] {
  return key ? (key.parts ?? [{ column: key.column }]) : [];
}

/** The ids of the columns that choose a row's partition. */
export function partitioningColumns({ partitionBy }: Pick<StoredTable, 'partitionBy'>): number[] {
  return columnsReadBy(partitionPartsOf(partitionBy));
}

/** Its partitions, or the tables that inherit from it. */
export const childrenOf: Referrers = referrersBy((table) => table.parents ?? []);

export function parentsOf({ tables }: Catalog, table: Table): StoredTable[] {
  return (table.parents ?? []).map((id) => present(tables.get(id)) as StoredTable);
}

/** Its parents, theirs, and so on, each once. */
export function ancestorsOf(catalog: Catalog, table: Table): StoredTable[] {
  const found = new Set(parentsOf(catalog, table));
  for (const reached of found) for (const parent of parentsOf(catalog, reached)) found.add(parent);
  return [...found];
}

/** The table, its children, theirs, and so on, each once. */
export function familyOf(catalog: Catalog, table: Table): Table[] {
  const found = new Set([table]);
  for (const reached of found) for (const child of childrenOf(catalog, reached.id)) found.add(child);
  return [...found];
}

/** The tables that hold the rows which a query of the table reads: its family, but for the partitioned ones. */
export function leavesOf(catalog: Catalog, table: Table): Table[] {
  return familyOf(catalog, table).filter((member) => !isPartitioned(member));
}
