import type { Action, ClusterState } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';
import type { AddressBook } from './address-book.ts';
import type { Gate, Validator } from './leader.ts';
import type { Leadership } from './leadership.ts';
import type { Transport } from './log-service.ts';

/** What either back end is given. It begins and ends the node's leadership. */
export interface BackEndOptions {
  readonly self: node.Member;
  readonly leadership: Pick<Leadership, 'begin' | 'end' | 'obstacle'>;
  /** Without it, the log never moves. */
  readonly gate?: Gate;
  readonly book: AddressBook;
  readonly transport: Transport;
  readonly newValidator: () => Validator;
  /** What must be done before this node may serve that state as the leader. */
  readonly openingActions: (state: ClusterState) => readonly Action[];
}
