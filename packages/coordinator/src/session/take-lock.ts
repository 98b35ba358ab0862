import type { LockRequest } from '@colonnade/transaction';
import type { ReadContext } from './contexts.ts';

/** Waits until the statement is cancelled, or for `lock_timeout`. Gives false if it does not wait and the resource is busy. */
export function takeLock({ process, settings, signal }: ReadContext, request: LockRequest): Promise<boolean> {
  return process.locks.take(request, signal, Number(settings.others?.get('lock_timeout') ?? 0));
}
