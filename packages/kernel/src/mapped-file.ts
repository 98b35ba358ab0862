import { closeSync, fstatSync, openSync, type Stats, statSync } from 'node:fs';
import { native } from './addon.ts';

/** Grows whenever this process reads from a disk, and so whenever it may have mapped a page that it has not verified. */
export function diskReads(): number {
  const { fsRead, majorPageFault } = process.resourceUsage();
  return fsRead + majorPageFault;
}

/**
 * A file that is read in place. A mapping shows whatever is later written to its file, or read from a failing disk, so
 * what was computed from the bytes may be believed only once `isIntact` has said so.
 */
export class MappedFile {
  readonly path: string;
  /** Read-only: a write ends the process. They all become zeros if the file has shrunk or cannot be read. */
  readonly bytes: Uint8Array;
  readonly #buffer: ArrayBuffer;
  #sums: Uint32Array = new Uint32Array();
  /** What had the file's name when it was verified, and when that was last looked at. */
  #verified: Stats | undefined;
  #seen: Stats | undefined;
  #reads = 0;
  #checking: Promise<void> = Promise.resolve();
  #damaged = false;

  constructor(path: string) {
    const descriptor = openSync(path, 'r');
    try {
      const { size } = fstatSync(descriptor);
      this.#buffer = size === 0 ? new ArrayBuffer(0) : native((addon) => addon.map(descriptor, size));
    } finally {
      closeSync(descriptor);
    }
    this.path = path;
    this.bytes = new Uint8Array(this.#buffer);
  }

  /** Whether it has this CRC-32, which is computed off the event loop. It comes before any use of the bytes. */
  async verify(checksum: number): Promise<boolean> {
    this.#verified = this.#seen = this.#status();
    if (this.#isMapped) this.#sums = await native((addon) => addon.sumBlocks(this.#buffer));
    this.#reads = diskReads();
    this.#damaged ||= (this.#sums.at(-1) ?? 0) !== checksum;
    return this.#isSound();
  }

  /** Before a use. If not, the file must be opened again: it is damaged, or something has been done to it or its name. */
  isCurrent(): boolean {
    return this.#isSound() && isSame(this.#status(), this.#verified);
  }

  /** After a use: whether the bytes are still those that were verified. Given `diskReads()`, it trusts no disk either. */
  async isIntact(reads?: number): Promise<boolean> {
    const [now, then] = [this.#status(), this.#verified];
    const moved = now?.ino !== then?.ino;
    if (!moved && (now?.size !== then?.size || now?.mtimeMs !== then?.mtimeMs)) this.#damaged = true;
    // A new link or mode is harmless, but a write that put the old time back looks the same. One under another name does not show.
    if (!isSame(now, this.#seen) || (moved && reads !== undefined)) this.#check(() => this.#compare('all'));
    this.#seen = now;
    return this.survived(reads ?? 0);
  }

  /** Whether the pages in memory are sound, if any may have come from the disk since they were last verified. */
  async survived(reads: number): Promise<boolean> {
    if (reads > this.#reads) this.#check(async () => (reads > this.#reads ? this.#compare('resident') : undefined));
    await this.#checking;
    return this.#isSound();
  }

  /**
   * Frees the pages now, or as soon as the queries that are scanning them end. Every view of them becomes empty,
   * and a later query over one fails. Without it, they are freed when the last view is collected.
   */
  close(): void {
    this.#isSound();
    native((addon) => addon.unmap(this.#buffer));
  }

  get #isMapped(): boolean {
    return this.#buffer.byteLength > 0;
  }

  #isSound(): boolean {
    this.#damaged ||= this.#isMapped && native((addon) => addon.isLost(this.#buffer));
    return !this.#damaged;
  }

  #status(): Stats | undefined {
    return statSync(this.path, { throwIfNoEntry: false });
  }

  /** One at a time, so that those who wait together share a check. */
  #check(check: () => Promise<void>): void {
    this.#checking = this.#checking.then(check).catch(() => {
      this.#damaged = true;
    });
  }

  async #compare(blocks: 'all' | 'resident'): Promise<void> {
    if (!this.#isMapped || this.#damaged) return;
    this.#reads = diskReads();
    if (!(await native((addon) => addon.blocksMatch(this.#buffer, this.#sums, blocks === 'all')))) this.#damaged = true;
  }
}

function isSame(a: Stats | undefined, b: Stats | undefined): boolean {
  return a?.ino === b?.ino && a?.size === b?.size && a?.ctimeMs === b?.ctimeMs;
}
