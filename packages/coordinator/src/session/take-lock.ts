import type { RowSet } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { type Grant, type LockRequest, lockLost, ROWS, TABLE } from '@colonnade/transaction';
import type { ReadContext } from './contexts.ts';

/** Waits until the statement is cancelled, or for `lock_timeout`. Gives nothing if it does not wait and the resource is busy. */
export function takeLock({ process, settings, signal }: ReadContext, request: LockRequest): Promise<Grant | undefined> {
  return process.locks.take(request, signal, Number(settings.others?.get('lock_timeout') ?? 0));
}

export interface TableLock extends Pick<LockRequest, 'mode' | 'waits' | 'implicit'> {
  readonly table: number;
  /** Without this, it is for the whole table. */
  readonly part?: { readonly type: string; readonly ids: RowSet; readonly skips?: boolean };
}

/** Locks a table, or some of its rows or keys, until the transaction ends. Gives nothing for one that no other session can see. */
export async function lockInTable(context: ReadContext, lock: TableLock): Promise<Grant | undefined> {
  const { transaction, session, locks, process, database } = context;
  const { table, part, ...how } = lock;
  const { tables, version } = transaction.snapshot;
  if (!tables.has(table)) return undefined;
  const block = session?.block;
  const type = part?.type ?? TABLE;
  const follows = type !== ROWS || locks?.canMove === true;
  locks?.asking(process.locks);
  const grant = await takeLock(context, {
    ...how,
    resource: { type, database: database.id, table, key: '' },
    scope: 'transaction',
    transaction: transaction.id,
    part: part && { ids: part.ids, version, follows, skips: part.skips === true },
    fleeting: !block && how.implicit === true,
    onLost(): void {
      if (block && !how.implicit) block.expired ??= lockLost();
    },
  });
  const what = `${part ? 'row in ' : ''}relation "${tables.get(table)?.name}"`;
  if (!grant) throw new ColonnadeError('55P03', `could not obtain lock on ${what}`);
  if (grant.stale && !part) locks?.forgetFirst();
  locks?.granted(grant);
  return grant;
}
