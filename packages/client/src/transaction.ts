import { setTimeout } from 'node:timers/promises';
import { ColonnadeError, hasCode } from '@colonnade/protocol';
import type { Route } from './connection/route.ts';
import type { Queryable } from './queryable.ts';

const DEFAULT_ATTEMPTS = 20;
const LONGEST_PAUSE_MS = 1000;
const ISOLATIONS = { 'repeatable read': 'REPEATABLE READ', 'read committed': 'READ COMMITTED' };

export interface TransactionOptions {
  /** By default every statement sees one snapshot. */
  readonly isolation?: keyof typeof ISOLATIONS | undefined;
  readonly readOnly?: boolean | undefined;
  /** How often to run the work in all: 20 by default. */
  readonly attempts?: number | undefined;
  /** Cancels the running statement, and rolls back. */
  readonly signal?: AbortSignal | undefined;
}

export async function retryConflicts<Result>(
  { attempts = DEFAULT_ATTEMPTS, signal }: TransactionOptions,
  attempt: () => Promise<Result>,
): Promise<Result> {
  for (let count = 1; ; count++) {
    try {
      return await attempt();
    } catch (error) {
      if (!hasCode(error, '40001', '40P01') || count >= attempts) throw error;
      // Random, so that rivals do not meet again.
      const pause = Math.random() * Math.min(2 ** count * 5, LONGEST_PAUSE_MS);
      await setTimeout(pause, undefined, { signal }).catch(() => signal?.throwIfAborted());
    }
  }
}

/** Uses up the session: closing it is what rolls back. */
export async function runTransaction<Result>(
  session: Queryable,
  route: Route,
  work: (transaction: Queryable) => Promise<Result>,
  { isolation = 'repeatable read', readOnly, signal }: TransactionOptions,
): Promise<Result> {
  const abort = (): void => route.close(signal?.reason);
  signal?.addEventListener('abort', abort);
  try {
    if (!Object.hasOwn(ISOLATIONS, isolation))
      throw new ColonnadeError('22023', `"${isolation}" is not an isolation level`);
    route.commits = false;
    await session.execute(`BEGIN ISOLATION LEVEL ${ISOLATIONS[isolation]}${readOnly ? ' READ ONLY' : ''}`);
    const result = await work(session);
    // From here an abort could only make the outcome unknown.
    signal?.removeEventListener('abort', abort);
    route.commits = true;
    if ((await session.execute('COMMIT')).tag === 'COMMIT') return result;
    throw new ColonnadeError('25P02', 'the transaction was rolled back, because a statement in it had failed');
  } finally {
    signal?.removeEventListener('abort', abort);
    route.close(new ColonnadeError('08003', 'the transaction has ended'));
  }
}
