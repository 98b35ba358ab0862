import { type ForeignTable, parentsOf, put, usersOf } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { ForeignTableChange } from '@colonnade/sql';
import {
  labelOf,
  lookUpTable,
  missing,
  requireAdmin,
  requireColumn,
  requireTable,
  written,
} from '../../names/lookup.ts';
import { withType } from '../../names/types.ts';
import type { NameContext, WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { hasColumn } from '../../tables/columns.ts';
import { changeTable } from '../tables/alter-table.ts';
import { requireForeign, withOptions } from './foreign-tables.ts';

export async function alterForeignTable(
  context: WriteContext,
  { table: name, ifExists, changes }: StatementOf<'alterForeignTable'>,
): Promise<Result> {
  requireAdmin(context, 'alter a foreign table');
  if (ifExists && !lookUpTable(context, name)) missing(context, true, '42P01', `relation "${written(name)}"`);
  else {
    const { id } = requireTable(context, name, 'control');
    for (const change of changes) {
      const table = requireForeign(present(context.state.tables.get(id)));
      if (change.kind === 'options') context.transaction.add([put('tables', withOptions(context, table, change))]);
      else if (change.kind === 'setType') context.transaction.add([put('tables', retyped(context, table, change))]);
      else await changeTable(context, table, change, name.only);
    }
  }
  return { tag: 'ALTER FOREIGN TABLE' };
}

function retyped(
  context: NameContext,
  table: ForeignTable,
  change: ForeignTableChange & { kind: 'setType' },
): ForeignTable {
  const { name, type, domain } = withType(context, change);
  const { id } = requireColumn(table, name);
  if (parentsOf(context.state, table).some((parent) => hasColumn(parent, name)))
    throw new ColonnadeError('42P16', `cannot alter inherited column "${name}"`);
  const [user] = usersOf(context.state, table.id);
  const check = table.checks.find(({ columns }) => columns.some((column) => column.id === id));
  const dependent = user ? labelOf(user) : check && `constraint "${check.name}"`;
  if (dependent)
    throw new ColonnadeError('2BP01', `cannot alter the type of column "${name}" because ${dependent} depends on it`);
  return {
    ...table,
    columns: table.columns.map((column) => (column.id === id ? { ...column, type, domain } : column)),
  };
}
