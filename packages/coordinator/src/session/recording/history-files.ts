// The folder of a coordinator's query history. A file has lines of a checksum and a JSON array, and is only added to.
import { appendFile, mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { groupBy, present } from '@colonnade/protocol';
import type { Packed } from './entry.ts';

export interface Retention {
  readonly ageMs: number;
  readonly bytes: number;
}

export interface HistoryFile {
  readonly name: string;
  readonly shelf: string;
  readonly begun: number;
  written: number;
  bytes: number;
}

/** Files go whole, so each has at most this share of the size and of the age. */
const PARTS = 32;
const NAME = /^([a-z]+)-(\d+)\.jsonl$/;

/** Those that are too old, and then the oldest of whichever shelf is the largest. */
export function filesToDrop(files: readonly HistoryFile[], { ageMs, bytes }: Retention, now: number): HistoryFile[] {
  const dropped = files.filter(({ written }) => written <= now - ageMs);
  const kept = files.filter((file) => !dropped.includes(file)).sort((a, b) => a.begun - b.begun);
  const shelves = [...groupBy(kept, ({ shelf }) => shelf).values()];
  const sizeOf = (some: readonly HistoryFile[]): number => some.reduce((sum, file) => sum + file.bytes, 0);
  while (sizeOf(shelves.flat()) > bytes)
    dropped.push(present(shelves.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a)).shift()));
  return dropped;
}

/** Its writer makes one call at a time. */
export class HistoryFiles {
  readonly #folder: string;
  readonly #retention: Retention;
  /** By shelf. A file from before a restart or a failure may end in half a line, so it is not added to. */
  readonly #open = new Map<string, HistoryFile>();
  #files: HistoryFile[] | undefined;

  constructor(folder: string, retention: Retention) {
    this.#folder = folder;
    this.#retention = retention;
  }

  /** Each of `entries` is the JSON of a packed one. */
  async append(shelf: string, entries: readonly string[], now: number): Promise<void> {
    const file = await this.#fileFor(shelf, now);
    const json = Buffer.from(`[${entries.join()}]`);
    const line = Buffer.concat([Buffer.from(`${checksumOf(json)} `), json, Buffer.from('\n')]);
    this.#open.delete(shelf);
    file.written = now;
    file.bytes += line.length;
    await appendFile(join(this.#folder, file.name), line, { mode: 0o600 });
    this.#open.set(shelf, file);
  }

  async trim(now: number): Promise<void> {
    const files = await this.#list();
    for (const file of filesToDrop(files, this.#retention, now)) {
      await rm(join(this.#folder, file.name), { force: true });
      files.splice(files.indexOf(file), 1);
      if (this.#open.get(file.shelf) === file) this.#open.delete(file.shelf);
    }
  }

  /** A line that is damaged is left out, and so is a file that has just been dropped. */
  async *read(): AsyncGenerator<Packed[]> {
    for (const { name } of [...(this.#files ?? [])].sort((a, b) => a.begun - b.begun)) {
      const text = await readFile(join(this.#folder, name), 'utf8').catch(() => '');
      for (const line of text.split('\n')) {
        const json = line.slice(9);
        if (line.startsWith(`${checksumOf(json)} `)) yield JSON.parse(json);
      }
    }
  }

  async #fileFor(shelf: string, now: number): Promise<HistoryFile> {
    const { ageMs, bytes } = this.#retention;
    const open = this.#open.get(shelf);
    if (open && open.bytes < bytes / PARTS && now - open.begun < ageMs / PARTS) return open;
    const files = await this.#list();
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const begun = Math.max(now, ...files.map((file) => file.begun + 1));
    const file = { name: `${shelf}-${begun}.jsonl`, shelf, begun, written: now, bytes: 0 };
    files.push(file);
    return file;
  }

  async #list(): Promise<HistoryFile[]> {
    if (this.#files) return this.#files;
    const files: HistoryFile[] = [];
    for (const name of await readdir(this.#folder).catch(() => [])) {
      const [, shelf, begun] = NAME.exec(name) ?? [];
      const found = shelf && (await stat(join(this.#folder, name)).catch(() => undefined));
      if (found) files.push({ name, shelf, begun: Number(begun), written: found.mtimeMs, bytes: found.size });
    }
    this.#files = files;
    return files;
  }
}

function checksumOf(json: string | Buffer): string {
  return crc32(json).toString(16).padStart(8, '0');
}
