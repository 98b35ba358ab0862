// Ids that are good once in the whole cluster, such as those of HTTP requests.

const SPENT_FOR_MS = 24 * 3_600_000;

export interface Spent {
  /** Whose id it is, and of what. */
  readonly scope: string;
  readonly id: string;
  /** By the clock of the node that spent it. */
  readonly at: number;
}

/** Only the passing of time makes room: an id that was forgotten early would be good again. */
export function stillSpent(spent: readonly Spent[], now: number): readonly Spent[] {
  const first = spent.findIndex(({ at }) => at > now - SPENT_FOR_MS);
  return first === 0 ? spent : first < 0 ? [] : spent.slice(first);
}

export function isSpent(spent: readonly Spent[], { scope, id, at }: Spent): boolean {
  return stillSpent(spent, at).some((other) => other.id === id && other.scope === scope);
}
