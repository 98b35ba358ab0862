import { fdatasync } from 'node:fs';
import { promisify } from 'node:util';

/** Waits for the disk on another thread. */
export const syncFile: (descriptor: number) => Promise<void> = promisify(fdatasync);
