import type { Action, ClusterState } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';
import type { AddressBook } from './address-book.ts';
import type { Validator } from './keeper.ts';
import type { Keepership } from './keepership.ts';
import type { Transport } from './log-service.ts';

/** What either back end is given. It begins and ends the node's keepership. */
export interface BackEndOptions {
  readonly self: node.Member;
  readonly keepership: Keepership;
  readonly book: AddressBook;
  readonly transport: Transport;
  readonly newValidator: () => Validator;
  /** What must be done before this node may serve that state as the keeper. */
  readonly openingActions: (state: ClusterState) => readonly Action[];
}
