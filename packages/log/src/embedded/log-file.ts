import { fdatasyncSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Entry, encodeEntry } from '@colonnade/catalog';
import { ColonnadeError, present, toColonnadeError } from '@colonnade/protocol';
import { type Link, ORIGIN, type Point } from '../copy/chain.ts';
import type { Checkpoint } from '../copy/checkpoints.ts';
import { type Mark, MarkFile } from '../copy/mark.ts';
import { MemoryLog } from '../copy/memory-log.ts';
import { syncFile } from '../copy/sync-file.ts';
import type { LogDatabase, Marks } from './log-database.ts';
import { LogDisk } from './log-disk.ts';
import { readLog } from './read-log.ts';

/** What a damaged log owes if no mark says how far it went. */
export const UNKNOWN: Point = { ...ORIGIN, version: Number.MAX_SAFE_INTEGER };

/** A data node's copy of the embedded log. Every change is on disk when its method returns, and one that fails changes nothing here. */
export class LogFile extends MemoryLog {
  /** This node is the only data node, so nothing but its mark would show that its log had been shortened. */
  alone: boolean;
  /** The term at which the node was stopped, unless it was killed, or this is a copy of it at work. */
  readonly stoppedAt: number | undefined;
  readonly #disk: LogDisk;
  readonly #markFile: MarkFile;
  #term: number;
  #committed: number;
  #owed: Point | undefined;
  #staging: Checkpoint | undefined;
  /** The append that is on its way to the disk. */
  #unsynced: { readonly descriptor: number; end(failure?: Error): void } | undefined;

  /** Takes what is sound of the file, and changes nothing on disk. */
  constructor(path: string) {
    super();
    const found = readLog(path);
    this.rebase(found.checkpoint);
    this.add(found.links);
    this.#markFile = new MarkFile(markPathOf(path));
    const mark = this.#markFile.read();
    const reached = mark && this.passes(mark) ? mark.version : 0;
    if (mark ? !this.passes(mark) : found.damage) this.#owed = mark ?? UNKNOWN;
    if (this.#owed) found.damage ??= shortBy(this.#owed, this.head);
    this.stoppedAt = mark?.stopped ? mark.heardTerm : undefined;
    this.alone = mark?.alone ?? false;
    this.#term = Math.max(found.marks?.term ?? 0, mark?.heardTerm ?? 0, present(this.pointAt(this.head)).term);
    this.#committed = Math.min(this.head, Math.max(this.base, reached, found.marks?.committed ?? 0));
    this.#disk = new LogDisk(path, found, () => ({
      checkpoint: this.checkpoint,
      links: this.links,
      marks: this.#marks(),
    }));
  }

  /** Makes the file of a new node, with a new cluster's first entry if it founds one. */
  static create(path: string, first?: Entry): void {
    const file = new LogFile(path);
    file.caughtUp();
    file.term = first?.term ?? 0;
    if (first) file.write(file.linksFor([encodeEntry(first)]), first.version);
    file.close();
  }

  get path(): string {
    return this.#disk.path;
  }

  /** What is wrong with the file, in a sentence that names it. */
  get problem(): string | undefined {
    const damage = this.#disk.damage ?? (this.#owed && shortBy(this.#owed, this.head));
    return damage && `the commit log ${this.path} ${damage}`;
  }

  /** A point that had committed, and that this log once had and has no longer. */
  get owed(): Point | undefined {
    return this.#owed;
  }

  /** The last entry that is known to have committed. Later ones may have too. */
  get committed(): Point {
    return present(this.pointAt(this.#committed));
  }

  get mark(): Mark {
    const { version, term, chain } = this.#owed ?? this.committed;
    return { version, term, chain, heardTerm: this.#term, alone: this.alone };
  }

  /** The latest term that this node has heard of. It takes no entries from a leader of an earlier one. */
  get term(): number {
    return this.#term;
  }

  set term(term: number) {
    this.#change((database) => database.write([], this.#marks({ term })));
    this.#term = term;
    this.#markFile.write(this.mark);
  }

  /** Writes consecutive entries, in place of any from the first one's version on. */
  write(links: readonly Link[], committed: number): void {
    this.finishAppend();
    const head = links.at(-1)?.version;
    if (head !== undefined) {
      this.#change((database) => database.write(links, this.#marksAfter(head, committed)));
      this.add(links);
    }
    this.#noteCommitted(committed, this.alone);
  }

  /** As `write`, with the sync off the event loop. The entries join the log once they are on disk, and `stored` is called in that same step. */
  async append(links: readonly Link[], committed: number, stored?: () => void): Promise<void> {
    const head = links.at(-1)?.version;
    if (head === undefined) return this.write(links, committed);
    const descriptor = this.#change((database) => database.writeUnsynced(links, this.#marksAfter(head, committed)));
    await new Promise<void>((resolve, reject) => {
      const end = (failure?: Error): void => {
        // Of two syncs at once only one may hear of a failure, so a late one still has the file replaced.
        if (failure) this.#disk.syncFailed(failure);
        if (this.#unsynced?.end !== end) return;
        this.#unsynced = undefined;
        try {
          // Never 53100, which would say that the entries are not in the file.
          if (failure) throw this.#cannotWrite(new ColonnadeError('58030', failure.message));
          this.add(links);
          this.#noteCommitted(committed, false);
          stored?.();
          resolve();
        } catch (error) {
          reject(error);
        }
      };
      this.#unsynced = { descriptor, end };
      syncFile(descriptor).then(() => end(), end);
    });
    if (this.alone) await this.#markFile.sync();
  }

  /** Ends an append that is under way, here and now. Every change begins so, and so must whoever decides on one. */
  finishAppend(): void {
    if (!this.#unsynced) return;
    const { end } = this.#unsynced;
    try {
      fdatasyncSync(this.#unsynced.descriptor);
      end();
    } catch (failure) {
      end(failure as Error);
    }
  }

  /** It has all that the cluster has, so whatever else it once had is not to be looked for. */
  caughtUp(): void {
    if (!this.#owed) return;
    this.#owed = undefined;
    this.#markFile.write(this.mark, true);
  }

  /** Replaces a damaged file now, and not at the next change. */
  mend(): void {
    if (this.#disk.damage) this.#change(() => {});
  }

  /** Starts from a later checkpoint, its own or another node's. It does nothing if another such call overtakes it. */
  async install(checkpoint: Checkpoint): Promise<void> {
    if (checkpoint.version <= this.base) return;
    this.#staging = checkpoint;
    for (const index of checkpoint.parts.keys()) {
      if (index > 0) await nextTurn();
      if (this.#staging !== checkpoint) return;
      this.#change((database) => database.stage(checkpoint, index));
    }
    const { version } = checkpoint;
    const head = this.passes(checkpoint) ? this.head : version;
    const committed = Math.min(head, Math.max(version, this.#committed));
    this.#change((database) => database.rebase(version, this.#marks({ head, committed })));
    this.rebase(checkpoint);
    this.#committed = committed;
  }

  /** Reads the file through, and writes it anew from memory if it is damaged. Gives what was wrong. */
  async scrub(): Promise<string | undefined> {
    // What is in memory is no better, and the file is all that is left of the rest.
    if (this.#owed) return undefined;
    this.finishAppend();
    await this.#disk.verify();
    const { problem } = this;
    this.mend();
    this.#markFile.write(this.mark, true);
    return problem;
  }

  /** Leaves nothing of the trimmed entries in the file. */
  vacuum(): void {
    if (this.#owed) return;
    this.finishAppend();
    this.#disk.change((database) => database.vacuum());
  }

  /** For a leader that will serve no more. */
  noteStop(): void {
    this.finishAppend();
    this.#markFile.write({ ...this.mark, stopped: true });
  }

  close(): void {
    this.finishAppend();
    this.#staging = undefined;
    this.#disk.close();
    this.#markFile.close();
  }

  #marks(changes: Partial<Marks> = {}): Marks {
    return { term: this.#term, committed: this.#committed, head: this.head, ...changes };
  }

  #marksAfter(head: number, committed: number): Marks {
    return this.#marks({ head, committed: Math.max(committed, this.#committed) });
  }

  #noteCommitted(committed: number, durably: boolean): void {
    if (committed <= this.#committed) return;
    this.#committed = committed;
    this.#markFile.write(this.mark, durably);
  }

  #change<T>(work: (database: LogDatabase) => T): T {
    this.finishAppend();
    // Once the damaged file has been replaced, only the mark remembers that entries are owed.
    if (this.#disk.damage) this.#markFile.write(this.mark, true);
    try {
      return this.#disk.change(work);
    } catch (cause) {
      throw this.#cannotWrite(cause);
    }
  }

  #cannotWrite(cause: unknown): ColonnadeError {
    const { code, message } = toColonnadeError(cause);
    return new ColonnadeError(code, `could not write the commit log ${this.path}: ${message}`, {
      cause,
      hint: code === '53100' ? 'Make room on that disk.' : 'Mend that disk.',
    });
  }
}

export function markPathOf(log: string): string {
  return log.replace(/(\.sqlite)?$/, '.mark');
}

function shortBy(owed: Point, head: number): string {
  if (owed.version === UNKNOWN.version) return `was damaged, and may lack entries after ${head}`;
  return `lacks entry ${owed.version}, which had committed`;
}
