import type { Caller, Coordinator } from '@colonnade/coordinator';
import type { BoundParameters } from './bound-parameters.ts';
import type { HeldResults } from './held-results.ts';
import type { OpenTransactions } from './transactions.ts';

/** What a call of Flight SQL works with. */
export interface SqlContext {
  readonly caller: Caller;
  readonly coordinator: Coordinator;
  readonly transactions: OpenTransactions;
  readonly held: HeldResults;
  readonly bound: BoundParameters;
}
