import type { SqlType } from '@colonnade/catalog';
import { type Batch, type Chunk, chunkOf, diskReads, type Input } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import { SpillFile, type SpillSpace } from './spill.ts';
import type { ScannedInput } from './unchanged.ts';

/** Batches that the event loop has been given and must keep, by fragment: in memory up to an allowance, and then on disk. */
export class Inbox {
  readonly #space: SpillSpace;
  readonly #held = new Map<number, Batch[]>();
  readonly #spilled = new Map<number, SpillFile>();
  #allowance: number;
  #closed = false;

  constructor(allowance: number, space: SpillSpace) {
    this.#allowance = allowance;
    this.#space = space;
  }

  async add(fragment: number, batch: Batch): Promise<void> {
    this.#checkOpen();
    if (batch.body.length <= this.#allowance && !this.#spilled.has(fragment)) {
      this.#allowance -= batch.body.length;
      const held = this.#held.get(fragment) ?? [];
      this.#held.set(fragment, held);
      held.push(batch);
    } else {
      const file = this.#spilled.get(fragment) ?? new SpillFile(this.#space);
      this.#spilled.set(fragment, file);
      await file.add(batch);
    }
  }

  /** In the order that they came. */
  async batches(fragment: number): Promise<Batch[]> {
    this.#checkOpen();
    const spilled = await this.#spilled
      .get(fragment)
      ?.read()
      .finally(() => this.#checkOpen());
    return [...(this.#held.get(fragment) ?? []), ...(spilled ?? [])];
  }

  async read(fragment: number, types: readonly SqlType[]): Promise<ScannedInput> {
    const chunks = (await this.batches(fragment)).map((batch) => chunkOf(batch, types));
    const file = this.#spilled.get(fragment);
    return { ...wholeChunks(types, chunks), ...(file && { checkUnchanged: (reads) => file.checkUnchanged(reads) }) };
  }

  /** Throws unless all that `batches` has given can still be believed. */
  async checkUnchanged(): Promise<void> {
    for (const file of this.#spilled.values()) await file.checkUnchanged(diskReads());
  }

  close(): void {
    this.#closed = true;
    this.#held.clear();
    for (const file of this.#spilled.values()) file.close();
    this.#spilled.clear();
  }

  #checkOpen(): void {
    if (this.#closed) throw new ColonnadeError('57014', 'the query has ended');
  }
}

/** An input of every column of the chunks. */
export function wholeChunks(types: readonly SqlType[], chunks: readonly Chunk[]): Input {
  const columns = types.map((_, position) => position);
  return { types, chunks: chunks.map((chunk) => ({ chunk, columns })) };
}
