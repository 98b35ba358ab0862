import { dataOf, hasSegments, tablesIn } from '@colonnade/catalog';
import { temporarySchema } from '../../names/temporary.ts';
import type { DefinitionContext } from '../../session/contexts.ts';
import { dropTables } from './drop-table.ts';

/** Empties and drops the temporary tables that ask for it, in the transaction that is about to commit. */
export function applyOnCommit(context: DefinitionContext): void {
  const { state, transaction, notices } = context;
  const schema = transaction.actions.length > 0 && temporarySchema(context);
  if (!schema) return;
  const tables = tablesIn(state, [schema.id]).filter(hasSegments);
  const emptied = tables.filter(
    ({ id, onCommit }) => onCommit === 'deleteRows' && dataOf(state, id).segments.length > 0,
  );
  transaction.add(emptied.map(({ id }) => ({ kind: 'truncate', table: id, cause: 'truncate' })));
  const told = notices.length;
  const dropped = tables.filter(({ onCommit }) => onCommit === 'drop');
  if (dropped.length > 0) dropTables(context, dropped, true);
  notices.length = told;
}
