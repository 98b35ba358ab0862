import { toColonnadeError } from '@colonnade/protocol';
import type { Logger } from 'pino';
import type { OpenLog } from './open-log.ts';

const INTERVAL_MS = 3_600_000;

/** Damage to the log's file is best found while memory still has a sound copy. Gives a function that stops it. */
export function scrubHourly(opened: OpenLog, logger: Logger): () => void {
  const scrub = async (): Promise<void> => {
    const problem = await opened.file?.scrub();
    if (problem) logger.warn(`${problem}, and has been written anew`);
  };
  const timer = setInterval(() => scrub().catch((error) => logger.warn(toColonnadeError(error).message)), INTERVAL_MS);
  return () => clearInterval(timer);
}
