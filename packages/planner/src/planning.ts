import type { ColumnMaker } from '@colonnade/sql';
import type { Estimator } from './estimate/estimator.ts';
import type { PlanOptions, Topology } from './fragments.ts';

/** What the steps of planning one statement share. */
export interface Planning {
  readonly topology: Topology;
  readonly newColumn: ColumnMaker;
  readonly estimator: Estimator;
  readonly prunedMembers: Set<string>;
  /** The signatures of the filters that were derived from others, each of which is added only once. */
  readonly derived: Set<string>;
  readonly observe?: PlanOptions['observe'];
}
