import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { abortable, ColonnadeError, cancelled } from '@colonnade/protocol';
import type { NodeFiles } from '../source.ts';

/** What a file takes beyond its bytes, which also bounds their number. */
const OVERHEAD_BYTES = 2 ** 15;

/** A local file that is filled part by part. A part never changes once it is there. */
export class CachedFile {
  readonly path: string;
  readonly parts = new Set<string>();
  bytes = 0;
  users = 0;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(path: string) {
    this.path = path;
  }

  /** One query fills it at a time, so no part is fetched twice, and none depends on a query that may be cancelled. */
  inTurn(work: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const done = this.#turn.then(() => (signal.aborted ? undefined : work()));
    this.#turn = done.catch(() => {});
    return abortable(done, signal);
  }

  remove(): void {
    void this.#turn.then(() => rmSync(this.path, { force: true })).catch(() => {});
  }
}

/** Copies of other systems' files, on a node's disk. A key names the file's version, so nothing here is ever stale. */
export class FileCache {
  readonly #settings: NodeFiles;
  /** The least recently used come first. */
  readonly #files = new Map<string, CachedFile>();
  #bytes = 0;
  #made = 0;

  constructor(settings: NodeFiles) {
    this.#settings = settings;
  }

  get directory(): string {
    if (this.#made === 0) mkdirSync(this.#settings.directory, { recursive: true, mode: 0o700 });
    return this.#settings.directory;
  }

  get capacity(): number {
    return this.#settings.cacheBytes;
  }

  /** It may be gone by the time that it is held. */
  partsOf(key: string): ReadonlySet<string> | undefined {
    return this.#files.get(key)?.parts;
  }

  /** The file stays until it is released. */
  hold(key: string): CachedFile {
    const file = this.#files.get(key) ?? new CachedFile(join(this.directory, String(this.#made++)));
    this.#files.delete(key);
    this.#files.set(key, file);
    file.users++;
    return file;
  }

  release(files: readonly CachedFile[]): void {
    for (const file of files) file.users--;
    this.#evict(this.#settings.cacheBytes);
  }

  /** Before bytes are written to a file that is held. */
  grow(file: CachedFile, added: number): void {
    if (file.users === 0) throw cancelled();
    const { cacheBytes, spillBytes } = this.#settings;
    const bytes = added + (file.bytes === 0 ? OVERHEAD_BYTES : 0);
    this.#evict(cacheBytes - bytes);
    if (this.#bytes + bytes > cacheBytes + spillBytes) {
      throw new ColonnadeError('53400', 'the running queries read more of its files than a node has space for', {
        hint: 'Raise the setting file_cache or spill_limit, or read fewer files or columns at once.',
      });
    }
    this.checkRoom(bytes);
    file.bytes += bytes;
    this.#bytes += bytes;
  }

  checkRoom(bytes: number): void {
    if (this.#settings.hasRoom(bytes)) return;
    this.#evict(0);
    throw new ColonnadeError('53100', "a node's disk has no room for a copy of its files");
  }

  #evict(downTo: number): void {
    for (const [key, file] of this.#files) {
      if (this.#bytes <= downTo) return;
      if (file.users > 0) continue;
      this.#files.delete(key);
      this.#bytes -= file.bytes;
      file.remove();
    }
  }
}
