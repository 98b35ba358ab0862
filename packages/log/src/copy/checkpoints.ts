// A checkpoint is a few entries of one version, whose replay gives the state at that version.
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type Action,
  actionsToRestore,
  type ClusterState,
  decodeEntry,
  EMPTY_STATE,
  type Entry,
  encodeEntry,
  isMembership,
  withActions,
} from '@colonnade/catalog';
import { type node, present } from '@colonnade/protocol';
import { firstFormatChain, ORIGIN, type Point } from './chain.ts';

/** About as much as one message carries, and as is worked through without letting other work run. */
export const PAGE_BYTES = 2 ** 20;

export interface Checkpoint extends Point {
  readonly parts: readonly string[];
  readonly membership: readonly Action[];
}

export const NO_CHECKPOINT: Checkpoint = { ...ORIGIN, parts: [], membership: [] };

export async function checkpointOf(state: ClusterState, { version, term, chain }: Point): Promise<Checkpoint> {
  let checkpoint = NO_CHECKPOINT;
  for (const actions of inParts(actionsToRestore(state))) {
    const part: Entry = { version, term, chain, transaction: '', actions };
    checkpoint = withPart(checkpoint, encodeEntry(part), part);
    await nextTurn();
  }
  return checkpoint;
}

export function withPart({ parts, membership }: Checkpoint, text: string, part: Entry = decodeEntry(text)): Checkpoint {
  const { version, term, chain = firstFormatChain(part), actions } = part;
  return {
    version,
    term,
    chain,
    parts: [...parts, text],
    membership: [...membership, ...actions.filter(isMembership)],
  };
}

export function membershipOf({ membership }: Pick<Checkpoint, 'membership'>, version: number): ClusterState {
  return withActions({ ...EMPTY_STATE, version }, membership);
}

function* inParts(actions: Iterable<Action>): Generator<Action[]> {
  let part: Action[] = [];
  let bytes = 0;
  for (const action of actions) {
    if (bytes >= PAGE_BYTES) {
      yield part;
      [part, bytes] = [[], 0];
    }
    part.push(action);
    bytes += JSON.stringify(action).length;
  }
  yield part;
}

/** Gathers the parts of a checkpoint as they arrive. */
export class CheckpointReceiver {
  #sofar = NO_CHECKPOINT;
  #source = '';

  get nextPart(): number {
    return this.#sofar.parts.length;
  }

  /** Gives the checkpoint once it is whole. A part out of turn, or of another checkpoint, starts it over. */
  add({ index, count, entry, source }: node.CheckpointPart, decoded?: Entry): Checkpoint | undefined {
    if (index === 0) [this.#sofar, this.#source] = [NO_CHECKPOINT, source];
    const follows = index === this.nextPart && source === this.#source;
    const checkpoint = follows ? withPart(this.#sofar, entry, decoded) : NO_CHECKPOINT;
    const whole = checkpoint.parts.length === count;
    this.#sofar = whole ? NO_CHECKPOINT : checkpoint;
    return whole ? checkpoint : undefined;
  }
}

export type FetchPage = (position: node.LogPosition) => Promise<node.LogPage>;

/** That of another copy of the log, which must have one. */
export async function fetchCheckpoint(fetch: FetchPage): Promise<Checkpoint> {
  const receiver = new CheckpointReceiver();
  for (;;) {
    const page = await fetch({ version: 0, checkpointPart: receiver.nextPart });
    const whole = receiver.add(present(page.checkpoint));
    if (whole) return whole;
  }
}
