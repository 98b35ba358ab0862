// An epoch has one leader. Within it a term begins whenever that leader starts or takes entries back, so a version and
// a term name one entry for ever. A term's number holds its epoch's, so that one comparison orders both.
import { randomInt, randomUUID } from 'node:crypto';
import type { Action, ClusterState, Entry } from '@colonnade/catalog';

const TERMS_PER_EPOCH = 2 ** 32;

export function firstTermOf(epoch: number): number {
  return epoch * TERMS_PER_EPOCH;
}

/** One of the epoch's terms by which an attempt to begin it is told from a rival's. */
export function candidateTermOf(epoch: number): number {
  return firstTermOf(epoch) + randomInt(TERMS_PER_EPOCH / 2);
}

export function epochOf(term: number): number {
  return Math.floor(term / TERMS_PER_EPOCH);
}

/** Whether the history of a state has an entry of that version and term, as far as its epochs show. */
export function hasComeBy({ version, epochs }: ClusterState, point: Pick<Entry, 'version' | 'term'>): boolean {
  const then = epochs.findLast(({ since }) => since <= point.version);
  return point.version <= version && (then?.epoch ?? 0) === epochOf(point.term);
}

/** The first entry of an epoch. */
export function openingEntry(state: ClusterState, term: number, leader: string, actions: readonly Action[]): Entry {
  const version = state.version + 1;
  return {
    version,
    term,
    transaction: randomUUID(),
    actions: [{ kind: 'epoch', epoch: epochOf(term), leader, since: version }, ...actions],
  };
}
