import { checkCubeLimit } from '../limits.ts';
import { passKeys, type Scope } from './location.ts';
import type { Tuple } from './member.ts';

/** Counts the steps of a whole query. */
export interface Budget {
  spent: number;
}

/** What a dry run and the real evaluation have in common. */
export abstract class Evaluation {
  readonly scope: Scope;
  protected readonly passKey: ReturnType<typeof passKeys>;
  readonly #budget: Budget;
  readonly #sets = new Map<object, readonly Tuple[]>();

  constructor(scope: Scope, budget: Budget) {
    this.scope = scope;
    this.passKey = passKeys(scope);
    this.#budget = budget;
  }

  spend(steps: number): void {
    this.#budget.spent += steps;
    checkCubeLimit('steps', this.#budget.spent);
  }

  once(key: object, compute: () => readonly Tuple[]): readonly Tuple[] {
    const tuples = this.#sets.get(key) ?? compute();
    this.#sets.set(key, tuples);
    return tuples;
  }
}
