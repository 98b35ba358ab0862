// What a reader is kept from: the rows that a table's policies hide, and the columns that it has not been granted.
import type { Rights, Table } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Relation, RowPolicies } from '@colonnade/sql';
import { denialOf } from './lookup.ts';

/** A parent's policies apply to its children's rows, and theirs do not. */
export function withPolicies(relation: Relation, policies: () => RowPolicies): Relation {
  const { schema, name, columns, only } = relation;
  return { kind: 'guarded', schema, name, columns, relation, policies, only: only && withPolicies(only, policies) };
}

export function withColumnDenials(relation: Relation, table: Table, rights: Rights): Relation {
  if (rights.onTable(table, 'select')) return relation;
  const columns = relation.columns.map((column) =>
    rights.onColumn(table, 'select', present(column.id)) ? column : { ...column, denial: denialOf(table) },
  );
  return { ...relation, columns, only: relation.only && { ...relation.only, columns } };
}
