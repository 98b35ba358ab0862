import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { type Batch, MappedFile, SPILL_HINTS } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import type { Disk } from './disk.ts';

/** The disk space that all of a node's spilled rows share. */
export interface SpillSpace {
  readonly node: string;
  readonly directory: string;
  readonly disk: Disk;
  readonly limit: number;
  /** Adds to the bytes that are in use, and gives their total. */
  count(bytes: number): number;
}

/** Batches that did not fit in memory. They are all added before any is read. */
export class SpillFile {
  readonly #space: SpillSpace;
  readonly #path: string;
  readonly #file: Promise<FileHandle>;
  /** The writes so far, one after another. Once one has failed, all later ones do. */
  #written: Promise<unknown>;
  readonly #batches: { rows: number; header: Uint8Array; start: number; end: number }[] = [];
  #bytes = 0;
  #checksum = 0;
  #mapping: MappedFile | undefined;
  #verified: Promise<MappedFile> | undefined;

  constructor(space: SpillSpace) {
    this.#space = space;
    this.#path = join(space.directory, `exchange-${randomUUID()}`);
    this.#file = open(this.#path, 'wx', 0o600);
    this.#written = this.#file;
    this.#written.catch(() => {});
  }

  async add({ rows, header, body }: Batch): Promise<void> {
    if (this.#space.count(0) + body.length > this.#space.limit) {
      throw new ColonnadeError('53400', `node "${this.#space.node}" has used all its space for spilled rows`, {
        hint: SPILL_HINTS[53400],
      });
    }
    this.#space.disk.checkRoom(body.length);
    // The header is copied because it shares its buffer with the body.
    this.#batches.push({ rows, header: new Uint8Array(header), start: this.#bytes, end: this.#bytes + body.length });
    this.#bytes += body.length;
    // Given no bytes, zlib can return its initial value instead of the running one.
    if (body.length > 0) this.#checksum = crc32(body, this.#checksum);
    this.#space.count(body.length);
    this.#written = this.#written.then(async () => (await this.#file).writeFile(body));
    await this.#written;
  }

  async read(): Promise<Batch[]> {
    this.#verified ??= this.#verify();
    const { bytes } = await this.#verified;
    return this.#batches.map(({ rows, header, start, end }) => ({ rows, header, body: bytes.subarray(start, end) }));
  }

  /** Throws unless what was read can be believed. It takes what `MappedFile.isIntact` does. */
  async checkUnchanged(reads?: number): Promise<void> {
    if (this.#mapping && !(await this.#mapping.isIntact(reads))) throw this.#damaged();
  }

  /** The file loses its name first, so that nothing can write to it once it is verified. */
  async #verify(): Promise<MappedFile> {
    try {
      this.#mapping = new MappedFile(this.#path);
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === 'ENOENT' ? this.#damaged() : error;
    }
    await rm(this.#path, { force: true });
    if (!(await this.#mapping.verify(this.#checksum))) throw this.#damaged();
    return this.#mapping;
  }

  #damaged(): ColonnadeError {
    return new ColonnadeError('XX001', `on node "${this.#space.node}", the spill file ${this.#path} is damaged`, {
      hint: SPILL_HINTS.XX001,
    });
  }

  /** To remove a large file takes a while. It counts as used until then, and what is left goes at the next start. */
  close(): void {
    this.#mapping?.close();
    const remove = async (): Promise<void> => {
      await this.#written.catch(() => {});
      await (await this.#file).close();
      await rm(this.#path, { force: true });
    };
    void remove()
      .catch(() => {})
      .then(() => this.#space.count(-this.#bytes));
  }
}
