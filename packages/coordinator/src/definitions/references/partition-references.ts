// A partition meets its ancestors' foreign keys without having a copy of them.

import { isDeepStrictEqual } from 'node:util';
import {
  type Catalog,
  type Child,
  freeName,
  hasSegments,
  keysFrom,
  type Reference,
  type StoredTable,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { requireColumn } from '../../names/lookup.ts';

/** The keys that a partition of `parent` must meet, over its own columns. */
function keysAbove(catalog: Catalog, parent: StoredTable, partition: StoredTable): Reference[] {
  return keysFrom(catalog, parent).map(({ reference, child }) => {
    const own = (id: number): number =>
      requireColumn(partition, present(child.columns.find((column) => column.id === id)).name).id;
    return { ...reference, columns: reference.columns.map(own), setColumns: reference.setColumns?.map(own) };
  });
}

/** A key of its own that says the same as an ancestor's gives way to that. */
export function attachedTo(catalog: Catalog, parent: StoredTable, table: Child): Child {
  if (!hasSegments(table)) return table;
  const meaning = (reference: Reference): unknown => JSON.parse(JSON.stringify({ ...reference, name: '' }));
  const above = keysAbove(catalog, parent, table).map(meaning);
  const isGiven = (reference: Reference): boolean =>
    above.some((other) => isDeepStrictEqual(other, meaning(reference)));
  return { ...table, references: table.references.filter((reference) => !isGiven(reference)) };
}

/** It keeps as its own the keys that it met as a partition. */
export function detachedFrom(catalog: Catalog, parent: StoredTable, table: Child): Child {
  if (!hasSegments(table)) return table;
  const references = [...table.references];
  for (const reference of keysAbove(catalog, parent, table)) {
    const taken = new Set([...table.indexes, ...table.checks, ...references].map(({ name }) => name));
    references.push({
      ...reference,
      name: taken.has(reference.name) ? freeName(table.name, 'fkey', taken) : reference.name,
    });
  }
  return { ...table, references };
}
