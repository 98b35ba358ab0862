import { z } from 'zod';
import { type Infer, number, text } from './records/fields.ts';

// Ids that are good once in the whole cluster, such as those of HTTP requests.

const SPENT_FOR_MS = 24 * 3_600_000;

export const spentRecord = z.object({
  /** Whose id it is, and of what. */
  scope: text,
  id: text,
  /** By the clock of the node that spent it. */
  at: number,
});
export type Spent = Infer<typeof spentRecord>;

/** Only the passing of time makes room: an id that was forgotten early would be good again. */
export function stillSpent(spent: readonly Spent[], now: number): readonly Spent[] {
  const first = spent.findIndex(({ at }) => at > now - SPENT_FOR_MS);
  return first === 0 ? spent : first < 0 ? [] : spent.slice(first);
}

export function isSpent(spent: readonly Spent[], { scope, id, at }: Spent): boolean {
  return stillSpent(spent, at).some((other) => other.id === id && other.scope === scope);
}
