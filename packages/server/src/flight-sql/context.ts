import type { Caller, Coordinator } from '@colonnade/coordinator';
import type { BoundParameters } from './bound-parameters.ts';
import type { HeldResults } from './held-results.ts';
import type { Successors } from './successors.ts';
import type { OpenTransactions } from './transactions.ts';

/** What a call of Flight SQL works with. */
export interface SqlContext {
  readonly caller: Caller;
  /** Stands for the caller's connection and login. */
  readonly client: string;
  readonly coordinator: Coordinator;
  readonly transactions: OpenTransactions;
  readonly successors: Successors;
  readonly held: HeldResults;
  readonly bound: BoundParameters;
}
