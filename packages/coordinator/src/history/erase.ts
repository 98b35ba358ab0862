// VACUUM (ERASE): the database's history goes, and so do the deleted rows and dropped columns that its segments still have.
import {
  type Action,
  dataOf,
  hasSegments,
  isLive,
  NO_ROWS,
  ROW_ID_COLUMN,
  type Segment,
  type StoredTable,
  schemasIn,
  tablesIn,
  writerStartedAt,
} from '@colonnade/catalog';
import { rewriteSegments } from '@colonnade/executor';
import { bodiesOf, booleanOption, refuseClauses } from '@colonnade/sql';
import { requireDatabaseControl } from '../names/lookup.ts';
import type { ReadContext, Using } from '../session/contexts.ts';
import { checkOutsideBlock } from '../session/session.ts';
import type { Descriptor } from '../statements/descriptor.ts';
import type { Result } from '../statements/result.ts';

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly erase: { readonly kind: 'erase' };
  }
}

type Context = ReadContext & Using<'transactions'>;

export const erase: Descriptor<{ readonly kind: 'erase' }> = {
  read: {
    VacuumStmt({ options, rels, is_vacuumcmd }) {
      const given = bodiesOf(options, 'DefElem');
      if (!is_vacuumcmd || !given.some((option) => option.defname === 'erase' && booleanOption(option)))
        return undefined;
      refuseClauses({ 'VACUUM (ERASE) of single tables': rels, 'VACUUM (ERASE) with other options': given.length > 1 });
      return { kind: 'erase' };
    },
  },
  writes: true,
  run,
};

async function run(context: Context): Promise<Result> {
  const { database, services, signal, state } = context;
  checkOutsideBlock(context.session, 'VACUUM');
  requireDatabaseControl(context, database);
  const commit = (action: Action): Promise<void> =>
    services.transactions.autocommit((own) => own.add([action]), signal);
  // First, so that no later rewrite carries a dropped column along.
  await commit({ kind: 'forget', of: database.id });
  const tables = tablesIn(
    state,
    schemasIn(state, database.id).map(({ id }) => id),
  );
  for (const { id } of tables.filter(isLive)) await commit({ kind: 'cover', view: id });
  for (const { id } of tables) await purge(context, id);
  await commit({ kind: 'forget', of: database.id, erases: true });
  return { tag: 'VACUUM' };
}

function hasLeftovers({ columns }: StoredTable, segment: Segment): boolean {
  const isDropped = (id: number): boolean => id !== ROW_ID_COLUMN && !columns.some((column) => column.id === id);
  return !!segment.deleted?.length || Object.keys(segment.columns).map(Number).some(isDropped);
}

/** Writers that start later leave nothing of what was deleted before, so it ends although rows go on being deleted. */
async function purge({ services, worker, signal }: Context, id: number): Promise<void> {
  const written = new Set<string>();
  let first: number | undefined;
  const step = (): Promise<boolean> =>
    services.transactions.autocommit(async (transaction) => {
      const { state, startedAt } = transaction;
      first ??= state.version;
      const table = state.tables.get(id);
      if (!hasSegments(table)) return false;
      const segment = dataOf(state, id).segments.find(
        (one) => writerStartedAt(one.id) <= (first as number) && !written.has(one.id) && hasLeftovers(table, one),
      );
      if (!segment) return false;
      const added = await rewriteSegments({ state, worker, startedAt, signal }, table, [segment]);
      for (const file of added) written.add(file.id);
      transaction.add([
        { kind: 'rewrite', table: id, removed: [{ segment: segment.id, ids: segment.deleted ?? NO_ROWS }], added },
      ]);
      return true;
    }, signal);
  while (await step());
}
