// An enforced foreign key is kept by the table that declared it, and holds for all the partitions at both its ends.

import { ancestorsOf, familyOf, isPartitioned } from './children.ts';
import type { Catalog } from './cluster.ts';
import { isColumnKey } from './indexes.ts';
import { referrersBy } from './referrers.ts';
import { hasSegments } from './table-kinds.ts';
import type { Index, Reference, StoredTable, Table } from './tables.ts';

export interface EnforcedKey {
  readonly reference: Reference;
  /** The table that refers. */
  readonly child: StoredTable;
  readonly parent: StoredTable;
}

export function enforcedReferences(table: Table | undefined): Reference[] {
  return hasSegments(table) ? table.references.filter(({ enforced }) => enforced) : [];
}

export const tablesReferringTo: ReturnType<typeof referrersBy> = referrersBy((table) => [
  ...new Set(enforcedReferences(table).map((reference) => reference.table)),
]);

/** The table, and those that it is a partition of. */
export function wholesOf(catalog: Catalog, table: Table): Table[] {
  return table.partition ? [table, ...ancestorsOf(catalog, table)] : [table];
}

/** The table, and its partitions at any depth. */
export function withPartitions(catalog: Catalog, table: Table): Table[] {
  return isPartitioned(table) ? familyOf(catalog, table) : [table];
}

function keysDeclaredBy(catalog: Catalog, child: Table): EnforcedKey[] {
  return enforcedReferences(child).flatMap((reference) => {
    const parent = catalog.tables.get(reference.table);
    return hasSegments(child) && hasSegments(parent) ? [{ reference, child, parent }] : [];
  });
}

/** Those that the table's rows must meet. */
export function keysFrom(catalog: Catalog, table: Table): EnforcedKey[] {
  return wholesOf(catalog, table).flatMap((whole) => keysDeclaredBy(catalog, whole));
}

/** Those that may refer to the table's rows. */
export function keysTo(catalog: Catalog, table: Table): EnforcedKey[] {
  return wholesOf(catalog, table).flatMap(({ id }) =>
    tablesReferringTo(catalog, id)
      .flatMap((child) => keysDeclaredBy(catalog, child))
      .filter(({ parent }) => parent.id === id),
  );
}

/** Whether two of one table have the same ends. */
export function refersAlike(a: Reference, b: Reference): boolean {
  return a.table === b.table && `${a.columns}` === `${b.columns}` && `${a.referenced}` === `${b.referenced}`;
}

/** The unique keys over just these columns, in any order. */
export function uniqueKeysOn(table: StoredTable, columns: readonly number[]): Index[] {
  const wanted = columns.toSorted().join();
  return table.indexes.filter((index) => isColumnKey(index) && index.columns.toSorted().join() === wanted);
}
