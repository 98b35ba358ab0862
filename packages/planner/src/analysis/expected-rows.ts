// A placed plan remembers the estimates that it was made from, so that they can be compared with what comes.
import type { Join, Receive } from '@colonnade/sql';

export interface EstimatedReceive extends Receive {
  /** Of all its fragment's sites together. */
  readonly expected?: number;
}

export interface EstimatedJoin extends Join {
  readonly expected?: { readonly left: number; readonly right: number };
}
