import type { locks } from '@colonnade/protocol';
import type { ReadContext } from '../../session/contexts.ts';
import { requireSession } from '../../session/session.ts';
import { takeLock } from '../../session/take-lock.ts';
import { under } from '../../settings/settings.ts';

/** Its key is what `pg_locks` shows: two halves, and whether they were given as one number or as two. */
function advisoryResource({ database }: ReadContext, [first = 0n, second]: readonly bigint[]): locks.Resource {
  const halves = second === undefined ? [first >> 32n, first] : [first, second];
  const key = [...halves.map((half) => BigInt.asUintN(32, half)), second === undefined ? 1 : 2].join(' ');
  return { type: 'advisory', database: database.id, key };
}

/** The function's name says what it does. */
export async function callAdvisory(context: ReadContext, name: string, key: readonly bigint[]): Promise<boolean> {
  const { process, notices } = context;
  if (name === 'pg_advisory_unlock_all') {
    process.locks.releaseOfSession();
    return true;
  }
  const mode = name.endsWith('_shared') ? 'ShareLock' : 'ExclusiveLock';
  const resource = advisoryResource(context, key);
  if (name.includes('_unlock')) {
    const held = process.locks.release({ resource, mode });
    if (!held) notices.push(`you don't own a lock of type ${mode}`);
    return held;
  }
  const scope = name.includes('_xact_') ? 'transaction' : 'session';
  if (scope === 'session') requireSession(context.session, name);
  // The same statement may have set `lock_timeout`.
  const taken = await takeLock(under(context, context.session?.settings ?? {}), {
    resource,
    mode,
    scope,
    waits: !name.includes('_try_'),
  });
  if (taken) await seeLastHolder(context);
  return taken !== undefined;
}

/** Programs take a lock to see what its last holder did. A snapshot that nothing has been read from can still move. */
async function seeLastHolder(context: ReadContext): Promise<void> {
  const { session, transaction } = context;
  if (session?.block && !session.block.hasRead && transaction.actions.length === 0)
    transaction.advance(await context.head());
}
