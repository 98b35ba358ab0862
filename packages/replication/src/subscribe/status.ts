// What a subscriber says of itself. Times are in milliseconds from 1970.
import type { SubscriptionStatus } from '@colonnade/catalog';
import type { ColonnadeError } from '@colonnade/protocol';
import { isPassing } from './publisher.ts';

/** A publisher with nothing to send says so each second. After this much silence there is a lag, and then a wait. */
const LAGGING_MS = 2000;
const WAITING_MS = 5000;

export interface Failure {
  readonly error: ColonnadeError;
  /** The position of the commit that could not be applied. */
  readonly position?: string | undefined;
}

export function afterFailure(
  old: SubscriptionStatus | undefined,
  { error: cause, position }: Failure,
  revision: number,
  heardAt: number,
): SubscriptionStatus {
  const state = isPassing(cause) ? 'waiting' : 'stopped';
  const message = [cause.message, cause.detail].filter(Boolean).join('. ');
  const error = { code: cause.code, message, revision, position: state === 'stopped' ? position : undefined };
  return { ...old, state, behindSince: old?.behindSince ?? heardAt, error };
}

/** While the next delivery is awaited. A publisher that hangs fails no call for a long time. */
export function whileSilent(status: SubscriptionStatus, publisher: string, heardAt: number): SubscriptionStatus {
  const silentMs = Date.now() - heardAt;
  if (silentMs < LAGGING_MS) return status;
  const lagging = { ...status, behindSince: status.behindSince ?? heardAt };
  if (silentMs < WAITING_MS || status.state !== 'streaming') return lagging;
  return {
    ...lagging,
    state: 'waiting',
    error: { code: '08006', message: `publisher ${publisher}: it does not answer` },
  };
}
