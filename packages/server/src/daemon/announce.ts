import { type ColonnadeError, hasCode, toColonnadeError } from '@colonnade/protocol';
import type { Closers } from './closers.ts';

const RETRY_MS = 1000;

/**
 * Tells the keeper that this node serves. If that has to wait for another node, it goes on in the background and the
 * reason is returned, since nodes may start in any order.
 */
export async function announce(attempt: () => Promise<unknown>, closers: Closers): Promise<ColonnadeError | undefined> {
  let timer: NodeJS.Timeout | undefined;
  let closed = false;
  closers.add(() => {
    closed = true;
    clearTimeout(timer);
  });
  const retry = (): void => {
    if (!closed) timer = setTimeout(() => attempt().catch(retry), RETRY_MS);
  };
  try {
    await attempt();
    return undefined;
  } catch (error) {
    if (!hasCode(error, '08001', '08006', '53000')) throw error;
    retry();
    return toColonnadeError(error);
  }
}
