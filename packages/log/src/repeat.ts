import { setTimeout as sleep } from 'node:timers/promises';

/** A failure changes nothing: whoever needs the result meets it too. */
export async function repeat(work: () => Promise<unknown>, intervalMs: number, signal: AbortSignal): Promise<void> {
  do await work().catch(() => {});
  while (await sleep(intervalMs, true, { signal }).catch(() => false));
}
