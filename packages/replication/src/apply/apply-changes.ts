import { ROW_IDS, type Subscription } from '@colonnade/catalog';
import { type StatementContext, truncateActions } from '@colonnade/coordinator';
import { NewRows, writeRows } from './add.ts';
import type { Change } from './change.ts';
import { remove } from './remove.ts';
import { replacer } from './replace.ts';
import { checkUnsent, tablesUnder, targetOf } from './targets.ts';

/** Adds the changes to the context's transaction. */
export async function applyChanges(
  context: StatementContext,
  subscription: Subscription,
  changes: AsyncIterable<Change>,
): Promise<void> {
  // Of several rows with one key, an update takes that with the highest id, whichever node gave the others theirs.
  context.services.counters.skipAhead(ROW_IDS, context.state);
  const added = new NewRows(context);
  let last: { readonly table: number; readonly kind: Change['kind'] } | undefined;
  // The state before the latest run of removals.
  let before = context.state;
  for await (const change of changes) {
    const table = targetOf(context.state, subscription, change.table);
    if (!table) continue;
    checkUnsent(table, change.table);
    // A root's truncate comes once for each of its partitions.
    if (change.kind === 'truncate' && last?.kind === 'truncate' && last.table === table.id) continue;
    if (change.kind === 'truncate' || change.kind === 'remove') await added.add();
    if (last?.table !== table.id || (change.kind === 'remove' && last.kind !== 'remove')) before = context.state;
    last = { table: table.id, kind: change.kind };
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
  await added.add();
}
