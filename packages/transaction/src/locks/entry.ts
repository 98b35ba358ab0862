import { type ClusterState, type RowSet, runsOf } from '@colonnade/catalog';
import { type locks, present } from '@colonnade/protocol';
import { clashes } from '../claims.ts';
import { excludes, KEYS, nameOf, ROW_MODES } from './modes.ts';
import { overlap, successorsOf } from './successors.ts';

export type Outcome = 'granted' | 'busy' | 'deadlock' | 'changed' | 'lost';
type Tell = (outcome: Outcome, more?: Omit<locks.Verdict, 'claim' | 'outcome'>) => void;

/** A claim in the lock table. */
export class Entry {
  readonly claim: locks.Claim;
  /** An owner's locks never exclude each other. */
  readonly owner: string;
  readonly resource: string;
  readonly tell: Tell;
  /** Its part, as of `#version`. */
  ids: RowSet | undefined;
  stale = false;
  #version: number;

  constructor(claim: locks.Claim, owner: string, tell: Tell) {
    this.claim = claim;
    this.owner = owner;
    this.resource = nameOf(present(claim.resource));
    this.tell = tell;
    this.ids = claim.part && JSON.parse(claim.part.ids);
    this.#version = claim.part?.version ?? 0;
  }

  /** Whether another can update its rows while it is granted. */
  get allowsUpdates(): boolean {
    return this.ids !== undefined && this.claim.mode === ROW_MODES.keyShare;
  }

  /** Writes and definitions do not wait for each other's tables: the later to commit loses. */
  clashesWith(other: Entry): boolean {
    if (this.owner === other.owner || !excludes(this.claim.mode, other.claim.mode)) return false;
    return this.ids && other.ids ? overlap(this.ids, other.ids) : !(this.claim.implicit && other.claim.implicit);
  }

  /** Gives true if its part has changed since it last looked. */
  catchUp(state: ClusterState): boolean {
    const [ids, version] = [this.ids, this.#version];
    if (!ids || state.version <= version) return false;
    const { type, table = 0 } = present(this.claim.resource);
    this.#version = state.version;
    if (type === KEYS) {
      const hashes = [...runsOf(ids)].flatMap(([from, to]) => Array.from({ length: to - from }, (_, at) => from + at));
      this.stale ||= clashes(state, { kind: 'claimKeys', table, hashes, checkedAt: version });
      return false;
    }
    const now = successorsOf(state, table, version, ids);
    this.ids = now.ids;
    this.stale ||= now.changed;
    return now.changed;
  }
}
