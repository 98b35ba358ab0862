import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Options } from '@colonnade/catalog';
import type { Kernel } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import type { Load, TargetTable } from '../readers/context.ts';
import { LocalKernel } from '../readers/local/kernel.ts';
import { OpenFiles } from '../readers/local/open-files.ts';
import { readFile } from '../readers/read-files.ts';
import type { Source } from '../readers/source.ts';
import type { NodeFiles } from '../source.ts';
import { type CachedFile, FileCache } from './file-cache.ts';
import { loadOptionsOf } from './file-table.ts';
import { DecodedColumns } from './parquet/decoded.ts';
import { Footers, versionKey } from './parquet/footers.ts';
import { bytesOf, type FileStore, type StoredFile } from './stores/store.ts';

/** What a node keeps for reading files, from one statement to the next. */
export class NodeReading {
  readonly kernel: Kernel;
  readonly cache: FileCache;
  readonly footers: Footers;
  readonly decoded: DecodedColumns;
  /** The readers of `load` need a kernel that keeps the order of rows. No user's SQL runs on it. */
  #local: Promise<LocalKernel> | undefined;

  constructor(kernel: Kernel, settings: NodeFiles) {
    this.kernel = kernel;
    this.cache = new FileCache(settings);
    this.footers = new Footers(kernel, this.cache);
    this.decoded = new DecodedColumns(kernel);
  }

  async beginLoad(
    store: FileStore,
    target: TargetTable | undefined,
    options: Options,
    signal: AbortSignal,
  ): Promise<WholeFiles> {
    this.#local ??= LocalKernel.open();
    const [kernel, files] = [(await this.#local).until(signal), new OpenFiles(this.cache.directory)];
    const load = { kernel, files, target, rejects: undefined, options: loadOptionsOf(options), notice() {} };
    return new WholeFiles(load, store, this.cache, signal);
  }

  async close(): Promise<void> {
    await (await this.#local)?.close();
  }
}

export interface ShareReading {
  readonly node: NodeReading;
  readonly store: FileStore;
  readonly signal: AbortSignal;
}

/** Files that are fetched whole, and read as `load` does. */
export class WholeFiles {
  readonly load: Load;
  readonly #store: FileStore;
  readonly #cache: FileCache;
  readonly #signal: AbortSignal;
  readonly #held: CachedFile[] = [];

  constructor(load: Load, store: FileStore, cache: FileCache, signal: AbortSignal) {
    this.load = load;
    this.#store = store;
    this.#cache = cache;
    this.#signal = signal;
  }

  async read(file: StoredFile): Promise<Source> {
    const cached = this.#cache.hold(versionKey(this.#store, file));
    this.#held.push(cached);
    const fetch = async (): Promise<void> => {
      if (cached.parts.has('whole')) return;
      this.#cache.grow(cached, file.size);
      await pipeline(bytesOf(this.#store, file, this.#signal), createWriteStream(cached.path, { mode: 0o600 }));
      cached.parts.add('whole');
    };
    await cached.inTurn(fetch, this.#signal);
    return readFile(this.load, await this.load.files.open(this.#store.url + file.path, cached.path));
  }

  close(): void {
    this.load.files.close();
    this.#cache.release(this.#held.splice(0));
  }
}

/** The readers' hints name the flags of `load`, which are a table's options here. */
export function withOptionHints(error: unknown): unknown {
  if (!(error instanceof ColonnadeError) || !error.hint?.includes('--')) return error;
  const { code, message, detail } = error;
  const hint = /--(rejects|skip-extra)/.test(error.hint)
    ? undefined
    : error.hint
        .replaceAll('--no-header', "the table's option header 'false'")
        .replace(/--([a-z-]+)/g, (_, flag: string) => `the table's option ${flag.replaceAll('-', '_')}`);
  return new ColonnadeError(code, message, { detail, hint });
}
