import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Batch, mapFile } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import type { Disk } from './disk.ts';

/** The disk space that all of a node's exchanges share. */
export interface SpillSpace {
  readonly node: string;
  readonly directory: string;
  readonly disk: Disk;
  readonly limit: number;
  used: number;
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
  #mapping: ReturnType<typeof mapFile> | undefined;

  constructor(space: SpillSpace) {
    this.#space = space;
    this.#path = join(space.directory, `exchange-${randomUUID()}`);
    this.#file = open(this.#path, 'wx', 0o600);
    this.#written = this.#file;
    this.#written.catch(() => {});
  }

  async add({ rows, header, body }: Batch): Promise<void> {
    if (this.#space.used + body.length > this.#space.limit) {
      throw new ColonnadeError('53400', `node "${this.#space.node}" has used all its space for spilled rows`, {
        hint: 'Raise the setting spill_limit.',
      });
    }
    this.#space.disk.checkRoom(body.length);
    // The header is copied because it shares its buffer with the body.
    this.#batches.push({ rows, header: new Uint8Array(header), start: this.#bytes, end: this.#bytes + body.length });
    this.#bytes += body.length;
    this.#space.used += body.length;
    this.#written = this.#written.then(async () => (await this.#file).writeFile(body));
    await this.#written;
  }

  read(): Batch[] {
    this.#mapping ??= mapFile(this.#path);
    const { bytes } = this.#mapping;
    return this.#batches.map(({ rows, header, start, end }) => ({ rows, header, body: bytes.subarray(start, end) }));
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
      .then(() => {
        this.#space.used -= this.#bytes;
      });
  }
}
