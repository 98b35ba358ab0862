import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CommitLog } from '@colonnade/log';
import { hasCode } from '@colonnade/protocol';
import { Transaction } from './transaction.ts';

const MAX_ATTEMPTS = 100;

/** Runs `work` in a transaction of its own, and again from a new snapshot if that loses to another. */
export async function autocommit<T>(
  log: CommitLog,
  work: (transaction: Transaction) => Promise<T> | T,
  signal?: AbortSignal,
): Promise<T> {
  const id = randomUUID();
  for (let attempt = 1; ; attempt++) {
    const transaction = new Transaction(await log.head(signal), id);
    try {
      const result = await work(transaction);
      signal?.throwIfAborted();
      await transaction.commit(log);
      return result;
    } catch (error) {
      if (!hasCode(error, '40001') || attempt === MAX_ATTEMPTS) throw error;
    }
    await sleep(Math.random() * Math.min(2 ** attempt, 100), undefined, { signal });
  }
}
