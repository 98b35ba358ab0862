import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { BIGINT } from '@colonnade/catalog';
import { type Batch, type Chunk, chunkOf } from '@colonnade/kernel';
import { quoteText } from '@colonnade/protocol';
import { quoteIdentifier } from '@colonnade/sql';
import pMap from 'p-map';
import type { ExportWriter } from '../../exports.ts';
import { OpenFiles } from '../../readers/local/open-files.ts';
import { withChecksums } from '../../readers/parquet/checksums.ts';
import type { NodeReading } from '../node-reading.ts';
import { type FileStore, REQUESTS } from '../stores/store.ts';
import { type ExportWork, stagedPath } from './commit.ts';

/** This much of a node's rows is held in memory, and becomes one file for each partition that it has. */
const PART_BYTES = 128 * 2 ** 20;

/** Writes one task's rows under an export's hidden folder. */
export class FileWriter implements ExportWriter {
  readonly #node: NodeReading;
  readonly #store: () => Promise<FileStore>;
  readonly #work: ExportWork;
  readonly #signal: AbortSignal;
  readonly #written: string[] = [];
  #chunks: Chunk[] = [];
  #bytes = 0;

  constructor(node: NodeReading, store: () => Promise<FileStore>, work: ExportWork, signal: AbortSignal) {
    this.#node = node;
    this.#store = store;
    this.#work = work;
    this.#signal = signal;
  }

  async add(batch: Batch): Promise<void> {
    this.#chunks.push(
      chunkOf(
        batch,
        this.#work.fields.map(({ type }) => type),
      ),
    );
    this.#bytes += batch.body.length;
    if (this.#bytes >= PART_BYTES) await this.#flush();
  }

  /** A task with no rows still writes a file where it can, so that an empty result keeps its columns. */
  async finish(): Promise<string[]> {
    if (this.#chunks.length > 0 || (this.#written.length === 0 && this.#work.partitionBy.length === 0))
      await this.#flush();
    return this.#written;
  }

  async #flush(): Promise<void> {
    this.#node.cache.checkRoom(this.#bytes);
    const folder = join(this.#node.cache.directory, randomUUID());
    try {
      await mkdir(folder);
      await this.#encode(folder);
      const entries = await readdir(folder, { recursive: true, withFileTypes: true });
      const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
      await pMap(paths, (path) => this.#upload(folder, path), { concurrency: REQUESTS });
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  async #encode(folder: string): Promise<void> {
    const { fields, format, partitionBy } = this.#work;
    const columns = [...fields.keys()];
    const input = { types: fields.map(({ type }) => type), chunks: this.#chunks.map((chunk) => ({ chunk, columns })) };
    [this.#chunks, this.#bytes] = [[], 0];
    const query = `SELECT ${fields.map(({ name }, at) => `c${at} AS ${quoteIdentifier(name)}`)} FROM colonnade_input(0)`;
    const [to, layout] =
      partitionBy.length > 0
        ? [folder, `PARTITION_BY (${partitionBy.map(quoteIdentifier)})`]
        : [join(folder, 'all'), 'USE_TMP_FILE false'];
    const sql = `COPY (${query}) TO ${quoteText(to)} (FORMAT ${format}, ${layout})`;
    for await (const _count of this.#node.kernel.run({ sql, inputs: [input], output: [BIGINT] }, this.#signal));
  }

  async #upload(folder: string, path: string): Promise<void> {
    const { format } = this.#work;
    const name = join(dirname(relative(folder, path)), `part-${randomUUID()}.${format}`);
    const [store, files] = [await this.#store(), new OpenFiles()];
    try {
      const file = await files.open(path);
      const bytes = format === 'parquet' ? withChecksums(file) : createReadStream(path);
      await store.write(stagedPath(this.#work, name), bytes, file.size, this.#signal);
      this.#written.push(name);
    } finally {
      files.close();
    }
  }
}
