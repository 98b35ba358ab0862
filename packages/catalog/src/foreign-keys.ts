import { uniqueKeysOn } from './enforced-keys.ts';
import { hasSegments } from './table-kinds.ts';
import type { Index, Reference, Table, TableColumn } from './tables.ts';

interface End<T> {
  readonly table: T;
  readonly columns: readonly TableColumn[];
}

export interface ForeignKey<T> {
  readonly name: string;
  readonly reference: Reference;
  readonly from: End<T>;
  /** With the unique key that has those columns, if there is one. */
  readonly to: End<T> & { readonly key?: Index | undefined };
}

/** Those that have both their ends among these tables. */
export function foreignKeysAmong<T extends Table>(tables: readonly T[]): ForeignKey<T>[] {
  const byId = new Map(tables.map((table) => [table.id, table]));
  const endOf = (table: T | undefined, ids: readonly number[]): End<T> | undefined => {
    const columns = ids.flatMap((id) => table?.columns.find((column) => column.id === id) ?? []);
    return table && columns.length === ids.length ? { table, columns } : undefined;
  };
  return tables.flatMap((table) =>
    (hasSegments(table) ? table.references : []).flatMap((reference) => {
      const columns = reference.referenced;
      const [from, to] = [endOf(table, reference.columns), endOf(byId.get(reference.table), columns)];
      const key = hasSegments(to?.table) ? uniqueKeysOn(to.table, columns)[0] : undefined;
      return from && to ? [{ name: reference.name, reference, from, to: { ...to, key } }] : [];
    }),
  );
}
