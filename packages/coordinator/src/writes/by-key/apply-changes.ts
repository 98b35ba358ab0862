import { type ClusterState, ROW_IDS } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { WriteContext } from '../../session/contexts.ts';
import { truncateActions } from '../truncate.ts';
import { NewRows, writeRows } from './add.ts';
import type { KeyedChange } from './change.ts';
import { tablesUnder } from './holders.ts';
import { remove } from './remove.ts';
import { replacer } from './replace.ts';

/** Adds another server's changes, which find their rows by a key, to the context's transaction. */
export async function applyChanges(context: WriteContext, changes: AsyncIterable<KeyedChange>): Promise<void> {
  // Of several rows with one key, an update takes that with the highest id, whichever node gave the others theirs.
  context.counters.skipAhead(ROW_IDS, context.state);
  const added = new NewRows(context);
  let last: { readonly table: number; readonly kind: KeyedChange['kind'] } | undefined;
  // The state before the latest run of removals.
  let before = context.state;
  for await (const change of changes) {
    const { table } = change;
    // A root's truncate comes once for each of its partitions.
    if (change.kind === 'truncate' && last?.kind === 'truncate' && last.table === table.id) continue;
    if (change.kind === 'truncate' || change.kind === 'remove') await added.add();
    if (last?.table !== table.id || (change.kind === 'remove' && last.kind !== 'remove')) before = context.state;
    last = { table: table.id, kind: change.kind };
    await apply(context, change, added, before).catch((error: unknown) => failIn(table.name, error));
  }
  await added.add();
}

async function apply(context: WriteContext, change: KeyedChange, added: NewRows, before: ClusterState): Promise<void> {
  const { table } = change;
  switch (change.kind) {
    case 'truncate':
      context.transaction.add(truncateActions(context.state, table, tablesUnder(context, table, 'truncate')));
      break;
    case 'insert':
      await added.write(change.rows, 'insert', (lot) => writeRows(context, table, change.rows.fields, lot));
      break;
    case 'remove':
      await remove(context, table, change);
      break;
    case 'replace':
      await added.write(change.rows, 'update', replacer(context, table, change, before));
      break;
  }
}

/** An error about a value does not say where it is, and a subscriber has no statement to look at. */
function failIn(table: string, error: unknown): never {
  if (!(error instanceof ColonnadeError) || !/^(22|0A)/.test(error.code)) throw error;
  throw new ColonnadeError(error.code, `table "${table}": ${error.message}`, error);
}
