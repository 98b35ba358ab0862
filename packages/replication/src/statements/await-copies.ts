// PostgreSQL's first copy is fetched after the statement that asks for it. If removals are not published, a row that
// came and went in between would be lost. So that statement ends only once the copy is there.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Progress, Subscription } from '@colonnade/catalog';
import type { ReadContext, Using } from '@colonnade/coordinator';
import { ColonnadeError, present } from '@colonnade/protocol';
import { uncopied } from '../postgres/first-copies.ts';
import type { Publisher } from '../subscribe/publisher.ts';

const POLL_MS = 50;

export async function mustAwaitCopies(
  publisher: Publisher,
  { tables, publications, enabled }: Pick<Subscription, 'tables' | 'publications' | 'enabled'>,
  { copies }: Progress,
): Promise<boolean> {
  if (uncopied(tables, copies).length === 0 || !(await publisher.losesUncopiedRows(publications))) return false;
  if (enabled) return true;
  throw new ColonnadeError('55000', 'a disabled subscription cannot wait for the first copy of these tables', {
    detail: 'Their deletes or truncates are not published, so rows that were removed meanwhile would be lost.',
    hint: 'Have it enabled, and disable it afterwards.',
  });
}

export async function awaitCopies(
  { services, signal }: ReadContext & Using<'transactions'>,
  id: number,
): Promise<void> {
  for (; ; await sleep(POLL_MS)) {
    signal.throwIfAborted();
    const state = await services.transactions.log.head(signal);
    const subscription = state.subscriptions.get(id);
    if (!subscription?.enabled)
      throw new ColonnadeError('55006', 'the subscription was disabled or dropped before its first copy was made');
    const { copies, status } = present(state.progress.get(id));
    if (uncopied(subscription.tables, copies).length === 0) return;
    if (status.state === 'stopped' && status.error?.revision === subscription.revision)
      throw new ColonnadeError(status.error.code, `the first copy has failed: ${status.error.message}`);
  }
}
