import { put, type StoredTable } from '@colonnade/catalog';
import type { StatementContext } from '../context.ts';
import { requireControl, requireTable } from '../names/lookup.ts';
import { storedTablesOf } from '../writes/routes.ts';
import type { Result, StatementOf } from './result.ts';

export async function truncate(
  context: StatementContext,
  { tables: names, restartIdentity }: StatementOf<'truncate'>,
): Promise<Result> {
  const tables = new Set(
    names.flatMap((name) => storedTablesOf(context, requireTable(context, name, 'truncate'), 'truncate')),
  );
  for (const table of tables) {
    context.transaction.add([{ kind: 'truncate', table: table.id, cause: 'truncate' }]);
    if (restartIdentity && table.columns.some(({ identity }) => identity)) await restart(context, table);
  }
  return { tag: 'TRUNCATE TABLE' };
}

/** Each restart has a counter of its own, so that a rollback returns to the old one. */
async function restart(context: StatementContext, table: StoredTable): Promise<void> {
  requireControl(context, table);
  const restart = await context.newId();
  const columns = table.columns.map((column) => ({
    ...column,
    identity: column.identity && { ...column.identity, restart },
  }));
  context.transaction.add([
    put('tables', { ...table, columns }),
    { kind: 'constrain', table: table.id, checked: false },
  ]);
}
