import { native } from './addon.ts';

/** Ends the process by then, from a thread of its own, whatever JavaScript's thread and the others are doing. */
export function exitWithin(milliseconds: number, status: number): void {
  native((addon) => addon.exitWithin(milliseconds, status));
}
