import type { Worker } from '@colonnade/executor';
import type { Leader } from '@colonnade/log';
import type { ColonnadeError, node } from '@colonnade/protocol';
import type { Transactions } from '@colonnade/transaction';
import type { Pins } from './pins.ts';

export interface UpkeepOptions {
  readonly leader: Leader;
  readonly transactions: Transactions;
  readonly worker: Worker;
  readonly ownPins: () => node.Pins;
  readonly report: (error: ColonnadeError) => void;
}

export interface UpkeepContext extends Omit<UpkeepOptions, 'report' | 'ownPins'> {
  readonly pins: Pins;
  readonly signal: AbortSignal;
  /** Takes a failure that the work can go on without. It will be tried again. */
  readonly setBack: (error: unknown) => void;
}
