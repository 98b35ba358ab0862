import { hasMembers, hasServer, isExternal, isWritable, put, type StoredTable, type Table } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { TableChange } from '@colonnade/sql';
import { kindOf } from '../../names/lookup.ts';
import type { DefinitionContext } from '../../session/contexts.ts';

export function requireTakesPolicies(table: Table): StoredTable {
  if (isWritable(table)) return table;
  if (hasMembers(table) || (isExternal(table) && !hasServer(table)))
    throw unsupported(`row-level security on a ${kindOf(table)}`, { hint: 'Grant a view of it instead.' });
  throw new ColonnadeError('42809', `"${table.name}" is not a table`);
}

/** It is never passed down to children. */
export function setRowSecurity(
  { transaction }: DefinitionContext,
  table: Table,
  { flag, on }: TableChange & { readonly kind: 'rowSecurity' },
): void {
  transaction.add([put('tables', { ...requireTakesPolicies(table), [flag]: on || undefined })]);
}
