import { actionsToRestore, dataNodes } from '@colonnade/catalog';
import { ColonnadeError, type node, present, toColonnadeError } from '@colonnade/protocol';
import { linksAfter, type Point } from '../copy/chain.ts';
import {
  type Checkpoint,
  CheckpointReceiver,
  type FetchPage,
  fetchCheckpoint,
  membershipOf,
} from '../copy/checkpoints.ts';
import { epochOf, hasComeBy } from '../terms.ts';
import type { LogFile } from './log-file.ts';

/** How far to step back when this copy has other entries than the leader. */
const BACKTRACK = 64;

/** Keeps a data node's copy of the log. The copy may end in entries that never committed, and only those are ever replaced. */
export class Follower {
  readonly file: LogFile;
  /** Why it took nothing of what it was last sent. */
  failure: ColonnadeError | undefined;
  readonly #name: string;
  readonly #checkpoint = new CheckpointReceiver();
  readonly #depose: (term: number) => void;
  #trimming = false;

  /** `depose` is called before a later term is stored: if this node is the leader, it no longer is. */
  constructor(name: string, file: LogFile, depose: (term: number) => void) {
    this.#name = name;
    this.file = file;
    this.#depose = depose;
  }

  /** Takes note of a term that another node has reached. */
  hear(term: number): void {
    if (term <= this.file.term) return;
    this.#depose(term);
    this.file.term = term;
  }

  /** Takes a page from the leader. Once this copy has all that the leader has, that is on two disks, and so has committed. */
  async append(
    { term, page, trimTo }: Omit<node.AppendRequest, 'leader'>,
    fetch: FetchPage,
  ): Promise<node.AppendReply> {
    const { file } = this;
    if (term < file.term) return { laterTerm: file.term };
    const { head } = present(page);
    file.finishAppend();
    try {
      this.hear(term);
      if (head < file.committed.version && epochOf(file.committed.term) < epochOf(term)) throw this.#diverged();
      const reply = await this.copy(present(page), head);
      this.failure = undefined;
      if (term < file.term) return { laterTerm: file.term };
      if ((reply.matched ?? 0) >= head) this.#catchUp(trimTo, fetch);
      return reply;
    } catch (error) {
      this.failure = toColonnadeError(error);
      throw error;
    }
  }

  /** Takes a page of another copy. If it reaches `committed`, all up to there has committed. */
  async copy(page: node.LogPage, committed = Infinity): Promise<node.AppendReply> {
    const { file } = this;
    file.finishAppend();
    const after = { version: page.afterVersion, term: page.afterTerm, chain: page.afterChain };
    const wants = (version: number, checkpointPart = 0): node.AppendReply => ({ wants: { version, checkpointPart } });
    if (after.version < file.base) return wants(file.base);
    if (file.passes(after)) {
      const links = linksAfter(after, page.entries);
      const matched = after.version + links.length;
      // A delayed request repeats what is here already, and must not cut off what has come since.
      const fresh = links.filter((link) => !file.passes(link));
      if (fresh[0]) this.#requireReplaceable(fresh[0]);
      await file.append(fresh, matched >= committed ? committed : 0);
      return { matched };
    }
    this.#requireReplaceable(after);
    if (!page.checkpoint)
      return wants(after.version > file.head ? file.head : Math.max(file.committed.version, after.version - BACKTRACK));
    const checkpoint = this.#checkpoint.add(page.checkpoint);
    if (checkpoint) await this.#install(checkpoint);
    return file.passes(after) ? { matched: after.version } : wants(file.base, this.#checkpoint.nextPart);
  }

  inspect(): node.LogCopy {
    const { file } = this;
    const { term, head, owed, problem } = file;
    const state = file.membershipAt(head);
    // A change of the log's nodes that may not have committed counts both ways.
    const states = [file.membershipAt(file.committed.version), state];
    const members = new Map(states.flatMap(dataNodes).map(({ name, address }) => [name, { name, address }]));
    return {
      term,
      head,
      headTerm: present(file.pointAt(head)).term,
      members: [...members.values()],
      membership: JSON.stringify([...actionsToRestore(state)]),
      owed: owed && { version: owed.version, term: owed.term },
      problem: problem && `on node "${this.#name}", ${problem}`,
    };
  }

  /** From now on it helps no leader of an earlier epoch, and no other of this one. */
  fence({ term }: node.FenceRequest): node.LogCopy {
    // It may have heard of this very term already, from a node that was fenced before it.
    if (term !== this.file.term && epochOf(term) <= epochOf(this.file.term)) throw rivalPromotion();
    this.hear(term);
    return this.inspect();
  }

  #catchUp(trimTo: number, fetch: FetchPage): void {
    const { file } = this;
    file.caughtUp();
    file.mend();
    if (this.#trimming || trimTo <= file.base || trimTo > file.committed.version) return;
    this.#trimming = true;
    // A log that cannot be trimmed is still whole, and the next request tries again.
    void this.#checkpointAt(trimTo, fetch)
      .then((checkpoint) => file.install(checkpoint))
      .catch(() => {})
      .finally(() => {
        this.#trimming = false;
      });
  }

  /** To take the leader's costs far less than to replay the entries. */
  async #checkpointAt(version: number, fetch: FetchPage): Promise<Checkpoint> {
    const { file } = this;
    const theirs = await fetchCheckpoint(fetch).catch(() => undefined);
    return theirs?.version === version && file.passes(theirs) ? theirs : file.checkpointAt(version);
  }

  async #install(checkpoint: Checkpoint): Promise<void> {
    if (!hasComeBy(membershipOf(checkpoint, checkpoint.version), this.file.committed)) throw this.#diverged();
    await this.file.install(checkpoint);
  }

  /** A leader takes entries back only by beginning a new term. */
  #requireReplaceable({ version, term }: Point): void {
    if (version <= this.file.committed.version || this.file.pointAt(version)?.term === term) throw this.#diverged();
  }

  #diverged(): ColonnadeError {
    const { path } = this.file;
    return new ColonnadeError(
      'XX001',
      `on node "${this.#name}", the commit log ${path} has commits that the leader's lacks, so neither is overwritten`,
      {
        hint:
          `Stop that node, and copy its directory, which has those commits and their rows. ` +
          `Then move ${path} and its -wal file away, and start it: it takes the leader's log.`,
      },
    );
  }
}

export function rivalPromotion(): ColonnadeError {
  return new ColonnadeError('55006', 'another node is being promoted at the same time', {
    hint: 'Run colonnade promote again, on one node only.',
  });
}
