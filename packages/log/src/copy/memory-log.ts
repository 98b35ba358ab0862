import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type ClusterState, decodeEntry, EMPTY_STATE, type Entry, replay } from '@colonnade/catalog';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import { type Link, linksAfter, type Point } from './chain.ts';
import { type Checkpoint, checkpointOf, membershipOf, NO_CHECKPOINT, PAGE_BYTES } from './checkpoints.ts';

/** A checkpoint is replayed from the nearest of so many recent states, which are so many entries apart. */
const LANDMARKS = { kept: 32, apart: 200 };

/** A copy of the log: a checkpoint, and the entries after it. It is served from memory, so what a disk does to it is never passed on. */
export class MemoryLog {
  #checkpoint = NO_CHECKPOINT;
  /** Two nodes may cut the same state into other parts, so parts are of one source. */
  #source = '';
  #links: Link[] = [];
  #landmarks: ClusterState[] = [];
  readonly #versions = new Map<string, number>();

  get checkpoint(): Checkpoint {
    return this.#checkpoint;
  }

  get links(): readonly Link[] {
    return this.#links;
  }

  /** The version of the checkpoint, or 0. */
  get base(): number {
    return this.#checkpoint.version;
  }

  get head(): number {
    return this.base + this.#links.length;
  }

  pointAt(version: number): Point | undefined {
    return version === this.base ? this.#checkpoint : this.#links[version - this.base - 1];
  }

  /** Whether this log has come by that point. What is before its checkpoint cannot be compared, and is taken to be. */
  passes({ version, chain }: Omit<Point, 'term'>): boolean {
    return version < this.base || this.pointAt(version)?.chain === chain;
  }

  versionOf(transaction: string): number | undefined {
    return this.#versions.get(transaction);
  }

  bytesUpTo(version: number): number {
    return this.#upTo(version).reduce((bytes, { text }) => bytes + text.length, 0);
  }

  /** What a copy at this position needs next: entries, or a part of the checkpoint if they are gone. */
  page({ version, checkpointPart }: node.LogPosition): node.LogPage {
    const { head, base } = this;
    const { version: afterVersion, term, chain } = present(this.pointAt(Math.max(base, Math.min(version, head))));
    const after = { head, afterVersion, afterTerm: term, afterChain: chain };
    if (version >= base) return { ...after, entries: textsFrom(this.#links, afterVersion - base) };
    const { parts } = this.#checkpoint;
    const index = checkpointPart < parts.length ? checkpointPart : 0;
    const checkpoint = { index, count: parts.length, entry: present(parts[index]), source: this.#source };
    return { ...after, entries: [], checkpoint };
  }

  /** A state that has the nodes and the epochs of that version, and nothing else. */
  membershipAt(version: number): ClusterState {
    const membership = [this.#checkpoint, ...this.#upTo(version)].flatMap((some) => some.membership);
    return membershipOf({ membership }, version);
  }

  /** Takes the state at an entry of this log that has committed. */
  noteState(state: ClusterState): void {
    if (state.version - (this.#landmarks.at(-1)?.version ?? this.base) < LANDMARKS.apart) return;
    if (this.#landmarks.push(state) > LANDMARKS.kept) this.#landmarks.shift();
  }

  async stateAt(version: number, from?: ClusterState): Promise<ClusterState> {
    const links = this.#upTo(version).slice(from ? from.version - this.base : 0);
    let state = from ?? (await stateOf(this.#checkpoint));
    for (let done = 0; done < links.length; await nextTurn()) {
      const texts = textsFrom(links, done);
      state = replay(state, texts.map(decodeEntry));
      done += texts.length;
    }
    return state;
  }

  async checkpointAt(version: number): Promise<Checkpoint> {
    const point = present(this.pointAt(version));
    const landmark = this.#landmarks.findLast((state) => state.version <= version);
    return checkpointOf(await this.stateAt(version, landmark), point);
  }

  /** Makes the links by which entries would follow a version. */
  linksFor(texts: readonly string[], entries?: readonly Entry[], after = this.head): Link[] {
    return linksAfter(present(this.pointAt(after)), texts, entries);
  }

  /** Adds consecutive entries, in place of any from the first one's version on. */
  add(links: readonly Link[]): void {
    const kept = (links[0]?.version ?? Infinity) - this.base - 1;
    for (const { transaction } of this.#links.splice(kept)) this.#versions.delete(transaction);
    for (const link of links) {
      if (link.version !== this.head + 1)
        throw new ColonnadeError('XX001', `the commit log lacks entry ${this.head + 1}`);
      this.#links.push(link);
      this.#versions.set(link.transaction, link.version);
    }
  }

  /** Starts from a later checkpoint. The entries after it stay, if it is of this log. */
  rebase(checkpoint: Checkpoint): void {
    const dropped = this.passes(checkpoint) ? checkpoint.version - this.base : this.#links.length;
    for (const { transaction } of this.#links.splice(0, dropped)) this.#versions.delete(transaction);
    this.#checkpoint = checkpoint;
    this.#landmarks = this.#landmarks.filter(({ version }) => version >= this.base && version <= this.head);
    this.#source = randomUUID();
  }

  #upTo(version: number): Link[] {
    return this.#links.slice(0, Math.max(0, version - this.base));
  }
}

async function stateOf({ parts }: Checkpoint): Promise<ClusterState> {
  let state = EMPTY_STATE;
  for (const part of parts) {
    state = replay(state, [decodeEntry(part)]);
    await nextTurn();
  }
  return state;
}

function textsFrom(links: readonly Link[], first: number): string[] {
  const texts: string[] = [];
  for (let bytes = 0, at = first; at < links.length && bytes < PAGE_BYTES; at++) {
    const { text } = present(links[at]);
    texts.push(text);
    bytes += text.length;
  }
  return texts;
}
