import { put, queryOf, type Table } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { TableChange } from '@colonnade/sql';
import type { DefinitionContext } from '../../session/contexts.ts';

export function requireTakesPolicies(table: Table): Table {
  if (!queryOf(table)) return table;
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
