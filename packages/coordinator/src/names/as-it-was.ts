// A stored query goes on seeing a table's columns as they were when it was written.
import { type NamedColumn, type TableColumn, TEXT } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Relation } from '@colonnade/sql';

/** A column that has been dropped since keeps its place, for the sake of aliases. The query does not read it. */
export function asItWas(relation: Relation, was: readonly NamedColumn[]): Relation {
  if (relation.kind === 'guarded' || relation.only) {
    const { schema, name, only } = relation;
    const positions = was.map(({ id }) => relation.columns.findIndex((column) => column.id === id));
    const columns = columnsAsTheyWere(relation, was);
    return { schema, name, columns, kind: 'renamed', relation, positions, only: only && asItWas(only, was) };
  }
  if (relation.kind !== 'table') {
    const columns = relation.columns.slice(0, was.length);
    return { ...relation, columns: columns.map((column, at) => ({ ...column, name: present(was[at]).name })) };
  }
  const columns = columnsAsTheyWere(relation, was);
  return { ...relation, columns, table: { ...relation.table, columns } };
}

function columnsAsTheyWere({ columns }: Relation, was: readonly NamedColumn[]): TableColumn[] {
  return was.map(({ id, name }) => ({
    type: TEXT,
    notNull: false,
    ...columns.find((column) => column.id === id),
    id,
    name,
  }));
}
