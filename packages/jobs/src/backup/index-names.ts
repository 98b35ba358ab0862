// Index names are unique in a schema, and a table that was renamed to make way for a restore has kept its own.
import { type ClusterState, hasSegments, indexesOf, type Table } from '@colonnade/catalog';
import { freeName, relationNames } from '@colonnade/coordinator';
import { groupBy } from '@colonnade/protocol';

/** The restored tables, with another name for each index whose own is taken. */
export function withFreeIndexNames(
  state: ClusterState,
  tables: readonly Table[],
  notice: (text: string) => void,
): Table[] {
  const renamed = new Map<string, string>();
  for (const [schema, together] of groupBy(tables, (table) => table.schema)) {
    const taken = new Set([...relationNames({ state }, schema), ...together.map(({ name }) => name)]);
    const indexes = together.flatMap((table) => indexesOf(table).map(({ name }) => ({ table, name })));
    for (const { table, name } of indexes) {
      const free = taken.has(name) ? freeName(name, 'restored', taken) : name;
      taken.add(free);
      renamed.set(`${table.id}.${name}`, free);
      if (free !== name) notice(`index "${name}" of table "${table.name}" is now "${free}", since its name is taken`);
    }
  }
  const nameOf = (table: number | undefined, name: string): string => renamed.get(`${table}.${name}`) ?? name;
  return tables.map((table) => {
    if (!hasSegments(table)) return table;
    const indexes = table.indexes.map((index) => ({
      ...index,
      name: nameOf(table.id, index.name),
      partOf: index.partOf && nameOf(table.parents?.[0], index.partOf),
    }));
    return { ...table, indexes };
  });
}
