import type { Expression, Plan } from '@colonnade/sql';
import type { Definitions } from '../compose/substitute.ts';
import type { Planning } from '../planning.ts';

/** The query whose columns a subquery reads. */
export interface Outer {
  readonly plan: Plan;
  readonly planning: Planning;
  /** Handed down, as the operators that it takes apart have inputs of any kind. */
  readonly lift: (plan: Plan, outer: Outer) => Lifted | undefined;
}

/** A correlated plan, taken apart. Its rows for one outer row are those of `plan` that meet the conditions. */
export interface Lifted {
  /** Reads no outer column. */
  readonly plan: Plan;
  readonly conditions: readonly Expression[];
  /** Those of the original's columns that are computed after the join, from the columns of both sides. */
  readonly definitions: Definitions;
  /**
   * Present above an aggregate with no groups. Where no row meets the conditions there is then a row of NULLs, every
   * column has a definition, and the row counts only if it passes these tests.
   */
  readonly having?: readonly Expression[] | undefined;
}
