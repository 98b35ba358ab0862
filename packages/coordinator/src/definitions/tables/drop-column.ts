import {
  columnsIndexedBy,
  hasMembers,
  partitioningColumns,
  type StoredTable,
  type Table,
  usersOf,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { labelOf, requireColumn } from '../../names/lookup.ts';
import type { NameContext } from '../../session/contexts.ts';

export function dropColumn(context: NameContext, table: StoredTable, name: string): StoredTable {
  const { id } = requireColumn(table, name);
  checkNotMember(context, table);
  if (partitioningColumns(table).includes(id))
    throw new ColonnadeError(
      '42P16',
      `cannot drop column "${name}" because it is the partition key of "${table.name}"`,
    );
  if (table.placement.kind === 'sharded' && table.placement.key.includes(id)) {
    throw new ColonnadeError('2BP01', `cannot drop column "${name}" because table "${table.name}" is sharded by it`, {
      hint: "Change that first, with ALTER TABLE … SET (shard_key = '…').",
    });
  }
  return {
    ...table,
    columns: table.columns.filter((column) => column.id !== id),
    grants: table.grants.filter(({ column }) => column !== id),
    sortKey: table.sortKey.filter((column) => column !== id),
    indexes: table.indexes.filter((index) => ![...columnsIndexedBy(index), ...(index.include ?? [])].includes(id)),
    references: table.references.filter(({ columns }) => !columns.includes(id)),
    checks: table.checks.filter(({ columns }) => !columns.some((column) => column.id === id)),
  };
}

export function checkNotMember(context: NameContext, table: Table): void {
  const parent = usersOf(context.state, table.id).find(hasMembers);
  if (parent)
    throw new ColonnadeError('2BP01', `the columns of table "${table.name}" must stay those of ${labelOf(parent)}`);
}
