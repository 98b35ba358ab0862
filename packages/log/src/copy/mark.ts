import { closeSync, constants, fdatasyncSync, fstatSync, openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { Format, type Infer } from '@colonnade/catalog';
import { z } from 'zod';
import { checksumOf } from './chain.ts';
import { syncFile } from './sync-file.ts';

/** Within one sector, so that it is replaced whole or not at all, and with no new room on a full disk. */
const BYTES = 256;

/** The last entry that a node knew to have committed. */
export const MARK_FORMAT = new Format(
  1,
  z.object({
    version: z.number(),
    term: z.number(),
    chain: z.string(),
    /** The latest term that it had heard of. */
    heardTerm: z.number(),
    /** It was the only data node. */
    alone: z.boolean(),
    /** It has done nothing since, so a copy that has this mark was not taken while it ran. */
    stopped: z.boolean().optional(),
  }),
);
export type Mark = Infer<typeof MARK_FORMAT.schema>;

/** A mark that is kept outside the log, and so shows whether a log has been shortened. The log works without it. */
export class MarkFile {
  readonly path: string;
  #descriptor: number | undefined;
  #closed = false;

  constructor(path: string) {
    this.path = path;
  }

  /** One that is missing or damaged says nothing. */
  read(): Mark | undefined {
    try {
      const [text = '', checksum] = readFileSync(this.path, 'latin1').trimEnd().split(' ');
      return checksum === checksumOf(text) ? MARK_FORMAT.decode(() => this.path, text) : undefined;
    } catch {
      return undefined;
    }
  }

  /** One that cannot be written is removed, rather than left to vouch for an older log. */
  write({ version, term, chain, heardTerm, alone, stopped }: Mark, durably = false): void {
    if (this.#closed) return;
    const text = MARK_FORMAT.encode({ version, term, chain, heardTerm, alone, stopped });
    try {
      // One that has been deleted, or put back from a copy, is no longer the file that is open.
      if (this.#descriptor !== undefined && fstatSync(this.#descriptor).nlink === 0) this.#release();
      this.#descriptor ??= openSync(this.path, constants.O_WRONLY | constants.O_CREAT, 0o600);
      writeSync(this.#descriptor, `${`${text} ${checksumOf(text)}`.padEnd(BYTES - 1)}\n`, 0);
      if (durably) fdatasyncSync(this.#descriptor);
    } catch {
      this.#remove();
    }
  }

  /** Makes the last write durable, off the event loop. */
  async sync(): Promise<void> {
    const descriptor = this.#descriptor;
    if (descriptor === undefined) return;
    await syncFile(descriptor).catch(() => descriptor === this.#descriptor && this.#remove());
  }

  close(): void {
    this.#closed = true;
    this.#release();
  }

  #release(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #remove(): void {
    try {
      this.#release();
      rmSync(this.path, { force: true });
    } catch {
      // A disk that takes no change at all takes no entry either.
    }
  }
}
