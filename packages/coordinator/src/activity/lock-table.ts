import { closureOf, type Privilege, Rights, type Table, usesOf } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { bodiesOf, type TableName, tableNameOf } from '@colonnade/sql';
import { type LockMode, modeNumbered } from '@colonnade/transaction';
import { findSystemTable, lookUpTable, noSuchTable, permissionDenied } from '../names/lookup.ts';
import type { NameContext, ReadContext, Using } from '../session/contexts.ts';
import { lockInTable } from '../session/take-lock.ts';
import type { Descriptor } from '../statements/descriptor.ts';
import type { Result } from '../statements/result.ts';

export interface LockStatement {
  readonly kind: 'lockTable';
  readonly tables: readonly TableName[];
  readonly mode: LockMode;
  readonly waits: boolean;
}

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly lockTable: LockStatement;
  }
}

/** Writers pass the weaker ones. */
const AGAINST_WRITERS: readonly LockMode[] = [5, 6, 7, 8].map(modeNumbered);

export const lockTable: Descriptor<LockStatement> = {
  read: {
    LockStmt: ({ relations, mode, nowait }) => ({
      kind: 'lockTable',
      tables: bodiesOf(relations, 'RangeVar').map((table) => tableNameOf(table)),
      mode: modeNumbered(present(mode)),
      waits: !nowait,
    }),
  },
  writes: false,
  run: lock,
};

async function lock(
  context: ReadContext & Using<'transactions'>,
  { tables, mode, waits }: LockStatement,
): Promise<Result> {
  const { session, transaction, services, locks } = context;
  if (!session?.block) throw new ColonnadeError('25P01', 'LOCK TABLE can only be used in transaction blocks');
  for (const name of tables)
    for (const { id } of tablesUnder(context, name, mode)) await lockInTable(context, { table: id, mode, waits });
  if (AGAINST_WRITERS.includes(mode)) {
    // A write that took no lock may have passed the leader's check just before. It is ahead of this in the log.
    const marker = await services.transactions.begin(context.signal);
    await marker.withdraw().finally(marker.close);
  }
  if (locks?.canMove && !locks.readCommitted) transaction.advance(await context.head());
  return { tag: 'LOCK TABLE' };
}

/** With its children, its members, or what it is a view of. */
function tablesUnder(context: NameContext, name: TableName, mode: LockMode): Table[] {
  if (findSystemTable(context, name.name, name.schema)) return [];
  const table = lookUpTable(context, name);
  if (!table) throw noSuchTable(name);
  const enough = privilegesFor(mode);
  if (!enough.some((privilege) => context.rights.onTable(table, privilege))) throw permissionDenied(table);
  const all = name.only ? [table] : closureOf(context.state, table);
  for (const parent of all) {
    const owner = context.authority.roles.get(parent.owner);
    const rights =
      'securityInvoker' in parent && parent.securityInvoker
        ? context.rights
        : owner && new Rights(context.authority, owner);
    const used = usesOf(parent).flatMap((id) => all.filter((other) => other.id === id));
    const barred = used.find((other) => !enough.some((privilege) => rights?.onTable(other, privilege)));
    if (barred) throw permissionDenied(barred);
  }
  return all;
}

function privilegesFor(mode: LockMode): Privilege[] {
  if (mode === 'AccessShareLock') return ['select'];
  return ['update', 'delete', 'truncate', ...(mode === 'RowExclusiveLock' ? (['insert'] as const) : [])];
}
